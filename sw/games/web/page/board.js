// The board. It knows no rules: it offers the moves that the server lists.
import {Chessboard, INPUT_EVENT_TYPE} from "./cm-chessboard/src/Chessboard.js";
import {ARROW_TYPE, Arrows} from "./cm-chessboard/src/extensions/arrows/Arrows.js";
import {MARKER_TYPE, Markers} from "./cm-chessboard/src/extensions/markers/Markers.js";
import {PromotionDialog} from "./cm-chessboard/src/extensions/promotion-dialog/PromotionDialog.js";

export class Board {
  /** @param {HTMLElement} element @param {(uci: string) => void} play */
  constructor(element, play) {
    this.play = play;
    /** @type {import("./api.js").Rules | undefined} */
    this.rules = undefined;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    /** @type {any} Its extensions add methods as it starts. */
    this.view = new Chessboard(element, {
      assetsUrl: "cm-chessboard/assets/",
      style: {animationDuration: still ? 0 : 200},
      extensions: [{class: Markers}, {class: Arrows}, {class: PromotionDialog}],
    });
    this.view.enableMoveInput(this.onInput.bind(this));
  }

  /** @param {{type: string, squareFrom: string, squareTo?: string, piece: string}} event */
  onInput({type, squareFrom, squareTo, piece}) {
    const moves = this.rules?.legal.filter((uci) => uci.startsWith(squareFrom)) ?? [];
    if (type === INPUT_EVENT_TYPE.moveInputStarted) {
      for (const uci of moves) this.view.addMarker(MARKER_TYPE.dot, uci.slice(2, 4));
      return moves.length > 0;
    }
    if (type === INPUT_EVENT_TYPE.movingOverSquare || type === INPUT_EVENT_TYPE.moveInputFinished) return true;
    this.view.removeMarkers(MARKER_TYPE.dot);
    if (type !== INPUT_EVENT_TYPE.validateMoveInput) return true;
    const matches = moves.filter((uci) => uci.slice(2, 4) === squareTo);
    if (matches.length === 1) this.play(matches[0]);
    if (matches.length > 1) {
      this.view.showPromotionDialog(squareTo, piece[0], (/** @type {{piece?: string}} */ choice) => {
        if (choice.piece) this.play(squareFrom + squareTo + choice.piece[1]);
        else this.view.setPosition(this.rules?.fen, true);
      });
    }
    return matches.length > 0;
  }

  /** @param {import("./api.js").Rules} rules */
  show(rules) {
    const animated = this.rules !== undefined;
    this.rules = rules;
    this.view.setPosition(rules.fen, animated);
    this.view.removeMarkers();
    const last = rules.line.at(-1)?.uci;
    for (const square of last ? [last.slice(0, 2), last.slice(2, 4)] : []) {
      this.view.addMarker(MARKER_TYPE.square, square);
    }
    if (!rules.check) return;
    const [king] = this.view.state.position.getPieces(rules.fen.split(" ")[1], "k");
    this.view.addMarker(MARKER_TYPE.circleDangerFilled, king.square);
  }

  /** @param {string | undefined} uci */
  point(uci) {
    this.view.removeArrows();
    if (uci) this.view.addArrow(ARROW_TYPE.default, uci.slice(0, 2), uci.slice(2, 4));
  }

  turn() {
    this.view.setOrientation(this.view.getOrientation() === "w" ? "b" : "w", true);
  }
}
