// The server's answers, and the address of each place in the explorer.

/**
 * @typedef {{fen: string, play: string[]}} Place An empty FEN is the usual start.
 * @typedef {{uci: string, san: string}} Move
 * @typedef {{games: number, white: number, draws: number, black: number}} Score
 * @typedef {Move & Score & {average_elo: number | null}} Forward
 * @typedef {{games: number, fen: string, steps: (Move & {key: string})[]}} Path
 * @typedef {{id: number, white: string, black: string, white_elo: number | null,
 *            black_elo: number | null, result: string, date: string}} Game
 * @typedef {Score & {fen: string, key: string, paths: number, entropy: number, balance: number,
 *            minimax: number, draw_rate: number, moves: Forward[], top_paths: Path[],
 *            top_games: Game[], back: (Move & {fen: string, games: number})[],
 *            transpositions: (Move & {reaches: Score})[]}} Answer
 * @typedef {{line: Move[], fen: string, check: boolean, warning: string, legal: string[]}} Rules
 * @typedef {{games: number, positions: number, plies: number, min_games: number}} Info
 */

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @param {Place} place */
export function addressOf({fen, play}) {
  const query = new URLSearchParams();
  if (fen && fen !== START) query.set("fen", fen);
  if (play.length) query.set("play", play.join(","));
  return "?" + String(query).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

/** @param {string} search @returns {Place} */
export function placeAt(search) {
  const query = new URLSearchParams(search);
  return {fen: query.get("fen") ?? "", play: (query.get("play") ?? "").split(",").filter(Boolean)};
}

/** @param {string} path */
async function ask(path) {
  const response = await fetch(path).catch(() => {
    throw new Error("The server does not answer.");
  });
  const body = await response.json().catch(() => ({error: response.statusText}));
  if (!response.ok) throw new Error(body.error);
  return body;
}

/** @param {Place} place @returns {Promise<[Rules, Answer, Info]>} */
export function lookUp(place) {
  const query = addressOf(place);
  return Promise.all([ask(`api/board${query}`), ask(`api/position${query}&paths=6`), ask("api/info")]);
}
