#include "cli/cli.h"

static ct_status ask_backend(const ct_backend_spec *spec, const ct_position *position,
                             ct_move after, ct_move_list *list, ct_board_status *board,
                             ct_error *error) {
    ct_backend *backend;
    CT_TRY(ct_backend_open(spec, &backend, error));
    ct_status status = ct_backend_load(backend, position, error);
    if (status == CT_OK)
        status = ct_backend_list(backend, after, list, error);
    if (status == CT_OK)
        status = ct_backend_status(backend, board, error);
    ct_backend_close(backend);
    return status;
}

static ct_status run(const cli_args *args, ct_error *error) {
    ct_setup setup;
    ct_backend_spec spec;
    ct_move after = CT_NO_MOVE;
    CT_TRY(cli_position(args, &setup, error));
    CT_TRY(cli_backend(args, &spec, error));
    if (cli_given(args, "after"))
        CT_TRY(ct_move_read(&setup.position, cli_text(args, "after"), &after, error));

    ct_move_list list;
    ct_board_status board;
    CT_TRY(ask_backend(&spec, &setup.position, after, &list, &board, error));

    char text[CT_MOVE_TEXT_SIZE], fen[CT_FEN_SIZE];
    if (!cli_given(args, "json")) {
        for (unsigned i = 0; i < list.count; i++)
            puts(ct_move_uci(&setup.position, list.moves[i], setup.chess960, text));
        return CT_OK;
    }
    json_t *moves = json_array();
    for (unsigned i = 0; i < list.count; i++)
        json_array_append_new(
            moves, json_string(ct_move_uci(&setup.position, list.moves[i], setup.chess960, text)));
    return cli_print_json(json_pack("{so ss sb sb sb}", "moves", moves, "fen",
                                    ct_fen_write(&setup.position, fen), "check", board.check,
                                    "mate", board.mate, "stalemate", board.stalemate),
                          error);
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
