/* PGN, as files really are. docs/games.md lists what is accepted. */
#ifndef CT_SOURCES_PGN_PGN_H
#define CT_SOURCES_PGN_PGN_H

#include "sources/pgn/scan.h"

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

/* Whether a file that starts with these bytes seems to hold games. */
bool ct_pgn_is_likely(const char *start, size_t size);

#endif
