#include "backend/traits.h"
#include "chess/notation.h"
#include "cli/cli.h"

typedef struct {
    ct_move_list list;
    ct_board_status board;
    ct_board_figures figures; /* the cycles only from the board's last word to the last move */
} listing;

static ct_status ask(ct_backend *backend, const ct_setup *setup, ct_move after, listing *found,
                     ct_error *error) {
    CT_TRY(ct_backend_load_setup(backend, setup, error));
    const uint64_t loaded = ct_backend_cycles(backend);
    CT_TRY(ct_backend_list(backend, after, &found->list, error));
    const uint64_t listed = ct_backend_cycles(backend);
    CT_TRY(ct_backend_status(backend, &found->board, error));
    found->figures = ct_backend_figures(backend);
    found->figures.cycles = listed - loaded;
    return CT_OK;
}

static ct_status print_json(const ct_setup *setup, const listing *found, ct_error *error) {
    char text[CT_MOVE_TEXT_SIZE], fen[CT_FEN_SIZE];
    json_t *moves = json_array();
    for (unsigned i = 0; i < found->list.count; i++)
        json_array_append_new(moves, json_string(ct_move_uci(&setup->position, found->list.moves[i],
                                                             setup->chess960, text)));
    json_t *result = json_pack("{so ss sb sb sb}", "moves", moves, "fen", ct_setup_fen(setup, fen),
                               "check", found->board.check, "mate", found->board.mate, "stalemate",
                               found->board.stalemate);
    return cli_print_json(cli_json_add_figures(result, found->figures), error);
}

static ct_status run(const cli_args *args, ct_error *error) {
    ct_setup setup;
    ct_backend_spec spec;
    ct_move after = CT_NO_MOVE;
    CT_TRY(cli_position(args, &setup, error));
    CT_TRY(cli_backend(args, &spec, error));
    if (cli_given(args, "after"))
        CT_TRY(ct_setup_read_move(&setup, cli_text(args, "after"), &after, error));

    ct_backend *backend;
    listing found;
    CT_TRY(ct_backend_open(&spec, &backend, error));
    const ct_status status = ask(backend, &setup, after, &found, error);
    ct_backend_close(backend);
    CT_TRY(status);

    if (cli_given(args, "json"))
        return print_json(&setup, &found, error);
    char text[CT_MOVE_TEXT_SIZE];
    for (unsigned i = 0; i < found.list.count; i++)
        puts(ct_move_uci(&setup.position, found.list.moves[i], setup.chess960, text));
    cli_print_figures(found.figures);
    return CT_OK;
}

const cli_command cli_cmd_moves = {
    .name = "moves",
    .section = CLI_MOVES_AND_PERFT,
    .summary = "List the legal moves, in the chip's order",
    .example = "chiptest moves --moves \"e4 d5\" --backend lockstep",
    .options = {CLI_POSITION_OPTIONS,
                {"after", "MOVE", "list only the moves that follow this one"},
                CLI_BACKEND_OPTIONS,
                CLI_JSON_OPTION},
    .run = run,
};
