#include "cli/player.h"

#include "base/error.h"
#include "chess/position.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ct_status cli_player_set_hash(cli_player *player, unsigned megabytes, ct_error *error) {
    return player->engine ? ct_engine_set_hash(player->engine, megabytes, error)
                          : ct_engine_open(megabytes, &player->engine, error);
}

ct_status cli_player_set_backend(cli_player *player, const ct_backend_spec *spec, ct_error *error) {
    ct_backend *backend = NULL;
    if (!ct_backend_is_software(spec))
        CT_TRY(ct_backend_open(spec, &backend, error));
    const ct_status status = ct_engine_use(player->engine, backend, error);
    ct_backend_close(status == CT_OK ? player->backend : backend);
    if (status == CT_OK)
        player->backend = backend;
    return status;
}

void cli_player_close(cli_player *player) {
    ct_engine_close(player->engine);
    ct_backend_close(player->backend);
    *player = (cli_player){0};
}

static ct_status play_word(cli_game *game, const char *word, ct_error *error) {
    const ct_position before = game->setup.position;
    CT_TRY(ct_setup_play(&game->setup, word, error));
    if (game->setup.position.side == before.side)
        return CT_OK; /* it was a move number */
    if (game->history_count == CLI_REMEMBERED_PLIES)
        memmove(game->history, game->history + 1, --game->history_count * sizeof *game->history);
    game->history[game->history_count++] = ct_edwards_key(&before);
    return CT_OK;
}

ct_status cli_game_play(cli_game *game, const char *line, ct_error *error) {
    /* The whole line first, so that a message counts its moves. */
    ct_setup end = game->setup;
    CT_TRY(ct_setup_play(&end, line, error));
    char *words = strdup(line), *rest = words;
    ct_status status = words ? CT_OK : CT_OUT_OF_MEMORY(error);
    for (const char *word; status == CT_OK && (word = strsep(&rest, " \t\r\n,"));)
        status = play_word(game, word, error);
    free(words);
    return status;
}

void cli_game_pose(const cli_game *game, ct_search_request *request) {
    request->position = game->setup.position;
    request->halfmove_clock = game->setup.halfmove_clock;
    request->history = game->history;
    request->history_count = game->history_count;
}

void cli_write_line(const ct_setup *setup, const ct_search_line *line, cli_line_text text) {
    ct_position position = setup->position;
    snprintf(text[0], CT_MOVE_TEXT_SIZE, "0000");
    for (unsigned i = 0; i < line->length; i++) {
        ct_move_uci(&position, line->moves[i], setup->chess960, text[i]);
        ct_play(&position, line->moves[i]);
    }
}

void cli_print_info(const ct_setup *setup, const ct_search_line *line) {
    const bool mate = line->mate || line->score == -CT_MATE_SCORE;
    printf("info depth %u seldepth %u multipv %u score %s %d%s nodes %" PRIu64
           " nps %.0f hashfull %u time %.0f",
           line->depth, line->selective_depth, line->rank, mate ? "mate" : "cp",
           mate ? line->mate : line->score, line->lower_bound ? " lowerbound" : "", line->nodes,
           line->seconds > 0 ? (double)line->nodes / line->seconds : 0, line->hash_permille,
           line->seconds * 1000);
    cli_line_text text;
    cli_write_line(setup, line, text);
    for (unsigned i = 0; i < line->length; i++)
        printf(i ? " %s" : " pv %s", text[i]);
    putchar('\n');
    fflush(stdout);
}
