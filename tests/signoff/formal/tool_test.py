"""The tool must refuse a false argument. Most tests break one thing in a small, true one."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from .__main__ import main

# A stage that is given even numbers gives even ones. The ring feeds it its output, a cycle later.
FILES = {
    "stage.v": """
module stage #(parameter FIRST = 0) (input wire clk_i, input wire [3:0] a_i, output wire [3:0] y_o);
  reg [3:0] held_q = FIRST;
  always @(posedge clk_i) held_q <= a_i;
  assign y_o = ~(~held_q | 4'd8);
endmodule
""",
    "formal/stage_proof.sv": """
module stage_proof (input wire clk, input wire [3:0] a, (* for_all *) input wire [3:0] odd);
  wire [3:0] y;
  (* tap = "held_q" *) wire [3:0] held;
  stage #(.FIRST(0)) dut (.clk_i(clk), .a_i(a), .y_o(y));
  always @* begin
    is_given_even: assume (!a[0]);
    claim_gives_even: assert (!odd[0] || y != odd);
    holds_even: assert (!held[0]);
    gives_two: cover (y == 2);
  end
endmodule
""",
    "formal/ring.sv": """
module ring (input wire clk, input wire [3:0] noise, (* for_all *) input wire [3:0] any);
  wire [3:0] y;
  reg [3:0] old = 0;
  always @(posedge clk) old <= y;
  wire [3:0] a = old + 2;
  stage #(.FIRST(0)) real_one (.clk_i(clk), .a_i(a), .y_o(y));
  stage_proof lemma (.clk, .a(a), .odd(any));
  always @* begin
    stays_even: assert (!y[0]);
    runs: cover (y == 2);
  end
endmodule
""",
    "formal/others.sv": """
module memory (input wire clk, input wire [1:0] at, (* for_all *) input wire [1:0] any);
  reg [1:0] words[0:2];
  reg written = 0;
  always @(posedge clk) {words[at], written} <= {at, written || at == any};
  always @* begin
    if (written && any != 3) keeps: assert (words[any] == any);
    writes: cover (written);
  end
endmodule

module chess (input wire [276:0] board, input wire [15:0] move);
  wire [2:0] a1 = {board[128], board[64], board[0]};
  always @* begin
    no_rook_moves: assert (a1 != 4 || move != 16'o0100 || board[263:260] != 8);
    anything: cover (1);
  end
endmodule
""",
    "formal/proofs.toml": """
[stage]
claim = "a stage"
top = "stage_proof"
part = "stage"
method = "induction"
cover_depth = 2

[ring]
claim = "a ring"
top = "ring"
lemmas = ["stage"]
method = "induction"
instances.it = { any = "y" }
stages = [
    { asserts = "stage.*", using = ["stays_even", "stage.claim_*@it"] },
    { asserts = "stays_even", using = ["stage.claim_*@it"] },
]

[memory]
claim = "a memory"
top = "memory"
method = "induction"
cover_depth = 2

[chess]
claim = "a false claim about boards"
top = "chess"
method = "window"
show = { board = "board", move = "move" }
""",
}


class ToolTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "formal").mkdir()
        for name, text in FILES.items():
            (self.folder / name).write_text(text)

    def edit(self, right: str, wrong: str) -> None:
        paths = [self.folder / name for name in FILES]
        (path,) = (each for each in paths if right in each.read_text())
        path.write_text(path.read_text().replace(right, wrong))

    def expect(self, proof: str, status: int, pattern: str) -> None:
        places = [f"--{key}={self.folder / key}" for key in ("out", "cache")]
        with (
            mock.patch("sys.argv", ["formal", proof, f"--rtl={self.folder}", *places]),
            contextlib.redirect_stdout(io.StringIO()) as output,
        ):
            self.assertEqual(main(), status, output.getvalue())
        self.assertRegex(output.getvalue(), pattern)

    def test_a_circle_through_time_is_an_induction(self) -> None:
        self.expect("ring", 0, "a ring +proved: 1 asserts, 3 joins")

    def test_a_circle_within_a_cycle_fails(self) -> None:
        self.edit("a = old + 2", "a = y + 2")
        self.expect("ring", 1, "a ring +broken: stage.is_given_even")

    def test_a_part_wired_otherwise_than_its_lemma_fails(self) -> None:
        self.edit("real_one (.clk_i(clk), .a_i(a)", "real_one (.clk_i(clk), .a_i(a ^ noise)")
        self.expect("ring", 1, "broken: stage.wired_a_i")

    def test_a_port_that_the_lemma_reads_by_its_path_is_checked_too(self) -> None:
        self.edit("wire [3:0] held;", "wire [3:0] held;\n  (* hierconn *) wire [3:0] \\dut.a_i ;")
        self.test_a_part_wired_otherwise_than_its_lemma_fails()

    def test_a_part_with_other_parameters_is_refused(self) -> None:
        self.edit("(0)) real_one", "(1)) real_one")
        self.expect("ring", 1, "stage has FIRST 1, and 'stage' is proved for FIRST 0")

    def test_an_edit_to_a_part_is_not_served_from_the_cache(self) -> None:
        self.expect("ring", 0, r"joins, \d+ s")
        self.expect("ring", 0, "joins, cached")
        self.edit("held_q <= a_i", "held_q <= ~a_i")
        self.expect("ring", 1, "a ring +its lemma stage: not inductive")

    def test_a_lemmas_constant_must_be_given_a_constant(self) -> None:
        self.edit(".odd(any)", ".odd(old)")
        self.expect("ring", 1, "input odd must be constant")

    def test_a_claim_about_the_inside_of_a_part_is_refused(self) -> None:
        self.edit("holds_even", "claim_holds_even")
        self.expect("ring", 1, "nothing drives stage's .*held")

    def test_an_instance_of_what_the_state_depends_on_is_refused(self) -> None:
        self.edit("old <= y;", "old <= y ^ any & 4'd2;")
        self.expect("ring", 1, "depends on .*, which an instance replaces")

    def test_a_join_may_assume_nothing(self) -> None:
        self.edit("runs: cover", "wishes: assume (!y[0]);\n    runs: cover")
        self.expect("ring", 1, "may assume nothing")

    def test_a_memory_keeps_its_words_and_has_no_others(self) -> None:
        self.expect("memory", 0, "proved")
        self.edit("written && any != 3", "written")
        self.expect("memory", 1, "not inductive: keeps")

    def test_a_counterexample_is_a_small_position_that_loads(self) -> None:
        # Two kings and the rook, whose right needs a king on its rank.
        fen = r"--fen '[k1-8/]+R[k1-8]*K[k1-8]* [wb] A - 0 1'"
        self.expect("chess", 1, rf"1  R .*\n.*\n +move +a1b1\n +replay .*{fen}")

    def test_a_counterexample_that_no_position_gives_says_so(self) -> None:
        self.edit("a1 != 4", "a1 != 7")
        self.expect("chess", 1, "1  # .*\n.*\n.*\n +replay +none")
