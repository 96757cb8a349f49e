// The table of forward moves.
import {count, html, percent} from "./dom.js";

/** @typedef {import("./api.js").Forward} Forward */

const FIRST_ROWS = 8;
const RESULTS = /** @type {const} */ (["white", "draws", "black"]);

/** @param {Forward} move @param {typeof RESULTS[number]} result */
const shareOf = (move, result) => move[result] / (move.white + move.draws + move.black || 1);

/** @type {Record<string, {title: string, value: (move: Forward) => number | string}>} */
const COLUMNS = {
  san: {title: "Move", value: (move) => move.san},
  games: {title: "Games", value: (move) => move.games},
  share: {title: "Share", value: (move) => move.games},
  white: {title: "White", value: (move) => shareOf(move, "white")},
  draws: {title: "Draws", value: (move) => shareOf(move, "draws")},
  black: {title: "Black", value: (move) => shareOf(move, "black")},
  elo: {title: "Elo", value: (move) => move.average_elo ?? 0},
};

/** @param {Forward} move */
function resultBar(move) {
  const title = `White won ${count(move.white)}, ${count(move.draws)} drawn, Black won ${count(move.black)}`;
  const parts = RESULTS.map((result) => {
    const share = shareOf(move, result);
    return html("span", {class: result, style: `width: ${100 * share}%`}, share >= 0.14 ? percent(share) : "");
  });
  return html("div", {class: "bar", title, role: "img", "aria-label": title}, ...parts);
}

export class MoveTable {
  /** @type {Forward[]} */
  moves = [];
  column = "games";
  descending = true;
  expanded = false;
  chosen = 0;

  /**
   * @param {HTMLElement} table
   * @param {{addressAfter: (uci: string) => string, play: (uci: string) => void,
   *          point: (uci: string | undefined) => void}} explorer
   */
  constructor(table, explorer) {
    this.table = table;
    this.explorer = explorer;
    this.headings = Object.entries(COLUMNS).map(([name, {title}]) => {
      const button = html("button", {}, title);
      button.onclick = () => this.sortBy(name);
      return html("th", {"data-column": name, scope: "col"}, button);
    });
    table.querySelector("tr")?.append(...this.headings);
    table.onmouseleave = () => explorer.point(this.choice());
    this.more = html("button", {id: "more", hidden: ""});
    this.more.onclick = () => {
      this.expanded = !this.expanded;
      this.sortAndDraw();
    };
    table.after(this.more);
  }

  /** @returns {string | undefined} */
  choice() {
    return this.moves[this.chosen]?.uci;
  }

  /** @param {Forward[]} moves @param {string | undefined} preferred */
  show(moves, preferred) {
    this.moves = [...moves];
    this.expanded = false;
    this.sortAndDraw(preferred);
  }

  /** @param {string} column */
  sortBy(column) {
    this.descending = column === this.column ? !this.descending : column !== "san";
    this.column = column;
    this.sortAndDraw();
  }

  /** @param {number} step */
  choose(step) {
    this.chosen = Math.max(0, Math.min(this.moves.length - 1, this.chosen + step));
    this.mark();
    this.table.querySelector(".chosen")?.scrollIntoView({block: "nearest"});
  }

  /** @param {string} [preferred] */
  sortAndDraw(preferred) {
    const {value} = COLUMNS[this.column];
    const sign = this.descending ? -1 : 1;
    this.moves.sort((a, b) => sign * (+(value(a) > value(b)) - +(value(a) < value(b))) || b.games - a.games);
    this.chosen = Math.max(0, this.moves.findIndex((move) => move.uci === preferred));
    for (const heading of this.headings) {
      heading.ariaSort = heading.dataset.column !== this.column ? null : this.descending ? "descending" : "ascending";
    }
    const total = this.moves.reduce((sum, move) => sum + move.games, 0);
    this.table.querySelector("tbody")?.replaceChildren(...this.moves.map((move) => this.row(move, total)));
    this.table.hidden = this.moves.length === 0;
    this.mark();
  }

  mark() {
    this.expanded ||= this.chosen >= FIRST_ROWS;
    this.table.querySelectorAll("tbody tr").forEach((row, index) => {
      row.classList.toggle("chosen", index === this.chosen);
      row.toggleAttribute("hidden", index >= FIRST_ROWS && !this.expanded);
    });
    this.more.hidden = this.moves.length <= FIRST_ROWS;
    this.more.textContent = this.expanded ? "Show fewer" : `Show all ${this.moves.length}`;
    this.explorer.point(this.choice());
  }

  /** @param {Forward} move @param {number} total */
  row(move, total) {
    const share = move.games / total;
    const row = html("tr", {},
      html("td", {}, html("a", {href: this.explorer.addressAfter(move.uci)}, move.san)),
      html("td", {}, count(move.games)),
      html("td", {class: "share"}, share < 0.005 ? "<1%" : percent(share)),
      html("td", {colspan: 3}, resultBar(move)),
      html("td", {}, String(move.average_elo ?? "–")));
    row.onmouseenter = () => this.explorer.point(move.uci);
    row.onclick = ({target}) => target instanceof HTMLAnchorElement || this.explorer.play(move.uci);
    return row;
  }
}
