/* Look-ups: a binary search for the block, another for the chain, and a walk along that.
 *
 * Each step waits for memory. So several look-ups go in step, and each fetches what its next step
 * will read while the others work. */
#include "base/error.h"
#include "sets/block.h"
#include "sets/version_1.h"

#include <sys/param.h>

enum { IN_STEP = 16, CACHE_LINE = 64 };

typedef struct {
    ct_entry wanted;
    uint64_t *paths;
    const ct_extent *extent;
    uint64_t blocks, number; /* in the shard; the last that is known to start early enough */
    ct_block block;
    unsigned chain; /* likewise */
} look_up;

/* Block `number` is a multiple of 2^bit. The highest level that lists it has the fewest pages. */
static const uint8_t *listing_of(const ct_set *set, const look_up *self, uint64_t number, int bit) {
    const int level = bit / CT_LEVEL_BITS;
    return set->map + self->extent->levels[level] +
           (number >> level * CT_LEVEL_BITS) * CT_LISTING_SIZE;
}

CT_INLINE bool starts_by(const uint8_t *listing, const ct_entry *wanted) {
    const ct_entry first = ct_listed_entry(listing);
    return !ct_entry_precedes(wanted, &first);
}

static void find_blocks(const ct_set *set, look_up *all, const look_up *end) {
    uint64_t most = 1;
    for (const look_up *each = all; each < end; each++)
        most |= each->blocks - 1;
    for (int bit = ct_last_square(most); bit >= 0; bit--) {
        for (const look_up *each = all; each < end; each++)
            if (each->number + ct_bit(bit) < each->blocks)
                __builtin_prefetch(listing_of(set, each, each->number + ct_bit(bit), bit));
        for (look_up *each = all; each < end; each++) {
            const uint64_t number = each->number + ct_bit(bit);
            if (number < each->blocks)
                each->number +=
                    (uint64_t)starts_by(listing_of(set, each, number, bit), &each->wanted) << bit;
        }
    }
}

/* The search read listings that nothing has checked. The two around the block prove it right. */
static ct_status open_block(const ct_set *set, look_up *self, ct_error *error) {
    const unsigned shard = ct_shard_of(&self->wanted);
    const uint8_t *listings = listing_of(set, self, self->number, 0);
    ct_block *block = &self->block;
    CT_TRY(ct_block_locate(set, shard, self->number, listings, block, error));
    block->bytes = set->map + self->extent->offset + block->offset;
    __builtin_prefetch(block->bytes + block->size - 1);
    __builtin_prefetch(block->bytes + block->size - ct_block_chains(block) * CT_CHAIN_OFFSET_SIZE);

    const uint64_t in_set = self->extent->first_block + self->number;
    atomic_uchar *verified = &set->verified[in_set / 8];
    if (!(atomic_load_explicit(verified, memory_order_relaxed) >> in_set % 8 & 1)) {
        CT_TRY(ct_block_verify(set, block, listings, error));
        atomic_fetch_or_explicit(verified, 1 << in_set % 8, memory_order_relaxed);
    }
    if ((self->number && !starts_by(listings, &self->wanted)) ||
        (self->number + 1 < self->blocks && starts_by(listings + CT_LISTING_SIZE, &self->wanted)))
        return ct_set_damaged(set, shard, "its index is wrong", error);
    return CT_OK;
}

/* Inline, because GCC drops a call that only prefetches. */
CT_INLINE void fetch_chain(const ct_block *block, unsigned chain, size_t ahead) {
    if (chain < ct_block_chains(block))
        __builtin_prefetch(block->bytes +
                           MIN(ct_block_chain(block, chain).taken / 8 + ahead, block->size));
}

static bool chain_starts_by(const ct_block *block, unsigned chain, const ct_entry *wanted) {
    if (chain >= ct_block_chains(block))
        return false;
    ct_bit_reader records = ct_block_chain(block, chain);
    ct_entry entry = block->first;
    ct_get_front(&records, &entry);
    if (ct_same_front(&entry, wanted))
        ct_get_change(&records, &entry.back);
    return !ct_entry_precedes(wanted, &entry);
}

static uint64_t walk_chain(const look_up *self) {
    ct_bit_reader records = ct_block_chain(&self->block, self->chain);
    ct_entry entry = self->block.first;
    unsigned left =
        MIN(self->block.positions - self->chain * CT_CHAIN_POSITIONS, CT_CHAIN_POSITIONS);
    do
        ct_get_record(&records, &entry);
    while (ct_entry_precedes(&entry, &self->wanted) && --left);
    return ct_same_position(&entry, &self->wanted) ? entry.paths : 0;
}

static ct_status find_in_step(const ct_set *set, look_up *all, const look_up *end,
                              ct_error *error) {
    find_blocks(set, all, end);
    for (look_up *each = all; each < end; each++)
        CT_TRY(open_block(set, each, error));
    for (unsigned step = CT_BLOCK_CHAINS / 2; step; step /= 2) {
        for (const look_up *each = all; each < end; each++)
            fetch_chain(&each->block, each->chain + step, 0);
        for (look_up *each = all; each < end; each++)
            each->chain += step * chain_starts_by(&each->block, each->chain + step, &each->wanted);
    }
    for (const look_up *each = all; each < end; each++) {
        fetch_chain(&each->block, each->chain, 0);
        fetch_chain(&each->block, each->chain, CACHE_LINE);
    }
    for (look_up *each = all; each < end; each++)
        *each->paths = walk_chain(each);
    return CT_OK;
}

ct_status ct_set_find_many(const ct_set *set, const ct_position *positions, size_t count,
                           uint64_t *paths, ct_error *error) {
    look_up all[IN_STEP], *next = all;
    for (size_t i = 0; i < count; i++) {
        paths[i] = 0;
        if (set->header.info.version == 1) {
            CT_TRY(ct_version_1_find(set, &positions[i], &paths[i], error));
            continue;
        }
        next->wanted = ct_entry_of(&positions[i], set->header.info.symmetry, 1);
        next->paths = &paths[i];
        next->extent = &set->header.extents[ct_shard_of(&next->wanted)];
        next->blocks = ct_level_listings(next->extent->positions, 0);
        next->number = next->chain = 0;
        if (next->blocks && ++next == all + IN_STEP) {
            CT_TRY(find_in_step(set, all, next, error));
            next = all;
        }
    }
    return find_in_step(set, all, next, error);
}

ct_status ct_set_find(const ct_set *set, const ct_position *position, uint64_t *paths,
                      ct_error *error) {
    return ct_set_find_many(set, position, 1, paths, error);
}
