`default_nettype none

// Once READY, the rules keep their findings until the next rescan, whatever state they were in.
// So what rules_proof and count_proof show of one cycle holds of all that follow.
module steady_proof (
    input wire clk,
    input wire count_only
);
  (* anyconst *) reg [20:0] state;
  (* anyconst *) reg [63:0] kind0, kind1, kind2, ours;
  (* anyconst *) reg [5:0] target;
  (* anyconst *) reg captures;

  wire counted;
  wire [1:0] phase;
  wire [8:0] count;
  wire [261:0] findings;
  chiptest_rules dut (
      .clk_i(clk), .rst_i(1'b0), .rescan_i(1'b0), .count_only_i(count_only),
      .state_i(state), .kind0_i(kind0), .kind1_i(kind1), .kind2_i(kind2), .ours_i(ours),
      .phase_o(phase), .status_o(findings[192+:5]), .targets_o(findings[0+:64]),
      .en_passant_o(findings[64+:64]), .counted_o(counted), .count_o(count),
      .king_moves_o(), .guarded_o(findings[198+:64]),
      .probing_i(1'b1), .target_i(target), .captures_i(captures),
      .sources_o(findings[128+:64]), .special_o(findings[197]));

  localparam [1:0] READY = 2;
  reg was_ready = 1'b0, was_counted = 1'b0;
  reg [8:0] old_count;
  reg [261:0] old_findings;
  always @(posedge clk)
    {was_ready, was_counted, old_count, old_findings} <= {phase == READY, counted, count, findings};

  always @* begin
    if (was_ready) stays_ready: assert (phase == READY && counted);
    if (was_ready) findings_stay: assert (findings == old_findings);
    if (was_counted) count_stays: assert (count == old_count);
    something_found: cover (was_counted && findings[128+:64] != 64'd0);
  end
endmodule

`default_nettype wire
