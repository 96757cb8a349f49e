// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The search, as docs/chip-search.md defines it: its tree, its memories and its limits.
//
// Cores share a search by going down its first line together, on the first core's hints. On the way
// back they take a node's other moves in turn, and meet after each round to agree on the best.
module chiptest_search #(
    parameter integer CORES = 1,
    parameter integer CORE  = 0
) (
    input  wire        clk_i,
    input  wire        rst_i,
    // The control. The operand is steady until the end.
    input  wire [63:0] data_i,
    input  wire        asked_i,       // else the next two are undefined
    output reg         may_search_o,
    output reg         may_remember_o,
    input  wire        remember_i,
    input  wire        limit_i,
    input  wire        start_i,
    input  wire        stop_i,
    output wire        busy_o,
    output wire        stopped_o,
    output wire [31:0] finding_o,
    // The datapath
    output wire [24:0] plan_o,
    output wire [ 8:0] act_o,
    input  wire [63:0] kind1_i, kind2_i, ours_i,
    input  wire        ready_i,
    input  wire [ 4:0] status_i,
    input  wire        king_moves_i,
    input  wire [63:0] guarded_i,
    input  wire        found_i,
    input  wire        final_i,
    input  wire [21:0] last_i,
    input  wire        last_is_legal_i,
    input  wire [ 5:0] ply_i,
    input  wire [14:0] top_move_i,
    input  wire [39:0] nodes_i,
    input  wire        summed_i,
    input  wire [17:0] lean_unbounded_i,
    input  wire [15:0] lean_i,
    input  wire [31:0] early_key_i,
    input  wire [31:0] key_i,
    // The other cores. A lone one gets its own outputs back.
    output wire [68:0] hints_o,
    input  wire [68:0] lead_hints_i,
    output reg         halted_o,      // it may make no more moves
    input  wire        any_halted_i,
    output wire [35:0] offer_o,
    input  wire [35:0] agreed_i
);
  `include "chiptest_defs.vh"

  reg [39:0] most_nodes_q;
  reg [5:0] spared_plies_q;
  reg [7:0] remembered_q;

  wire [15:0] alpha = data_i[SEARCH_ALPHA+:16], beta = data_i[SEARCH_BETA+:16];
  wire [7:0] root_place = data_i[SEARCH_PLACE+:8], new_place = data_i[REMEMBER_PLACE+:8];
  wire hinted = data_i[SEARCH_HINTS];

  always @* begin
    {may_search_o, may_remember_o} = 2'bx;
    if (asked_i) begin
      may_search_o = alpha != 16'h8000 && $signed(alpha) < $signed(beta) && root_place <= remembered_q;
      may_remember_o = new_place <= remembered_q && new_place < HISTORY_PLACES;
    end
  end

  always @(posedge clk_i) begin
    if (rst_i) begin
      {spared_plies_q, most_nodes_q} <= 46'd0;
      remembered_q <= 8'd0;
      halted_o <= 1'b0;
    end else if (busy_o) begin
      if (stop_i || nodes_i == most_nodes_q && |most_nodes_q) halted_o <= 1'b1;
    end else begin
      if (limit_i) {spared_plies_q, most_nodes_q} <= data_i[0+:LIMIT_PLIES+6];
      if (remember_i) remembered_q <= new_place + 8'd1;
      if (start_i) {remembered_q, halted_o} <= {root_place, 1'b0};
    end
  end

  wire preparing, table_clear, look_back, look_further, comparing, repeated, more, opens;
  wire table_read, table_write, kills;
  wire [6:0] clock;
  wire [4:0] depth;

  chiptest_search_tree #(.CORES(CORES), .CORE(CORE)) u_tree (
      .clk_i(clk_i), .rst_i(rst_i), .start_i(start_i), .window_i(data_i[31:0]),
      .depth_i(data_i[SEARCH_DEPTH+:5]), .drop_i(data_i[SEARCH_DROP+:3]), .clock_i(data_i[SEARCH_CLOCK+:7]),
      .after_pass_i(data_i[SEARCH_AFTER_PASS]), .hinted_i(hinted), .prunes_i(data_i[SEARCH_PRUNES]),
      .age_i(data_i[SEARCH_AGE+:2]), .most_plies_i(~spared_plies_q), .busy_o(busy_o), .finding_o(finding_o),
      .preparing_o(preparing), .prepared_i(summed_i && (table_clear || !hinted)),
      .plan_o(plan_o), .act_o(act_o), .kind1_i(kind1_i), .kind2_i(kind2_i), .ours_i(ours_i),
      .ready_i(ready_i), .status_i(status_i), .king_moves_i(king_moves_i), .guarded_i(guarded_i),
      .found_i(found_i), .final_i(final_i), .last_i(last_i), .last_is_legal_i(last_is_legal_i),
      .ply_i(ply_i), .top_move_i(top_move_i), .lean_unbounded_i(lean_unbounded_i), .lean_i(lean_i),
      .look_back_o(look_back), .look_further_o(look_further), .comparing_o(comparing), .clock_o(clock),
      .repeated_i(repeated), .more_i(more), .opens_o(opens),
      .tag_i(early_key_i[TABLE_INDEX_BITS+:TABLE_TAG_BITS]), .table_read_o(table_read),
      .table_write_o(table_write), .kills_o(kills), .depth_o(depth),
      .hints_i(hints_o), .lead_hints_i(lead_hints_i), .halted_i(halted_o), .any_halted_i(any_halted_i),
      .offer_o(offer_o), .agreed_i(agreed_i));

  assign stopped_o = offer_o[OFFER_GAVE_UP];

  chiptest_search_history u_history (
      .clk_i(clk_i), .write_i(remember_i || opens),
      .place_i(busy_o ? remembered_q + {2'd0, ply_i} : new_place), .written_i(busy_o ? key_i : data_i[31:0]),
      .begin_i(look_back), .clock_i(clock), .next_i(look_further),
      .comparing_i(comparing), .key_i(early_key_i), .repeated_o(repeated), .more_o(more));

  chiptest_search_table u_table (
      .clk_i(clk_i), .rst_i(rst_i), .forget_i(start_i && data_i[SEARCH_FORGET]),
      .clear_i(preparing && hinted), .clear_o(table_clear),
      .key_i(early_key_i[28:0]), .ply_i(ply_i),
      .read_i(table_read), .entry_o(hints_o[53:0]), .killer_o(hints_o[68:54]),
      .write_i(table_write), .age_i(data_i[SEARCH_AGE+:2]), .depth_i(depth),
      .lower_i(offer_o[OFFER_RAISED]), .score_i(offer_o[15:0]), .move_i(offer_o[OFFER_BEST+:15]),
      .kills_i(kills));
endmodule

`default_nettype wire
