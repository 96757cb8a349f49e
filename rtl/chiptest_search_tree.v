// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Alpha-beta, one node at a time. The registers hold the node that is on the board, and a word of
// block RAM holds each node above it. There is no move list: a node goes on from its last move.
//
//   MOVE -> SCAN -> REACH -> OPEN -> MOVE ... -> STORE -> EXIT -> RETURN -> MOVE
//    ^----------------'        '---> SETTLE ---------------^
//
// Most nodes stand pat, which REACH sees. They are taken back there and then, with the parent's
// order still waiting in its pipeline: three cycles a node.
module chiptest_search_tree #(
    parameter integer CORES = 1,
    parameter integer CORE  = 0
) (
    input  wire        clk_i,
    input  wire        rst_i,
    // The command
    input  wire        start_i,
    input  wire [31:0] window_i,
    input  wire [ 4:0] depth_i,
    input  wire [ 2:0] drop_i,
    input  wire [ 6:0] clock_i,
    input  wire        after_pass_i,
    input  wire        hinted_i,
    input  wire        prunes_i,
    input  wire [ 1:0] age_i,
    input  wire [ 5:0] most_plies_i,
    output wire        busy_o,
    output wire [31:0] finding_o,
    output reg         preparing_o,
    input  wire        prepared_i,
    // The datapath
    output reg  [24:0] plan_o,
    output reg  [ 8:0] act_o,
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
    input  wire [17:0] lean_unbounded_i,
    input  wire [15:0] lean_i,
    // The history
    output reg         look_back_o,
    output reg         look_further_o,
    output reg         comparing_o,
    output wire [ 6:0] clock_o,
    input  wire        repeated_i,
    input  wire        more_i,
    output reg         opens_o,
    // The table
    input  wire [16:0] tag_i,
    output reg         table_read_o,
    output reg         table_write_o,
    output wire        kills_o,
    output wire [ 4:0] depth_o,
    input  wire [68:0] hints_i,
    // The other cores
    input  wire [68:0] lead_hints_i,
    input  wire        halted_i,
    input  wire        any_halted_i,
    output wire [35:0] offer_o,
    input  wire [35:0] agreed_i
);
  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  localparam [3:0] MY_TURN = CORE[3:0];
  localparam [3:0] LAST_TURN = CORES[3:0] - 4'd1;

  reg [3:0] state_q;

  // ---- The node. Until it is open, `depth_q` is its parent's. ----

  reg signed [15:0] alpha_q, beta_q;
  reg [4:0] depth_q;
  reg [6:0] clock_q;
  reg [2:0] stage_q;
  reg [2:0] least_victim_q;
  reg [14:0] hint_q, killer_q, best_q;
  reg check_q, tabled_q, tried_q, raised_q, best_quiet_q;
  reg shared_q;  // every core is here

  // Kept with it while a move is on the board: what that move was, and how it is searched.
  reg was_last_q, was_quiet_q, reduced_q, scouted_q, dealt_q;

  (* no_rw_check *) reg [105:0] nodes[0:63];
  reg [105:0] parent_q;

  // ---- What lasts only from one state to the next ----

  reg signed [15:0] value_q;  // the lean score, or a result
  reg signed [15:0] bound_q;  // the lean score at which the node stands pat
  reg [2:0] drop_q;
  reg [4:0] dropped_depth_q;
  reg after_pass_q, may_stand_q, stands_q, child_check_q, counting_q;
  reg leaf_q;     // the node stands pat unless it is a repetition, and the parent's order waits
  reg fresh_q;    // the order has just started
  reg holding_q;  // its last move is not played yet
  reg drained_q;  // and nothing follows it
  reg again_q;    // that move is searched once more, in full
  reg [3:0] turn_q;
  reg round_over_q, closing_q, gave_up_q, out_of_stack_q;

  reg offers;

  assign busy_o = state_q != SEARCHING_OFF;
  assign clock_o = ply_i == 6'd0 ? 7'd0 : clock_q;
  assign depth_o = depth_q;
  assign finding_o = {out_of_stack_q, raised_q && stage_q != STAGE_PASS ? best_q : 15'd0, alpha_q};
  assign offer_o = {offers, out_of_stack_q, gave_up_q, raised_q, best_quiet_q, best_q, alpha_q};
  assign kills_o = alpha_q == beta_q && best_quiet_q && !check_q;

  always @* begin
    {preparing_o, look_back_o, comparing_o, table_read_o, table_write_o, offers} = 6'd0;
    if (busy_o) begin
      preparing_o = state_q == SEARCHING_PREPARE;
      look_back_o = state_q == SEARCHING_SCAN;
      comparing_o = state_q == SEARCHING_REACH || state_q == SEARCHING_OPEN;
      table_read_o = state_q == SEARCHING_REACH || state_q == SEARCHING_STORE;
      table_write_o = state_q == SEARCHING_EXIT && tabled_q && !gave_up_q;
      offers = preparing_o && prepared_i || CORES > 1 && state_q == SEARCHING_MEET;
    end
  end

  wire [14:0] move = last_i[14:0];
  wire [2:0] aggressor = last_i[UNDO_AGGRESSOR+:3], victim = last_i[UNDO_VICTIM+:3];
  wire unused = last_i[15];
  wire check = status_i[STATUS_CHECK];
  wire agreed = agreed_i[OFFER_MADE];

  // ---- This cycle's decisions ----

  reg narrow, ordinary, raises, cuts, at_root, last_stage;
  reg stands, pops;
  reg in_full, tabled, ends, overflows, passes;
  reg signed [15:0] result;
  reg [4:0] depth;
  reg [14:0] hint, killer;
  reg given, dealing, meets, exhausted, offered, makes, gives_up, again;
  reg [2:0] next_stage;

  always @* begin : decide
    reg signed [15:0] mated;
    reg [68:0] hints;
    reg [17:0] unused_margin;
    reg hit, wanted, falls_short;
    {mated, hints, hit, wanted, narrow, ordinary, raises, cuts, at_root, last_stage, stands} = 94'bx;
    {in_full, tabled, ends, overflows, passes, result, depth, hint, killer} = 56'bx;
    {given, dealing, meets, exhausted, offered, gives_up, again, next_stage, falls_short, unused_margin} = 29'bx;
    {plan_o, act_o, look_further_o, opens_o, pops, makes} = 38'd0;
    act_o[ACT_CLEAR] = start_i;
    if (busy_o) begin
      narrow = alpha_q + 16'sd1 == beta_q;
      ordinary = beta_q[15:13] == {3{beta_q[15]}};
      raises = value_q > alpha_q;
      cuts = value_q >= beta_q;
      at_root = ply_i == 6'd0;
      last_stage = stage_q == STAGE_QUIETS || depth_q == 5'd0 && !check_q;
      {plan_o[PLAN_STACKED], plan_o[PLAN_SCORED]} = 2'b11;
      plan_o[PLAN_BACK] = state_q != SEARCHING_MOVE;
      act_o[ACT_COUNT] = counting_q;

      if (state_q == SEARCHING_MOVE) begin
        given = stage_q != STAGE_CAPTURES && stage_q != STAGE_QUIETS;
        dealing = CORES > 1 && shared_q && tried_q && depth_q >= DEALING_DEPTH;
        meets = dealing && round_over_q && !again_q;
        exhausted = drained_q && !holding_q;
        next_stage = stage_q == STAGE_PASS && hint_q != 15'd0 ? STAGE_HINT
                   : stage_q < STAGE_CAPTURES ? STAGE_CAPTURES
                   : stage_q == STAGE_CAPTURES && killer_q != 15'd0 ? STAGE_KILLER : STAGE_QUIETS;

        // The quiescence search passes over the capture of a lesser man that is guarded.
        if (stage_q == STAGE_CAPTURES)
          wanted = move != hint_q && !(last_stage && prunes_i && guarded_i[move[MOVE_TARGET+:6]]
                   && aggressor > victim && !(aggressor == KIND_BISHOP && victim == KIND_KNIGHT));
        else if (stage_q == STAGE_QUIETS) wanted = victim == KIND_NONE && move != hint_q && move != killer_q;
        else if (stage_q == STAGE_KILLER) wanted = last_is_legal_i && victim == KIND_NONE && move != hint_q;
        else wanted = last_is_legal_i || stage_q == STAGE_PASS;

        plan_o[PLAN_PASS] = stage_q == STAGE_PASS;
        plan_o[PLAN_ORDERING] = ready_i;
        if (stage_q == STAGE_CAPTURES) plan_o[PLAN_LEAST_VICTIM+:3] = least_victim_q;
        if (exhausted)
          plan_o[PLAN_AFTER+:15] = next_stage == STAGE_HINT ? hint_q
                                 : next_stage == STAGE_KILLER ? killer_q : 15'd0;
        act_o[ACT_START] = !meets && exhausted && !last_stage;
        act_o[ACT_STEP] = !meets && !exhausted && ready_i;
        offered = act_o[ACT_STEP] && holding_q && wanted;
        makes = offered && (!dealing || again_q || turn_q == MY_TURN);
        gives_up = makes && (shared_q && !dealing ? any_halted_i : halted_i);
        makes = makes && !gives_up;
      end else if (state_q == SEARCHING_REACH) begin
        // With beta at zero or below, a draw would fail high too.
        {falls_short, unused_margin} = {lean_unbounded_i[17], lean_unbounded_i} - {{3{bound_q[15]}}, bound_q};
        stands = may_stand_q && !check && !falls_short;
        act_o[ACT_KEEP] = stands && !at_root && (beta_q <= 16'sd0 || king_moves_i && clock_q < 7'd100);
        pops = act_o[ACT_KEEP] && (beta_q <= 16'sd0 || !repeated_i && !more_i);
        look_further_o = more_i && !repeated_i;
        act_o[ACT_START] = !act_o[ACT_KEEP];
      end else if (state_q == SEARCHING_OPEN) begin
        look_further_o = more_i && !repeated_i;
        pops = leaf_q && !more_i && !repeated_i;
        depth = check ? depth_q : dropped_depth_q;
        in_full = depth != 5'd0 || check;
        tabled = hinted_i && depth != 5'd0 && !status_i[STATUS_EN_PASSANT];
        hints = shared_q ? lead_hints_i : hints_i;
        hit = tabled && hints[ENTRY_TAG+:TABLE_TAG_BITS] == tag_i;
        hint = hit ? hints[14:0] : 15'd0;
        killer = hinted_i && !check ? hints[68:54] : 15'd0;
        passes = prunes_i && narrow && ordinary && !check && !after_pass_q && depth >= 5'd2 && cuts
              && |(ours_i & (kind1_i ^ kind2_i));

        mated = {10'd0, ply_i} - MATE_SCORE;
        {ends, overflows, result} = {2'b10, value_q};
        if (status_i[STATUS_MATE] || mated >= beta_q) result = mated;
        else if (status_i[STATUS_STALEMATE] || status_i[STATUS_UNPLAYABLE] || repeated_i
                 || clock_o >= 7'd100) result = 16'sd0;
        else if (stands_q) result = beta_q;
        else if (ply_i == most_plies_i) overflows = 1'b1;
        else if (hit && prunes_i && narrow && hints[ENTRY_AGE+:2] == age_i && hints[ENTRY_DEPTH+:5] >= depth
                 && hints[ENTRY_LOWER] == ($signed({{2{hints[ENTRY_SCORE+13]}}, hints[ENTRY_SCORE+:14]}) >= beta_q))
          result = hints[ENTRY_LOWER] ? beta_q : alpha_q;
        else ends = !in_full && cuts;

        // A node that ends may move the order all the same.
        opens_o = !leaf_q && !look_further_o;
        plan_o[PLAN_ORDERING] = !leaf_q;
        act_o[ACT_START] = opens_o && hint != 15'd0;
        act_o[ACT_STEP] = opens_o;
        plan_o[PLAN_AFTER+:15] = hints[14:0];
      end else if (state_q == SEARCHING_RETURN) begin
        again = raises && (scouted_q || reduced_q && !child_check_q);
        plan_o[PLAN_AFTER+:15] = top_move_i;
        act_o[ACT_START] = 1'b1;
      end else if (state_q == SEARCHING_EXIT) begin
        // The root is scanned again, since its leaves may have been the last ones seen.
        pops = !at_root;
        act_o[ACT_RESCAN] = 1'b1;
      end else if (preparing_o) begin
        act_o[ACT_RESCAN] = agreed;
      end
      act_o[ACT_APPLY] = makes || pops;
      if (makes) {act_o[ACT_PUSH], act_o[ACT_RESCAN]} = 2'b11;
    end
  end

  // The least victim that may make up for what the lean score lacks of alpha, in units of 256.
  function automatic [2:0] least_victim(input [16:0] shortfall);
    reg [7:0] units, unused_rest;
    begin
      {units, unused_rest} = shortfall[16] ? 16'd0 : shortfall[15:0];
      least_victim = units == 8'd0 ? KIND_PAWN : units == 8'd1 ? KIND_KNIGHT : units == 8'd2 ? KIND_ROOK
                   : units == 8'd3 || units == 8'd4 ? KIND_QUEEN : KIND_KING;
    end
  endfunction

  // ---- The registers ----

  always @(posedge clk_i) begin : advance
    reg [4:0] dropped;
    reg scouts, reduces, runs_out;
    if (rst_i) begin
      state_q <= SEARCHING_OFF;
      counting_q <= 1'b0;
    end else if (start_i) begin
      state_q <= SEARCHING_PREPARE;
      {beta_q, alpha_q, depth_q, drop_q, clock_q} <= {window_i, depth_i, drop_i, clock_i};
      {after_pass_q, shared_q, turn_q} <= {after_pass_i, 1'b1, 4'd0};
      {round_over_q, closing_q, gave_up_q, out_of_stack_q} <= 4'd0;
      {stage_q, raised_q, best_quiet_q, best_q} <= 20'd0;
    end else if (busy_o) begin
      parent_q <= nodes[ply_i-6'd1];
      counting_q <= makes && (CORE == 0 || !shared_q || dealing);

      case (state_q)
        SEARCHING_PREPARE: if (agreed) state_q <= SEARCHING_SCAN;

        SEARCHING_SCAN: begin
          dropped = depth_q > {2'd0, drop_q} ? depth_q - {2'd0, drop_q} : 5'd0;
          dropped_depth_q <= dropped;
          may_stand_q <= ordinary && (dropped == 5'd0 || prunes_i && narrow && dropped <= 5'd3);
          bound_q <= beta_q + {7'd0, dropped[1:0], 7'd0};
          state_q <= SEARCHING_REACH;
        end

        SEARCHING_REACH: begin
          {value_q, stands_q, leaf_q} <= {lean_i, stands, act_o[ACT_KEEP]};
          state_q <= pops ? SEARCHING_MOVE : SEARCHING_OPEN;
        end

        SEARCHING_OPEN:
        if (pops) begin
          state_q <= SEARCHING_MOVE;
        end else if (!look_further_o) begin
          {depth_q, check_q, tabled_q} <= {depth, check, tabled && !ends};
          {hint_q, best_q, killer_q} <= {hint, hint, killer};
          {tried_q, raised_q, best_quiet_q, again_q} <= 4'd0;
          stage_q <= passes ? STAGE_PASS : hint != 15'd0 ? STAGE_HINT : STAGE_CAPTURES;
          {fresh_q, holding_q, drained_q} <= {!passes && hint != 15'd0, passes, passes};
          least_victim_q <= in_full || !prunes_i ? KIND_PAWN
                          : least_victim({alpha_q[15], alpha_q} - {value_q[15], value_q});
          if (!in_full && !ends && raises) alpha_q <= value_q;
          if (overflows) out_of_stack_q <= 1'b1;
          value_q <= result;
          state_q <= ends ? SEARCHING_SETTLE : SEARCHING_MOVE;
        end

        SEARCHING_SETTLE: begin
          if (raises) alpha_q <= value_q;
          state_q <= SEARCHING_EXIT;
        end

        SEARCHING_MOVE: begin
          if (act_o[ACT_START]) {stage_q, fresh_q, drained_q} <= {next_stage, 2'b10};
          if (act_o[ACT_STEP]) begin
            // After a start, the order's last move is the one that it was given.
            fresh_q   <= 1'b0;
            holding_q <= fresh_q ? given || again_q : found_i && !given;
            drained_q <= given || final_i;
          end
          runs_out = act_o[ACT_STEP] && !fresh_q && final_i && !found_i;
          if (offered) again_q <= 1'b0;
          if (offered && dealing && !again_q) begin
            turn_q <= turn_q + 4'd1;
            round_over_q <= turn_q == LAST_TURN;
          end

          if (makes) begin
            scouts = tried_q && depth_q != 5'd0 && !narrow && !again_q;
            reduces = prunes_i && stage_q == STAGE_QUIETS && tried_q && !check_q && depth_q >= 5'd3
                   && move[MOVE_PROMOTION+:3] == 3'd0 && !again_q;
            nodes[ply_i] <= {alpha_q, beta_q, depth_q, clock_q, stage_q, least_victim_q, hint_q, killer_q,
                             best_q, check_q, tabled_q, stage_q != STAGE_PASS, raised_q, best_quiet_q,
                             shared_q, drained_q, victim == KIND_NONE, reduces, scouts, dealing};
            alpha_q <= scouts ? ~alpha_q : -beta_q;
            beta_q <= -alpha_q;
            after_pass_q <= stage_q == STAGE_PASS;
            if (stage_q == STAGE_PASS) drop_q <= depth_q >= 5'd8 ? 3'd4 : 3'd3;
            else drop_q <= !reduces ? 3'd1 : narrow && depth_q >= 5'd6 ? 3'd3 : 3'd2;
            clock_q <= stage_q == STAGE_PASS || aggressor == KIND_PAWN || victim != KIND_NONE ? 7'd0
                     : clock_q + {6'd0, ~&clock_q};
            if (dealing) shared_q <= 1'b0;
            state_q <= SEARCHING_SCAN;
          end else if (meets) begin
            state_q <= SEARCHING_MEET;
          end else if (gives_up || last_stage && (exhausted || runs_out && !dealing)) begin
            if (gives_up) gave_up_q <= 1'b1;
            closing_q <= dealing;
            state_q <= dealing ? SEARCHING_MEET : tabled_q ? SEARCHING_STORE : SEARCHING_EXIT;
          end
        end

        SEARCHING_STORE: state_q <= SEARCHING_EXIT;

        SEARCHING_EXIT: begin
          {value_q, child_check_q} <= {-alpha_q, check_q};
          state_q <= at_root ? SEARCHING_OFF : SEARCHING_RETURN;
        end

        SEARCHING_RETURN: begin
          {again_q, fresh_q, holding_q, drained_q} <= {again, 2'b10, was_last_q && !again};
          if (raises && !again && !gave_up_q) begin
            {alpha_q, raised_q} <= {value_q, 1'b1};
            if (stage_q != STAGE_PASS) {best_q, best_quiet_q} <= {top_move_i, was_quiet_q};
          end
          if (dealt_q) state_q <= gave_up_q ? SEARCHING_MEET : SEARCHING_MOVE;
          else if (gave_up_q || !again && (cuts || was_last_q && last_stage))
            state_q <= tabled_q ? SEARCHING_STORE : SEARCHING_EXIT;
          else state_q <= SEARCHING_MOVE;
        end

        default:
        if (CORES > 1 && agreed) begin
          {out_of_stack_q, gave_up_q, raised_q, best_quiet_q, best_q, alpha_q} <= agreed_i[34:0];
          {turn_q, round_over_q, closing_q} <= 6'd0;
          if (!closing_q && !agreed_i[OFFER_GAVE_UP] && agreed_i[15:0] != beta_q) state_q <= SEARCHING_MOVE;
          else state_q <= tabled_q ? SEARCHING_STORE : SEARCHING_EXIT;
        end
      endcase

      if (pops)
        {alpha_q, beta_q, depth_q, clock_q, stage_q, least_victim_q, hint_q, killer_q, best_q, check_q,
         tabled_q, tried_q, raised_q, best_quiet_q, shared_q, was_last_q, was_quiet_q, reduced_q,
         scouted_q, dealt_q} <= parent_q;
    end
  end
endmodule

`default_nettype wire
