// cm-chessboard comes without types.
declare module "*/Chessboard.js";
declare module "*/Arrows.js";
declare module "*/Markers.js";
declare module "*/PromotionDialog.js";
