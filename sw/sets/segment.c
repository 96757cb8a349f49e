#include "sets/segment.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>

enum {
    CHAIN_ROOM = CT_CHAIN_POSITIONS * CT_MAX_RECORD_SIZE + CT_BLOCK_CHAINS * CT_CHAIN_OFFSET_SIZE
};

/* Where the open block starts in the stream. */
static size_t block_start(const ct_segment *segment) {
    return (size_t)(segment->totals.bytes - segment->taken);
}

static void end_chain(ct_segment *segment) {
    segment->stream.length = 8 * ct_bytes_for_bits(segment->stream.length);
}

static ct_status end_block(ct_segment *segment, ct_error *error) {
    const uint64_t last = segment->totals.positions - 1;
    ct_block block = {.shard = segment->shard,
                      .number = last / CT_BLOCK_POSITIONS,
                      .offset = segment->totals.bytes,
                      .positions = last % CT_BLOCK_POSITIONS + 1,
                      .first = segment->first,
                      .bytes = segment->stream.bytes + block_start(segment)};
    end_chain(segment);
    for (unsigned chain = 0; chain < ct_block_chains(&block); chain++)
        ct_put_bits(&segment->stream, segment->chain_offsets[chain], 8 * CT_CHAIN_OFFSET_SIZE);
    block.size = segment->stream.length / 8 - block_start(segment);
    segment->totals.bytes += block.size;

    if (!ct_make_room(&segment->index, &segment->index_capacity, (size_t)block.number + 1,
                      CT_LISTING_SIZE))
        return CT_OUT_OF_MEMORY(error);
    ct_block_list(&block, segment->index + block.number * CT_LISTING_SIZE);
    return segment->listen(segment->context, segment, error);
}

static ct_status start_chain(ct_segment *segment, const ct_entry *entry, ct_error *error) {
    const unsigned chain = segment->totals.positions / CT_CHAIN_POSITIONS % CT_BLOCK_CHAINS;
    if (!chain) {
        if (segment->totals.positions)
            CT_TRY(end_block(segment, error));
        segment->first = *entry;
        segment->first.paths = 1;
    }
    end_chain(segment);
    ct_bit_writer *stream = &segment->stream;
    segment->chain_offsets[chain] = (uint16_t)(stream->length / 8 - block_start(segment));
    segment->last = segment->first;
    return ct_make_room(&stream->bytes, &stream->size, stream->length / 8 + CHAIN_ROOM, 1)
               ? CT_OK
               : CT_OUT_OF_MEMORY(error);
}

ct_status ct_segment_add(ct_segment *segment, const ct_entry *entry, ct_error *error) {
    ct_set_info *totals = &segment->totals;
    if (segment->counts_only) {
        totals->positions++;
        return CT_OK;
    }
    if (totals->positions % CT_CHAIN_POSITIONS == 0)
        CT_TRY(start_chain(segment, entry, error));
    const size_t start = segment->stream.length;
    ct_put_position(&segment->stream, &segment->last, entry);
    totals->code_bits += segment->stream.length - start;
    ct_put_paths(&segment->stream, segment->last.paths, entry->paths);
    totals->paths = ct_add_paths(totals->paths, entry->paths);
    totals->positions++;
    segment->last = *entry;
    return CT_OK;
}

/* Adds those that fit in the open chain, and each in one field, which is then written without the
 * stream's checks. Returns the first of the rest. */
static const ct_follower *add_short_followers(ct_segment *segment, const ct_follower *first,
                                              const ct_follower *end) {
    const ptrdiff_t room = (ptrdiff_t)(-segment->totals.positions % CT_CHAIN_POSITIONS);
    end = end - first < room ? end : first + room;
    uint8_t *at = segment->stream.bytes + segment->stream.length / 8;
    unsigned held = segment->stream.length % 8, code_bits = 0;
    uint64_t word = held ? *at : 0, before = segment->last.paths, sum = 0;
    const ct_follower *each = first;
    for (; each < end; before = each++->paths) {
        const unsigned position_bits = 1 + each->change.length;
        const ct_field paths = ct_paths_field(before, each->paths);
        const unsigned length = position_bits + paths.length;
        if (!each->change.length || length > CT_SHORT_FIELD)
            break;
        word |= ((each->change.bits << 1 | paths.bits << position_bits) & (ct_bit((int)length) - 1))
                << held;
        ct_store_number(at, word, sizeof word);
        held += length;
        at += held / 8;
        word >>= held / 8 * 8;
        held %= 8;
        code_bits += position_bits;
        sum = ct_add_paths(sum, each->paths);
    }
    if (each == first)
        return first;
    segment->stream.length = 8 * (size_t)(at - segment->stream.bytes) + held;
    segment->last.back = *each[-1].back;
    segment->last.paths = before;
    segment->totals.positions += (uint64_t)(each - first);
    segment->totals.code_bits += code_bits;
    segment->totals.paths = ct_add_paths(segment->totals.paths, sum);
    return each;
}

ct_status ct_segment_add_followers(ct_segment *segment, const ct_follower *followers, size_t count,
                                   ct_error *error) {
    const ct_follower *end = followers + count;
    for (; (followers = add_short_followers(segment, followers, end)) < end; followers++) {
        const ct_entry entry = {segment->last.front, *followers->back, followers->paths,
                                segment->last.side};
        CT_TRY(ct_segment_add(segment, &entry, error));
    }
    return CT_OK;
}

ct_status ct_segment_finish(ct_segment *segment, ct_error *error) {
    return segment->totals.positions && !segment->counts_only ? end_block(segment, error) : CT_OK;
}

ct_status ct_segment_put_blocks(ct_segment *segment, uint64_t offset, ct_bytes_taker *take,
                                void *context, ct_error *error) {
    CT_TRY(
        take(context, offset + segment->taken, segment->stream.bytes, block_start(segment), error));
    segment->taken = segment->totals.bytes;
    segment->stream.length = 0;
    return CT_OK;
}

ct_status ct_segment_put_rest(ct_segment *segment, const ct_extent *extent, ct_bytes_taker *take,
                              void *context, ct_error *error) {
    CT_TRY(ct_segment_put_blocks(segment, extent->offset, take, context, error));
    for (unsigned level = 0; level < CT_INDEX_LEVELS; level++) {
        const size_t listings = (size_t)ct_level_listings(extent->positions, level);
        if (!listings)
            break;
        for (size_t i = 1; level && i < listings; i++)
            memcpy(segment->index + i * CT_LISTING_SIZE,
                   segment->index + (i << CT_LEVEL_BITS) * CT_LISTING_SIZE, CT_LISTING_SIZE);
        CT_TRY(take(context, extent->levels[level], segment->index, listings * CT_LISTING_SIZE,
                    error));
    }
    return CT_OK;
}

void ct_segment_free(ct_segment *segment) {
    free(segment->stream.bytes);
    free(segment->index);
    *segment = (ct_segment){0};
}
