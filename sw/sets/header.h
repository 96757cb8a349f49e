/* A set file's first page, and where it puts each shard. See docs/reference/sets.md. */
#ifndef CT_SETS_HEADER_H
#define CT_SETS_HEADER_H

#include "sets/delta.h"

enum {
    CT_SET_PAGE = 4096,
    CT_CHAIN_POSITIONS = 16, /* each but a chain's first is set against the one before */
    CT_BLOCK_CHAINS = 16,
    CT_BLOCK_POSITIONS = CT_CHAIN_POSITIONS * CT_BLOCK_CHAINS,
    CT_LISTING_SIZE = 64, /* a block's place in the index */
    CT_LEVEL_BITS = 6,    /* a level of the index repeats each 64th listing of the one below */
    CT_INDEX_LEVELS = 6
};

typedef struct {
    uint64_t offset, size; /* of its blocks; in version 1, of its segment */
    uint64_t positions;
    uint64_t first_position, first_block; /* counted through the whole set */
    uint64_t levels[CT_INDEX_LEVELS];     /* their offsets */
} ct_extent;

typedef struct {
    ct_set_info info;
    uint64_t blocks;
    ct_extent extents[CT_SHARDS];
} ct_set_header;

static inline uint64_t ct_parts_for(uint64_t count, uint64_t each) {
    return (count + each - 1) / each;
}

/* How many listings a level of a shard's index has: none, if the level below fits in a page. */
static inline uint64_t ct_level_listings(uint64_t positions, unsigned level) {
    const uint64_t blocks = ct_parts_for(positions, CT_BLOCK_POSITIONS);
    const uint64_t listings = ct_parts_for(blocks, UINT64_C(1) << level * CT_LEVEL_BITS);
    return level && listings == 1 ? 0 : listings;
}

/* Where `size` bytes go when the last ones ended at `end`: there, if they fit in its page. */
static inline uint64_t ct_place_after(uint64_t end, uint64_t size) {
    const uint64_t room = -end % CT_SET_PAGE;
    return size <= room ? end : end + room;
}

static inline void ct_store_number(uint8_t *bytes, uint64_t number, size_t size) {
    number = htole64(number);
    memcpy(bytes, &number, size);
}

static inline uint64_t ct_load_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return le64toh(number);
}

void ct_header_start(ct_set_header *header, bool symmetry);

/* Gives the next shard its extent, and adds its totals, with its blocks' bytes, to the set's. */
void ct_header_add(ct_set_header *header, unsigned shard, const ct_set_info *segment);

/* The shard that holds the position of this index, which must be in the set. */
unsigned ct_header_shard_at(const ct_set_header *header, uint64_t index);

void ct_header_write(const ct_set_header *header, uint8_t page[CT_SET_PAGE]);

/* `page` holds the start of a file of `file_size` bytes, whose mark has been checked. */
ct_status ct_header_read(const uint8_t page[CT_SET_PAGE], uint32_t version, uint64_t file_size,
                         ct_set_header *header, ct_error *error);

#endif
