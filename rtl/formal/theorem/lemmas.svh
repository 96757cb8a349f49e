// The three lemmas, each given the theorem's board and move. The tool puts the chip's own instance
// of the part into each, and makes an assertion of all that the lemma takes for granted. So a wrong
// connection here can fail the proof, but cannot make it pass.

wire aside, marked;
wire [63:0] board_marks;
board_proof board_lemma (
    .clk, .rst, .apply, .unmake, .peek, .load, .load_data, .change, .board, .move,
    .aside, .marked, .marks(board_marks));

wire clocked, scanned, findings_kept;
wire [276:0] scanned_on, found_on;
rules_proof rules_lemma (
    .clk, .rst, .rescan, .count_only, .probing, .captures(probe_captures), .probe_target,
    .view({view_state, view_ours, view_kind2, view_kind1, view_kind0}),
    .board, .move, .clocked, .scanned, .found(findings_kept), .scanned_on, .found_on);

wire started, steady, attended, gave_any;
wire [1:0] order_steps;
wire [2:0] least;
wire [15:0] last_move;
wire [127:0] stepped_with;
wire [276:0] started_on;
order_proof order_lemma (
    .clk, .rst, .start, .step, .active(order_active), .after(start_after), .least_victim,
    .position, .targets, .en_passant, .probe_sources, .probe_special,
    .board, .any_move(move), .legal(allowed), .started, .started_on, .least, .steady,
    .steps(order_steps), .attended, .stepped_with, .gave_any, .expected(last_move));

wire last_is_vouched = started_on != board || last[15:0] != move || legal;

// For the instances in theorem.toml.
reg [15:0] old_last;
reg [276:0] old_started_on;
always @(posedge clk) {old_last, old_started_on} <= {last[15:0], started_on};
