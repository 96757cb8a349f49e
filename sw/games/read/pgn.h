/* PGN, as files really are. docs/games.md lists what is accepted. */
#ifndef CT_GAMES_READ_PGN_H
#define CT_GAMES_READ_PGN_H

#include "games/game.h"

enum {
    CT_PGN_CHUNK = 4 << 20, /* so also the longest game, and the longest line */
    CT_PGN_MAX_COMMENT = 1 << 20,
    CT_PGN_MAX_NESTING = 256,
    CT_PGN_PADDING = 16
};

/* Whole games, unless a game is longer than a chunk. CT_PGN_PADDING zeros follow the text. */
typedef struct {
    const char *text;
    size_t size;
    bool starts_inside, ends_inside; /* of such a game */
} ct_pgn_chunk;

ct_status ct_pgn_read(const ct_pgn_chunk *chunk, ct_game_space *space,
                      const ct_game_listener *listener, ct_error *error);

/* A late place in the text where one game has ended and no comment is open; 0 if there is none. */
size_t ct_pgn_last_boundary(const char *text, size_t size);

#endif
