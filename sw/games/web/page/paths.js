// Draws the commonest paths as a river map. A dot is a position; paths that share one run together.
import {addressOf} from "./api.js";
import {counted, svg} from "./dom.js";

/**
 * @typedef {{column: number, lane: number, games: number, ways: number, address: string}} Dot
 * @typedef {{from: Dot, to: Dot, san: string, games: number}} Stream
 */

const LANE = 46, MARGIN = 14, TOP = 28, NARROWEST_STEP = 48, WIDEST_STEP = 110, WIDEST_STREAM = 11;

/** Paths are lined up at their ends. Each takes a new lane for the dots that no earlier path has.
 * @param {import("./api.js").Path[]} paths */
function layOut(paths) {
  const columns = Math.max(...paths.map((path) => path.steps.length));
  /** @type {Map<string, Dot>} */
  const dots = new Map();
  /** @type {Map<string, Stream>} */
  const streams = new Map();
  for (const {fen, steps, games} of paths) {
    const first = columns - steps.length;
    const names = [steps.length ? fen : "", ...steps.map((step, ply) => (ply + 1 < steps.length ? step.key : ""))]
      .map((position, ply) => `${first + ply} ${position}`);
    const fresh = new Set(names.flatMap((name, ply) => (dots.has(name) ? [] : [first + ply])));
    const taken = new Set([...dots.values()].filter((dot) => fresh.has(dot.column)).map((dot) => dot.lane));
    let lane = 0;
    while (taken.has(lane)) lane = lane > 0 ? -lane : 1 - lane;
    const route = names.map((name, ply) => {
      const address = addressOf({fen, play: steps.slice(0, ply).map((step) => step.uci)});
      const dot = dots.get(name) ?? {column: first + ply, lane, games: 0, ways: 0, address};
      dots.set(name, dot);
      dot.games += games;
      return dot;
    });
    steps.forEach(({san}, ply) => {
      const name = `${names[ply]} ${san}`;
      const stream = streams.get(name) ?? {from: route[ply], to: route[ply + 1], san, games: 0};
      if (!streams.has(name)) stream.to.ways++;
      streams.set(name, stream);
      stream.games += games;
    });
  }
  return {columns, dots: [...dots.values()], streams: [...streams.values()]};
}

/** @param {HTMLElement} box @param {import("./api.js").Path[]} paths */
export function drawPaths(box, paths) {
  const {columns, dots, streams} = layOut(paths);
  const step = Math.max(NARROWEST_STEP, Math.min(WIDEST_STEP, (box.clientWidth - 2 * MARGIN) / columns));
  const highest = Math.min(...dots.map((dot) => dot.lane));
  const most = Math.max(...streams.map((stream) => stream.games));
  const x = (/** @type {Dot} */ dot) => MARGIN + step * dot.column;
  const y = (/** @type {Dot} */ dot) => TOP + LANE * (dot.lane - highest);

  const rivers = streams.map(({from, to, san, games}) => {
    const middle = (x(from) + x(to)) / 2;
    const d = `M${x(from)} ${y(from)}C${middle} ${y(from)} ${middle} ${y(to)} ${x(to)} ${y(to)}`;
    const width = 1.5 + WIDEST_STREAM * Math.sqrt(games / most);
    return svg("path", {d, "stroke-width": width}, svg("title", {}, `${san}: ${counted(games, "game")}`));
  });
  const labels = streams.map(({from, to, san}) => {
    const lean = from.lane === to.lane ? 0.5 : to.ways > 1 ? 0.32 : 0.72;
    const rise = from.lane === to.lane ? 0 : to.ways > 1 ? 0.2 : 0.92;
    const lift = from.lane === to.lane ? -10 : 4;
    return svg("text", {x: x(from) + step * lean, y: y(from) + (y(to) - y(from)) * rise + lift}, san);
  });
  const links = dots.map((dot) =>
    svg("a", {href: dot.address, class: dot.ways > 1 || dot.column === columns ? "meets" : "", tabindex: -1},
      svg("circle", {cx: x(dot), cy: y(dot), r: dot.column === columns ? 9 : 5.5}),
      svg("title", {}, `${counted(dot.games, "game")} on these paths`)));
  const size = {width: Math.floor(2 * MARGIN + step * columns), height: Math.max(...dots.map(y)) + MARGIN + 4};
  box.replaceChildren(svg("svg", {...size, "aria-label": "The commonest paths"}, ...rivers, ...labels, ...links));
  box.scrollLeft = box.scrollWidth;
}
