/* A game's tag pairs. */
#ifndef CT_SOURCES_PGN_TAGS_H
#define CT_SOURCES_PGN_TAGS_H

#include "sources/pgn/scan.h"

/* Reads the tags that stand here, if any, into the game, and sets its first position. */
void ct_pgn_read_tags(ct_pgn_parser *parser);

/* Whether a tag stands here that goes with those before it, so that the text which broke them off
 * was no movetext. */
bool ct_pgn_tags_go_on(const ct_pgn_parser *parser);

#endif
