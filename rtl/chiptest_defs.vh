// The chip's codes and field positions. docs/chip.md explains them, and the build makes the C
// copy (CHIP_...) from this file: keep to one decimal or hexadecimal constant a line.
// verilator lint_off UNUSEDPARAM

// Commands
//   Each is defined here only: docs/adding-an-opcode.md explains the lines below its number.
localparam [4:0] OP_INFO = 5'd0;
//   response  1: bits 0-4: has COUNT, PERFT, CHESS960, EVAL, SEARCH; 8-15: cores; 16-23: interface version
//   cycles    2
localparam [4:0] OP_STATUS = 5'd1;
//   response  1: bit 0 check, 1 mate, 2 stalemate, 3 legal en passant capture, 4 unplayable
//   cycles    2
localparam [4:0] OP_COUNT = 5'd2;
//   response  1: the number of legal moves (9 bits)
//   needs     COUNT
//   cycles    2
localparam [4:0] OP_NEXT = 5'd3;
//   operand   0x1ffff move: a move, or 0; bit 16: captures only
//   response  1 move: the move after it, or the first
//   or        NO_MOVE
//   cycles    3 to 5
localparam [4:0] OP_LIST = 5'd4;
//   operand   0x1ffff move: as for NEXT
//   response  many move: all the moves after it, one a cycle
//   or        NO_MOVE
//   cycles    2 to 4 + responses
localparam [4:0] OP_LEGAL = 5'd5;
//   operand   0xffff move: a move
//   response  1: its undo word
//   or        ILLEGAL
//   cycles    4
localparam [4:0] OP_MAKE = 5'd6;
//   operand   0xffff move: a move to play
//   response  1: its undo word
//   or        ILLEGAL
//   changes   board
//   cycles    4
localparam [4:0] OP_UNMAKE = 5'd7;
//   operand   0x7ffffffffff move: an undo word
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_PASS = 5'd8;
//   response  1: the undo word of the null move that it plays
//   or        ILLEGAL: in check
//   changes   board
//   cycles    2
localparam [4:0] OP_PERFT = 5'd9;
//   operand   0x11f: bits 0-4: depth; bit 8: play the last ply too
//   quick     0x101
//   response  1: the leaves; the board ends as it was
//   or        STOPPED
//   needs     PERFT
//   cycles    6 or more: about 2 a position on the last ply played
localparam [4:0] OP_READ = 5'd10;
//   response  5: five responses: the words of ops 16 to 20
//   cycles    6
localparam [4:0] OP_SET_WEIGHT = 5'd11;
//   operand   0x1ffffffffff: bits 0-15: middlegame; 16-31: endgame; 32-40: address
//   response  1: 0
//   or        ILLEGAL: for an address over 399
//   needs     EVAL or SEARCH
//   changes   setting 0x1ff00000000
//   cycles    2: but it waits out the 400 after a reset
localparam [4:0] OP_EVALUATE = 5'd12;
//   response  1: the score, in the low 16 bits
//   needs     EVAL
//   cycles    2 to 71: see [evaluation.md](evaluation.md)
localparam [4:0] OP_KEY = 5'd13;
//   response  1: Edwards' key
//   needs     SEARCH
//   cycles    2 to 67: 67 after a load or a new weight, as for ESTIMATE
localparam [4:0] OP_WALK = 5'd14;
//   operand   0x1f: the depth
//   quick     0x1
//   response  many: the moves of the subtree, four to a word; the board ends as it was
//   or        STOPPED
//   needs     SEARCH
//   cycles    3 or more: about 10 a move
localparam [4:0] OP_SEARCH = 5'd15;
//   operand   0xff7f3fffffffffff: see [chip-search.md](chip-search.md)
//   quick     0x0: even depth 0 can take long, unless LIMIT bounds it
//   response  2: the score and the move, then the nodes; the board ends as it was
//   or        ILLEGAL STOPPED
//   needs     SEARCH
//   cycles    2 or more: 7 or 8 a node, and 4,096 to clear the hints
localparam [4:0] OP_LOAD_KIND0 = 5'd16;
//   operand   0xffffffffffffffff: a plane: bit 0 of each square's kind
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_LOAD_KIND1 = 5'd17;
//   operand   0xffffffffffffffff: a plane: bit 1 of each square's kind
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_LOAD_KIND2 = 5'd18;
//   operand   0xffffffffffffffff: a plane: bit 2 of each square's kind
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_LOAD_OURS = 5'd19;
//   operand   0xffffffffffffffff: a plane: the men of the side to move
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_LOAD_STATE = 5'd20;
//   operand   0x1fffff: the state word
//   response  1: 0
//   changes   board
//   cycles    2
localparam [4:0] OP_ESTIMATE = 5'd21;
//   response  1: the lean score, in the low 16 bits
//   needs     SEARCH
//   cycles    2 to 67: 67 after a load or a new weight, and it waits out the 400 after a reset
localparam [4:0] OP_REMEMBER = 5'd22;
//   operand   0xffffffffff: bits 0-31: those of an earlier position's key; 32-39: its place
//   response  1: 0
//   or        ILLEGAL: for a place that leaves a gap, or is over 191
//   needs     SEARCH
//   cycles    2
localparam [4:0] OP_LIMIT = 5'd23;
//   operand   0x3fffffffffff: bits 0-39: each later SEARCH's most nodes a core, or 0; 40-45: plies of the stack that it may not use
//   response  1: 0
//   needs     SEARCH
//   changes   setting 0x0
//   cycles    2

// Response codes
localparam [2:0] RSP_OK = 3'd0;
localparam [2:0] RSP_NO_MOVE = 3'd1;
localparam [2:0] RSP_ILLEGAL = 3'd2;
localparam [2:0] RSP_UNSUPPORTED = 3'd3;
localparam [2:0] RSP_STOPPED = 3'd4;

// Kinds of man, in order of value. A wall only blocks: it neither moves nor can be taken.
localparam [2:0] KIND_NONE = 3'd0;
localparam [2:0] KIND_PAWN = 3'd1;
localparam [2:0] KIND_KNIGHT = 3'd2;
localparam [2:0] KIND_BISHOP = 3'd3;
localparam [2:0] KIND_ROOK = 3'd4;
localparam [2:0] KIND_QUEEN = 3'd5;
localparam [2:0] KIND_KING = 3'd6;
localparam [2:0] KIND_WALL = 3'd7;

// A promotion's code is its kind less one.
localparam [3:0] PROMOTION_NONE = 4'd0;
localparam [3:0] PROMOTION_KNIGHT = 4'd1;
localparam [3:0] PROMOTION_BISHOP = 4'd2;
localparam [3:0] PROMOTION_ROOK = 4'd3;
localparam [3:0] PROMOTION_QUEEN = 4'd4;

// A move (16 bits), and the flag that may follow it in NEXT and LIST
localparam MOVE_SOURCE = 0;
localparam MOVE_TARGET = 6;
localparam MOVE_PROMOTION = 12;
localparam LIST_CAPTURES_ONLY = 16;

// The state word (21 bits). A right is 4 bits: 8 if it holds, plus the rook's or the pawn's file.
localparam STATE_WHITE_SHORT = 0;
localparam STATE_WHITE_LONG = 4;
localparam STATE_BLACK_SHORT = 8;
localparam STATE_BLACK_LONG = 12;
localparam STATE_EN_PASSANT = 16;
localparam STATE_BLACK_TO_MOVE = 20;

// The undo word (43 bits) starts with the move. A special move is castling if it has no victim,
// else en passant. The rights are the state word's low 20 bits before the move.
localparam UNDO_AGGRESSOR = 16;
localparam UNDO_VICTIM = 19;
localparam UNDO_SPECIAL = 22;
localparam UNDO_RIGHTS = 23;

// STATUS's response
localparam STATUS_CHECK = 0;
localparam STATUS_MATE = 1;
localparam STATUS_STALEMATE = 2;
localparam STATUS_EN_PASSANT = 3;
localparam STATUS_UNPLAYABLE = 4;

// PERFT's data: the depth (5 bits) and a flag
localparam PERFT_DEPTH = 0;
localparam PERFT_NO_BULK = 8;

// SET_WEIGHT's data: two signed 16-bit numbers, and an address (9 bits)
localparam WEIGHT_MIDDLEGAME = 0;
localparam WEIGHT_ENDGAME = 16;
localparam WEIGHT_ADDRESS = 32;
localparam [8:0] FIRST_TERM_WEIGHT = 9'd384;
localparam [8:0] WEIGHTS = 9'd400;

// WALK's data is the depth (5 bits). Each response holds four steps of 16 bits, the first lowest: a
// move, with its own code in the promotion's place if it allows en passant, and a flag.
localparam [2:0] STEP_ALLOWS_EN_PASSANT = 3'd5;
localparam STEP_FINAL = 15;

// SEARCH's data: two signed bounds (16 bits), the depth (5), the plies to drop from it unless in
// check (3), four flags, the table's age (2), the fifty-move clock (7), the place in the history (8)
localparam SEARCH_ALPHA = 0;
localparam SEARCH_BETA = 16;
localparam SEARCH_DEPTH = 32;
localparam SEARCH_DROP = 37;
localparam SEARCH_HINTS = 40;
localparam SEARCH_PRUNES = 41;
localparam SEARCH_FORGET = 42;
localparam SEARCH_AFTER_PASS = 43;
localparam SEARCH_AGE = 44;
localparam SEARCH_CLOCK = 48;
localparam SEARCH_PLACE = 56;

// SEARCH's first response starts with the score (16 bits). Its second is the nodes.
localparam FINDING_MOVE = 16;
localparam FINDING_OUT_OF_STACK = 31;

// REMEMBER's data: a key's low 32 bits, and its place (8 bits). LIMIT's: 40 bits of nodes, 6 of plies.
localparam REMEMBER_PLACE = 32;
localparam [7:0] HISTORY_PLACES = 8'd192;
localparam LIMIT_PLIES = 40;

// The search's own numbers: see docs/chip-search.md
localparam [15:0] MATE_SCORE = 16'd32000;
localparam LEAN_RANGE = 16384;
localparam ORDINARY_RANGE = 8192;
localparam TABLE_INDEX_BITS = 12;
localparam TABLE_TAG_BITS = 17;
localparam [4:0] DEALING_DEPTH = 5'd3;

// INFO's response: a bit for each optional part, then 8 bits of cores and 8 of version
localparam INFO_COUNT = 0;
localparam INFO_PERFT = 1;
localparam INFO_CHESS960 = 2;
localparam INFO_EVAL = 3;
localparam INFO_SEARCH = 4;
localparam INFO_CORES = 8;
localparam INFO_VERSION = 16;
localparam [7:0] INTERFACE_VERSION = 8'd1;

// READ's responses come in the order of the LOAD commands.
localparam [2:0] READ_WORDS = 3'd5;

// ---- Not at the ports: the state machines, for the lock-step comparison and for waveforms ----

// Outranks every victim, so that a mask decoded from it disables nothing.
localparam [2:0] VICTIM_BEFORE_ALL = 3'd7;

localparam [1:0] PHASE_SCAN = 2'd0;
localparam [1:0] PHASE_REACH = 2'd1;
localparam [1:0] PHASE_READY = 2'd2;

localparam [2:0] CONTROL_IDLE = 3'd0;
localparam [2:0] CONTROL_EXECUTE = 3'd1;
localparam [2:0] CONTROL_STREAM = 3'd2;
localparam [2:0] CONTROL_PROBE = 3'd3;
localparam [2:0] CONTROL_VERDICT = 3'd4;
localparam [2:0] CONTROL_PERFT = 3'd5;
localparam [2:0] CONTROL_WALK = 3'd6;
localparam [2:0] CONTROL_SEARCH = 3'd7;

localparam [2:0] COUNTING_OFF = 3'd0;
localparam [2:0] COUNTING_ENTER = 3'd1;
localparam [2:0] COUNTING_MOVE = 3'd2;
localparam [2:0] COUNTING_LEAF = 3'd3;
localparam [2:0] COUNTING_RETURN = 3'd4;
localparam [2:0] COUNTING_RESUME = 3'd5;
localparam [2:0] COUNTING_SHALLOW = 3'd6;
localparam [2:0] COUNTING_SETTLE = 3'd7;

localparam [2:0] WALKING_OFF = 3'd0;
localparam [2:0] WALKING_ENTER = 3'd1;
localparam [2:0] WALKING_REPORT = 3'd2;
localparam [2:0] WALKING_MOVE = 3'd3;
localparam [2:0] WALKING_RETURN = 3'd4;
localparam [2:0] WALKING_RESUME = 3'd5;

localparam [3:0] SEARCHING_OFF = 4'd0;
localparam [3:0] SEARCHING_PREPARE = 4'd1;
localparam [3:0] SEARCHING_SCAN = 4'd2;
localparam [3:0] SEARCHING_REACH = 4'd3;
localparam [3:0] SEARCHING_OPEN = 4'd4;
localparam [3:0] SEARCHING_MOVE = 4'd5;
localparam [3:0] SEARCHING_SETTLE = 4'd6;
localparam [3:0] SEARCHING_STORE = 4'd7;
localparam [3:0] SEARCHING_EXIT = 4'd8;
localparam [3:0] SEARCHING_RETURN = 4'd9;
localparam [3:0] SEARCHING_MEET = 4'd10;

// Where a node's moves come from, in turn
localparam [2:0] STAGE_PASS = 3'd0;
localparam [2:0] STAGE_HINT = 3'd1;
localparam [2:0] STAGE_CAPTURES = 3'd2;
localparam [2:0] STAGE_KILLER = 3'd3;
localparam [2:0] STAGE_QUIETS = 3'd4;

// An entry of the search's table starts with the move (15 bits).
localparam ENTRY_SCORE = 15;
localparam ENTRY_DEPTH = 29;
localparam ENTRY_LOWER = 34;
localparam ENTRY_AGE = 35;
localparam ENTRY_TAG = 37;

// What a core brings to a meeting: its alpha (16 bits), its best move (15), and five flags
localparam OFFER_BEST = 16;
localparam OFFER_QUIET = 31;
localparam OFFER_RAISED = 32;
localparam OFFER_GAVE_UP = 33;
localparam OFFER_OUT_OF_STACK = 34;
localparam OFFER_MADE = 35;

// verilator lint_on UNUSEDPARAM
