// The address holds the whole state, so links, reloading and the back button just work.
import {addressOf, lookUp, placeAt} from "./api.js";
import {Board} from "./board.js";
import {find} from "./dom.js";
import {MoveTable} from "./moves.js";
import {showLine, showPanels, showPaths} from "./panels.js";

/** @typedef {import("./api.js").Place} Place */

/** @type {Place} */
let place = {fen: "", play: []};
/** @type {import("./api.js").Move[]} The moves played, then those that were taken back. */
let line = [];
/** @type {import("./api.js").Answer | undefined} */
let shown;
/** @type {Promise<unknown>} Steps wait for each other, so that quick keys are not lost. */
let steps = Promise.resolve();

/** @param {string[]} moves */
const after = (...moves) => ({fen: place.fen, play: [...place.play, ...moves]});
/** @param {string} uci */
const addressAfter = (uci) => addressOf(after(uci));
/** @param {string} uci */
function play(uci) {
  const wanted = after(uci);
  go(() => wanted);
}

const board = new Board(find("#board"), play);
const table = new MoveTable(find("#moves"), {addressAfter, play, point: (uci) => board.point(uci)});
const text = /** @type {HTMLInputElement} */ (find("#text"));

/** @param {Place} wanted @param {boolean} remember */
async function show(wanted, remember) {
  const [rules, answer, info] = await lookUp(wanted);
  const retraces = wanted.fen === place.fen && rules.line.every(({uci}, ply) => uci === line[ply]?.uci);
  line = retraces ? line : rules.line;
  place = {fen: wanted.fen, play: rules.line.map(({uci}) => uci)};
  shown = answer;
  const address = addressOf(place);
  if (remember && address !== (location.search || "?")) history.pushState(null, "", address);

  board.show(rules);
  table.show(answer.moves, line[place.play.length]?.uci);
  showPanels(answer, info, addressAfter);
  showLine(place.fen, line, place.play.length);
  const mover = rules.fen.includes(" w ") ? "White" : "Black";
  find("#turn").textContent = rules.legal.length ? `${mover} to move` : rules.check ? "Checkmate" : "Stalemate";
  find("#message").textContent = rules.warning;
  for (const button of ["#first", "#previous"]) find(button).toggleAttribute("disabled", !place.play.length);
  document.title = [rules.line.slice(-6).map(({san}) => san).join(" "), "ChipTest explorer"].filter(Boolean).join(" · ");
}

/** Goes where `choose` says, once earlier steps are done. Resolves to whether that worked.
 * @param {() => Place} choose */
function go(choose, remember = true) {
  const step = steps.then(() => show(choose(), remember)).then(() => true, async (error) => {
    if (shown) board.show(/** @type {import("./api.js").Rules} */ (board.rules));
    else await show(place, false).catch(() => {});
    find("#message").textContent = error.message;
    return false;
  });
  steps = step;
  return step;
}

function nextPlace() {
  const retraced = line[place.play.length]?.uci;
  const listed = table.moves.some(({uci}) => uci === retraced);
  const uci = retraced && !listed && table.chosen === 0 ? retraced : table.choice();
  return uci ? after(uci) : place;
}

/** @param {string | null} theme */
function setTheme(theme) {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = theme ?? (dark ? "dark" : "light");
}

function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  setTheme(theme);
  localStorage.setItem("theme", theme);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => go(() => ({fen: place.fen, play: place.play.slice(0, -1)})),
  ArrowRight: () => go(nextPlace),
  ArrowUp: () => steps.then(() => table.choose(-1)),
  ArrowDown: () => steps.then(() => table.choose(1)),
  Home: () => go(() => ({fen: place.fen, play: []})),
  End: () => go(() => ({fen: place.fen, play: line.map(({uci}) => uci)})),
  f: () => board.turn(),
  t: switchTheme,
  "/": () => text.focus(),
};

for (const [button, key] of Object.entries({first: "Home", previous: "ArrowLeft", next: "ArrowRight", flip: "f", theme: "t"})) {
  find(`#${button}`).onclick = KEYS[key];
}

addEventListener("keydown", (event) => {
  if (event.target === text && event.key === "Escape") text.blur();
  const taken = event.target === text || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (taken || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});

addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!address || !address.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(() => placeAt(address));
});

// A FEN sets up a position. Moves play on from here, unless they are numbered from "1.".
find("#entry").onsubmit = async (event) => {
  event.preventDefault();
  const typed = text.value.trim(), moves = typed.split(/[\s,]+/);
  const choose = () => typed.includes("/") ? {fen: typed, play: []}
    : /^1\.(?!\.)/.test(typed) && place.play.length ? {fen: "", play: moves} : after(...moves);
  if (typed && await go(choose) && text.value.trim() === typed) text.value = "";
};

addEventListener("popstate", () => go(() => placeAt(location.search), false));
addEventListener("resize", () => shown && showPaths(shown));
matchMedia("(prefers-color-scheme: dark)").onchange = () => setTheme(localStorage.getItem("theme"));
setTheme(localStorage.getItem("theme"));
go(() => placeAt(location.search), false);
