/* The packed game file: a header, blocks that each stand alone, and an empty block to end it.
 * docs/games.md gives the format. */
#ifndef CT_GAMES_READ_PACK_H
#define CT_GAMES_READ_PACK_H

#include "games/game.h"

#define CT_PACK_MAGIC                                                                              \
    "\x89"                                                                                         \
    "CTGAMES"

enum {
    CT_PACK_MAGIC_SIZE = 8,
    CT_PACK_VERSION = 1,
    CT_PACK_HEADER = 12,      /* the magic and the version */
    CT_PACK_BLOCK_HEADER = 8, /* the size of what follows, and its CRC-32 */
    CT_PACK_MAX_BLOCK = 16 << 20
};

/* Digits of mixed radix, as many to a 64-bit word as fit. */
typedef struct {
    ct_buffer words;
    uint64_t value, scale; /* of the word in hand; both 0 before the first digit */
} ct_digit_writer;

typedef struct {
    const uint8_t *next, *end;
    uint64_t value, scale;
    bool failed;
} ct_digit_reader;

void ct_digits_flush(ct_digit_writer *writer);
void ct_pack_moves(const ct_game *game, ct_digit_writer *writer);

/* Fills in the moves that follow the first position. False unless they are all there, and legal. */
bool ct_unpack_moves(ct_digit_reader *reader, ct_game_space *space);

/* The texts, each rating's low and high byte, the same for the plies, and the flags. */
enum { CT_PACK_COLUMNS = CT_TEXT_TAGS + 7 };

/* Start zeroed. */
typedef struct {
    ct_buffer columns[CT_PACK_COLUMNS];
    ct_digit_writer moves;
    uint32_t games;
    ct_buffer blocks; /* the finished ones; the owner takes them from here */
} ct_packer;

ct_status ct_packer_add(ct_packer *packer, const ct_game *game, ct_error *error);

/* Ends the block, if it has games. */
ct_status ct_packer_flush(ct_packer *packer, ct_error *error);
void ct_packer_free(ct_packer *packer);

uint32_t ct_get32(const void *bytes);
void ct_put32(void *bytes, uint32_t value);

/* Takes any bytes as what follows a block's header. */
ct_status ct_unpack_block(const uint8_t *bytes, size_t size, ct_game_space *space,
                          const ct_game_listener *listener, ct_error *error);

#endif
