// The parts of the page that only show an answer.
import {addressOf} from "./api.js";
import {count, counted, find, html, percent} from "./dom.js";
import {drawPaths} from "./paths.js";

/** @typedef {import("./api.js").Answer} Answer @typedef {import("./api.js").Info} Info */

/** @param {number} value */
const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

/** @param {Answer} answer @param {Info} info */
function showMeasures(answer, info) {
  const scored = answer.white + answer.draws + answer.black > 0;
  const measures = [
    ["Games", count(answer.games), "Each counts once, however often it comes back here."],
    ["Paths", count(answer.paths), "Distinct move orders by which the games first get here."],
    ["Entropy", `${answer.entropy.toFixed(2)} bits`, "How open the choice is: 0 is one move, 1 is two equal ones."],
    ["Balance", scored ? signed(answer.balance) : "–", "White's wins less Black's, for each game with a result."],
    ["Minimax", scored ? signed(answer.minimax) : "–",
      `The balance if each side takes its best move with ${info.min_games} games or more.`],
    ["Draw rate", scored ? percent(answer.draw_rate) : "–", "The share of draws among the games with a result."],
  ];
  find("#measures").replaceChildren(...measures.map(([name, value, meaning]) =>
    html("div", {}, html("dt", {}, name), html("dd", {class: "value"}, value), html("dd", {class: "note"}, meaning))));
}

/** @param {string} selector @param {HTMLElement[]} links */
function showLinks(selector, links) {
  find(selector).hidden = links.length === 0;
  find(`${selector} ul`).replaceChildren(...links.map((link) => html("li", {}, link)));
}

/** A back move's link keeps the moves that lead there, where a known path has them.
 * @param {Answer} answer @param {Answer["back"][number]} back */
function addressBefore(answer, back) {
  const alone = answer.back.filter((other) => other.uci === back.uci).length === 1;
  const path = answer.top_paths.find(({steps}) => alone && steps.at(-1)?.uci === back.uci);
  return addressOf({fen: (path ?? back).fen, play: path?.steps.slice(0, -1).map((step) => step.uci) ?? []});
}

/** @param {import("./api.js").Game} game */
function gameLink(game) {
  const rating = (/** @type {number | null} */ elo) => html("small", {}, elo ? ` ${elo}` : "");
  return html("a", {href: `masters/pgn/${game.id}`, download: `game-${game.id}.pgn`, title: "Save as PGN"},
    html("span", {}, game.white, rating(game.white_elo), " – ", game.black, rating(game.black_elo)),
    html("b", {}, game.result.replaceAll("1/2", "½")),
    html("small", {}, game.date.match(/\d{4}/)?.[0] ?? ""));
}

/** @param {Answer} answer */
export function showPaths(answer) {
  const drawn = answer.top_paths.some((path) => path.steps.length > 0);
  find("#meeting").hidden = !drawn && answer.back.length === 0;
  find("#paths").hidden = !drawn;
  find("#paths-shown").textContent = answer.top_paths.length < answer.paths
    ? `the commonest ${answer.top_paths.length} of ${count(answer.paths)}` : counted(answer.paths, "path");
  if (drawn) drawPaths(find("#paths"), answer.top_paths);
}

/** @param {Answer} answer @param {Info} info @param {(uci: string) => string} addressAfter */
export function showPanels(answer, info, addressAfter) {
  find("#database").textContent =
    `${counted(info.games, "game")} · ${counted(info.positions, "position")} · ${info.plies} plies deep`;
  find("#fen").textContent = answer.fen;
  find("#key").textContent = answer.key;
  find("#no-moves").hidden = answer.moves.length > 0;
  find("#no-moves").textContent =
    `No game ${answer.games ? "goes on from" : "reaches"} this position within its first ${info.plies} plies.`;
  showMeasures(answer, info);
  showPaths(answer);
  showLinks("#unplayed", answer.transpositions.map(({uci, san, reaches}) =>
    html("a", {href: addressAfter(uci)}, san, html("small", {}, `joins ${counted(reaches.games, "game")}`))));
  showLinks("#back", answer.back.map((back) =>
    html("a", {href: addressBefore(answer, back), title: back.fen},
      `← ${back.san}`, html("small", {}, counted(back.games, "game")))));
  showLinks("#top", answer.top_games.map(gameLink));
}

/** @param {string} fen @param {import("./api.js").Move[]} line @param {number} played */
export function showLine(fen, line, played) {
  const [, side, , , , number] = fen.split(/[ _]+/);
  find("#line").replaceChildren(...line.map(({san}, index) => {
    const ply = index + Number(side === "b");
    const move = (Number(number) || 1) + Math.floor(ply / 2);
    const prefix = ply % 2 === 0 ? `${move}. ` : index === 0 ? `${move}… ` : "";
    const href = addressOf({fen, play: line.slice(0, index + 1).map(({uci}) => uci)});
    const link = html("a", {href, class: index < played ? "" : "ahead"}, prefix + san);
    link.ariaCurrent = index + 1 === played ? "step" : null;
    return link;
  }));
}
