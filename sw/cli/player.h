/* What `search` and `uci` share: an engine on its backend, and a game with its history. */
#ifndef CT_CLI_PLAYER_H
#define CT_CLI_PLAYER_H

#include "chiptest/search.h"

enum { CLI_DEFAULT_HASH = 16, CLI_REMEMBERED_PLIES = 100 };

typedef struct {
    ct_engine *engine;
    ct_backend *backend; /* NULL for the software generator */
} cli_player;

/* Both leave the player as it was if they fail. A zeroed player needs a hash table first. */
ct_status cli_player_set_hash(cli_player *player, unsigned megabytes, ct_error *error);
ct_status cli_player_set_backend(cli_player *player, const ct_backend_spec *spec, ct_error *error);
void cli_player_close(cli_player *player);

typedef struct {
    ct_setup setup;
    size_t history_count;
    uint64_t history[CLI_REMEMBERED_PLIES]; /* the fifty-move rule covers older repetitions */
} cli_game;

/* Plays a line in UCI or SAN. If that fails, the game is somewhere along it. */
ct_status cli_game_play(cli_game *game, const char *line, ct_error *error);

/* Fills in the position and its history, which stays the game's. */
void cli_game_pose(const cli_game *game, ct_search_request *request);

/* The line's moves in UCI. The text of an empty line's first move is "0000". */
typedef char cli_line_text[CT_MAX_LINE_PLIES][CT_MOVE_TEXT_SIZE];
void cli_write_line(const ct_setup *setup, const ct_search_line *line, cli_line_text text);

/* Prints UCI's `info` line. */
void cli_print_info(const ct_setup *setup, const ct_search_line *line);

#endif
