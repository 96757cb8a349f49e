// The inside of order_proof: what the masks and the arbiters do, and the pipeline's invariant.

(* hierconn *) wire \dut.victim_valid_q , \dut.served_special_q , \dut.same_target_q ,
    \dut.promotions_left_q ;
(* hierconn *) wire [2:0] \dut.victim_kind_q , \dut.served_kind_q ;
(* hierconn *) wire [5:0] \dut.served_square_q ;
(* hierconn *) wire [63:0] \dut.sources_q ;
(* hierconn *) wire \dut.u_find_mvv.found_o , \dut.u_find_lva.others_o , \dut.u_find_lva.pawn_o ;
(* hierconn *) wire [2:0] \dut.u_find_mvv.kind_o , \dut.u_find_lva.kind_o ;
(* hierconn *) wire [5:0] \dut.u_find_mvv.square_o , \dut.u_find_lva.square_o ;
(* hierconn *) wire [63:0] \dut.u_find_mvv.disabled_i , \dut.u_find_mvv.disabled_as_pawn_i ,
    \dut.u_find_lva.disabled_i ;

wire same_target = \dut.same_target_q , promotions_left = \dut.promotions_left_q ;
wire probing = \dut.victim_valid_q , served_special = \dut.served_special_q ;
wire [2:0] probed_kind = \dut.victim_kind_q , served_kind = \dut.served_kind_q ;
wire [5:0] served_square = \dut.served_square_q ;
wire [63:0] sources = \dut.sources_q ;
wire mvv_found = \dut.u_find_mvv.found_o , lva_others = \dut.u_find_lva.others_o ;
wire [2:0] mvv_kind = \dut.u_find_mvv.kind_o , lva_kind = \dut.u_find_lva.kind_o ;
wire [5:0] mvv_square = \dut.u_find_mvv.square_o , lva_square = \dut.u_find_lva.square_o ;
wire [63:0] done_targets = \dut.u_find_mvv.disabled_i , done_men = \dut.u_find_lva.disabled_i ;
wire [63:0] done_as_pawns = \dut.u_find_mvv.disabled_as_pawn_i ;
wire lva_pawn = \dut.u_find_lva.pawn_o ;
wire [5:0] last_source = last[5:0];

// For the stages to hide.
wire [108:0] state = {same_target, promotions_left, probing, probed_kind, probe_target, served_special, served_kind,
                      served_square, sources, last};
wire [191:0] masks = {done_targets, done_as_pawns, done_men};
wire [21:0] picks = {lva_pawn, mvv_found, mvv_kind, mvv_square, found, lva_kind, lva_square, lva_others};

// A place is a victim and its square: the first part of a key.
wire [8:0] place = key[20:12], last_place = last_key[20:12];
wire [8:0] probed_place = {~probed_kind, probe_target}, served_place = {~served_kind, served_square};
wire [8:0] mvv_place = {~mvv_kind, mvv_square};

function automatic [2:0] kind_at(input [5:0] square);
  kind_at = {board[{3'd2, square}], board[{3'd1, square}], board[{3'd0, square}]};
endfunction

// Could this be a move's victim on this square? And has the mask of targets disabled it?
function automatic fits(input [2:0] kind, input [5:0] square);
  fits = prey[square] ? kind == kind_at(square) : kind == EMPTY || kind == PAWN && empty[square];
endfunction

function automatic target_done(input [2:0] kind, input [5:0] square);
  target_done = kind == PAWN && empty[square] ? done_as_pawns[square] : done_targets[square];
endfunction

// Has this man made all his moves to the target that is being served?
function automatic man_done(input [2:0] kind, input [5:0] square);
  man_done = same_target && ({kind, square} < last_key[11:3]
          || {kind, square} == last_key[11:3] && !promotions_left);
endfunction

wire mvv_is_target = mvv_kind != EMPTY ? captured[mvv_square] : quiet[mvv_square];
wire mvv_fits = fits(mvv_kind, mvv_square);
wire lva_fits = movers[lva_square] && lva_kind == kind_at(lva_square);
wire last_fits = movers[last_source] && last[18:16] == kind_at(last_source);
wire before_all = probed_kind == 3'd7;
wire waits = probing && probed_kind >= least;
wire [63:0] old_targets = stepped_with[64+:64], old_en_passant = stepped_with[0+:64];
wire [63:0] were_probed = probe_captures ? old_targets & theirs | old_en_passant : old_targets & ~theirs;

always @* if (on_the_board && shown && active) begin
  if (stepping && legal) mask_of_victim: assert (target_done(victim, target) == (place <= probed_place));
  if (legal) mask_of_aggressor: assert (done_men[source] == man_done(mover, source));
  if (stepping && mvv_fits && mvv_is_target)
    mask_of_mvv: assert (target_done(mvv_kind, mvv_square) == (mvv_place <= probed_place));
  if (last_fits) mask_of_last: assert (done_men[last_source] == man_done(last[18:16], last_source));
  if (lva_fits) mask_of_lva: assert (done_men[lva_square] == man_done(lva_kind, lva_square));

  if (stepping) begin
    pick_mvv_is_enabled: assert (mvv_found ? mvv_is_target && mvv_fits && !target_done(mvv_kind, mvv_square)
                                           : mvv_kind == EMPTY);
    if (legal && !target_done(victim, target)) pick_mvv_is_best: assert (mvv_found && mvv_place <= place);
  end

  if ((sources & ~movers) == 64'd0) begin
    pick_lva_names_a_pawn: assert (lva_pawn == (lva_kind == PAWN));
    pick_lva_is_enabled: assert (found ? lva_fits && sources[lva_square] && !done_men[lva_square]
                                       : lva_kind == EMPTY && !lva_others);
    if (sources[source] && !done_men[source])
      pick_lva_is_best: assert (found && {lva_kind, lva_square} <= {mover, source}
                                && (lva_others || lva_square == source));
    if (last_fits && sources[last_source] && !done_men[last_source])
      pick_lva_keeps_a_pawn: assert (found && {lva_kind, lva_square} <= {last[18:16], last_source});
  end
end

// The stages hold real men and targets.
always @* if (on_the_board) begin
  holds_steps: assert (steps != 2'd3 && (steps == 2'd2 || !gave_any) && (steps != 2'd0 || !finished)
                       && (gave_any || !gave));
  if (steps == 2'd0) holds_start: assert (sources == 64'd0 && probed_place == last_place
                                          && probing == !before_all && before_all == from_the_top);
  if (steps == 2'd1) holds_the_start: assert (from_the_top ? sources == 64'd0 : served_place == last_place);
  if (sources != 64'd0) holds_promotions_left: assert (promotions_left == (last_key[2:0] < ~3'd1));
  holds_our_men: assert ((sources & ~movers) == 64'd0);
  holds_last_man: assert (last[18:16] == kind_at(last_source));
  if (probing && steps != 2'd0) holds_a_target: assert (were_probed[probe_target]);
  if (probing && probe_target == target) holds_its_victim: assert (fits(probed_kind, target));
  if (served_square == target && sources[source])
    holds_legal_sources: assert (legal && served_kind == victim && served_special == special
                                 && (victim >= least || !steady));
end

// They hold places in order, and a move that is due is in one of them, or still to be found.
always @* if (on_the_board && steady) begin
  if (steps != 2'd0) holds_order: assert (!before_all && (probing || probed_place == 9'h1ff)
                                          && (finished || last_place <= served_place)
                                          && (!probing || finished || served_place < probed_place));
  if (finished) holds_nobody: assert (sources == 64'd0 && !waits);
  if (sources != 64'd0) holds_same_target: assert (same_target == (served_place == last_place));
  if (steps == 2'd1 && is_last && wanted) holds_a_legal_start: assert (sources[source]);
  if (due) holds_what_is_due: assert (steps != 2'd0 && place == served_place && sources[source]
      || probing && place == probed_place || (probing || before_all) && place > probed_place);
end
