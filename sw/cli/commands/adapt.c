#include "cli/cli.h"
#include "design/build.h"
#include "design/design.h"

static ct_status read_job(const cli_args *args, ct_design_job *job, ct_error *error) {
    CT_TRY(cli_require(args, "out", error));
    *job = (ct_design_job){
        .words = args->operands,
        .top = cli_given(args, "top") ? cli_text(args, "top") : CT_DESIGN_USUAL_TOP,
        .folder = cli_text(args, "out"),
        .claims = {.pseudo_legal = cli_given(args, "pseudo-legal"),
                   .max_cycles = CT_DESIGN_USUAL_CYCLES},
        .force = cli_given(args, "force"),
    };
    CT_TRY(ct_read_rules(cli_text(args, "without"), &job->claims.left_out, error));
    return cli_unsigned(args, "max-cycles", CT_DESIGN_LEAST_CYCLES, CT_DESIGN_MOST_CYCLES,
                        &job->claims.max_cycles, error);
}

static ct_status run(const cli_args *args, ct_error *error) {
    ct_design_job job;
    ct_design_report report;
    CT_TRY(read_job(args, &job, error));
    CT_TRY(ct_design_build(&job, &report, error));
    if (report.warnings)
        cli_warn("Verilator has %u warning%s: see %s", report.warnings,
                 report.warnings == 1 ? "" : "s", report.log);
    char backend[PATH_MAX + sizeof CT_DESIGN_PREFIX];
    snprintf(backend, sizeof backend, CT_DESIGN_PREFIX "%s", job.folder);
    if (cli_given(args, "json"))
        return cli_print_json(json_pack("{so si}", "backend", cli_json_text(backend), "warnings",
                                        (int)report.warnings),
                              error);
    printf("Built the backend %s, for moves, perft and compare.\n", backend);
    return CT_OK;
}

const cli_command cli_cmd_adapt = {
    .name = "adapt",
    .section = CLI_MOVES_AND_PERFT,
    .summary = "Build your own Verilog move generator as the backend design:FOLDER",
    .usage = "FILE... --out FOLDER [-- VERILATOR OPTIONS]",
    .details =
        "The top module is your adapter to these ports; docs/check-your-verilog.md has the rest.\n"
        "  input          clk_i, rst_i\n"
        "  input          load_i        one cycle: list this position's moves\n"
        "  input  [255:0] board_i       4 bits a square, a1 b1 ... h8: 0, PNBRQK 1-6, black +8\n"
        "  input          black_i       black is to move\n"
        "  input  [3:0]   castling_i    from bit 0: K Q k q\n"
        "  input  [7:0]   en_passant_i  from bit 0: the file of a double step, a to h\n"
        "  output         valid_o       a move in this cycle\n"
        "  output [5:0]   from_o, to_o\n"
        "  output [2:0]   promotion_o   0, or NBRQ 2-5\n"
        "  output         done_o        with or after the last move",
    .example = "chiptest adapt docs/examples/design/*.v --pseudo-legal --out build/mine",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {{"out", "FOLDER", "where the simulator and its waveforms go"},
                {"top", "MODULE", "the adapter's name (default: " CT_DESIGN_USUAL_TOP ")"},
                {"pseudo-legal", NULL, "it ignores its king's safety, so the host decides that"},
                {"without", "RULES", "it leaves out castling,en-passant,promotion,underpromotion"},
                {"max-cycles", "N", "a longer list is a hang (default: 100000)"},
                {"force", NULL, "build in a folder that holds other files"},
                CLI_JSON_OPTION},
    .run = run,
};
