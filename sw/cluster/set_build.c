/* A set's search, with MPI between its ranks. */
#include "base/output.h"
#include "cluster/channel.h"
#include "cluster/order.h"
#include "sets/build/search.h"

#include <stdlib.h>

enum { PIECE_SIZE = 1 << 20 };

/* ---- Gathering the result. A shard's parts are the same wherever in a file they lie. ---- */

/* Every shard has one owner at most, so a sum over the ranks fills this in. */
typedef struct {
    uint64_t owner, bytes, positions;
} shard_listing;

enum { LISTING_WORDS = 3 };

typedef struct {
    const ct_set *part;
    const ct_set_writer *result;
    unsigned owner;
    uint8_t *piece;
} transfer;

static ct_status move_bytes(const transfer *job, uint64_t from, uint64_t to, uint64_t bytes,
                            ct_error *error) {
    const unsigned self = ranks_self();
    for (uint64_t done = 0; done < bytes; done += PIECE_SIZE) {
        const size_t size = bytes - done < PIECE_SIZE ? bytes - done : PIECE_SIZE;
        if (self == job->owner)
            CT_TRY(ct_set_read(job->part, from + done, job->piece, size, error));
        else
            CT_TRY(ranks_receive(job->owner, TAG_SEGMENT, job->piece, size, error));
        if (self == 0)
            CT_TRY(ct_writer_write_at(job->result, to + done, job->piece, size, error));
        else
            CT_TRY(ranks_send(0, TAG_SEGMENT, job->piece, size, error));
    }
    return CT_OK;
}

static ct_status move_segment(const transfer *job, unsigned shard, ct_error *error) {
    const ct_extent *from = &job->part->header.extents[shard];
    const ct_extent *to = &job->result->header.extents[shard];
    CT_TRY(move_bytes(job, from->offset, to->offset, to->size, error));
    for (unsigned level = 0; level < CT_INDEX_LEVELS; level++)
        CT_TRY(move_bytes(job, from->levels[level], to->levels[level],
                          ct_level_listings(to->positions, level) * CT_LISTING_SIZE, error));
    return CT_OK;
}

static ct_status move_segments(const ct_set *part, ct_set_writer *result, uint8_t *piece,
                               ct_error *error) {
    shard_listing listings[CT_SHARDS] = {0};
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        const ct_extent *own = &part->header.extents[shard];
        if (own->positions)
            listings[shard] = (shard_listing){ranks_self(), own->size, own->positions};
    }
    CT_TRY(ranks_sum((uint64_t *)listings, LISTING_WORDS * CT_SHARDS, error));
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        const shard_listing *each = &listings[shard];
        ct_header_add(&result->header, shard,
                      &(ct_set_info){.positions = each->positions, .bytes = each->bytes});
        if (ranks_self() == 0 || ranks_self() == each->owner)
            CT_TRY(move_segment(&(transfer){part, result, (unsigned)each->owner, piece}, shard,
                                error));
    }
    return CT_OK;
}

/* The paths stop at a limit, which MPI's sum would pass. */
static ct_status add_totals(ct_set_info part, ct_set_info *whole, ct_error *error) {
    if (ranks_self() != 0)
        return ranks_send(0, TAG_TOTALS, &part, sizeof part, error);
    for (unsigned rank = 0; rank < ranks_count(); rank++) {
        if (rank)
            CT_TRY(ranks_receive(rank, TAG_TOTALS, &part, sizeof part, error));
        whole->paths = ct_add_paths(whole->paths, part.paths);
        whole->code_bits += part.code_bits;
    }
    return CT_OK;
}

static ct_status gather(const ct_set *part, ct_set_writer *result, ct_error *error) {
    uint8_t *piece = malloc(PIECE_SIZE);
    if (!piece)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = move_segments(part, result, piece, error);
    free(piece);
    CT_TRY(status);
    return add_totals(part->header.info, &result->header.info, error);
}

/* ---- The job ---- */

/* The ranks of a machine share what it has free, and all plan with the poorest one's memory. */
static ct_status agree_on_resources(const ct_set_options *options, ct_resources *resources,
                                    ct_error *error) {
    const unsigned neighbours = ranks_on_this_machine();
    ct_set_options greedy = *options;
    greedy.memory = options->memory * neighbours;
    CT_TRY(ct_resources_of(&greedy, resources, error));
    resources->memory /= neighbours;
    CT_TRY(ranks_combine(MPI_MIN, &resources->memory, 1, error));
    const uint64_t for_channel = channel_memory(ranks_count());
    resources->memory -= for_channel < resources->memory ? for_channel : resources->memory;
    return CT_OK;
}

static ct_status take_part(const ct_set_search *search, const ct_set_options *options,
                           ct_set_info *info, ct_error *error) {
    const ct_set_ranks ranks = {ranks_self(), ranks_count(), ranks_sum, channel_open,
                                channel_send, channel_close, gather};
    ct_resources resources;
    CT_TRY(agree_on_resources(options, &resources, error));
    if (options->path)
        CT_TRY(ct_make_folders(resources.folder, error));
    return ct_set_build_on_rank(&ranks, search, options, &resources, info, error);
}

/* Before the others start, so that a bad request ends without an abort. */
static ct_status check_request(const ct_set_search *search, const ct_set_options *options,
                               ct_error *error) {
    if (ranks_count() > CT_SHARDS)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a set has %d shards, so it takes no more ranks: give each more --threads",
                       CT_SHARDS);
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_position_validate(&search->root, error));
    CT_TRY(ct_set_check_search(search, &resources, error));
    ct_set_writer trial = {0};
    const ct_status status = ct_writer_open(&trial, options, false, error);
    ct_writer_close(&trial);
    return status;
}

ct_status lead_set_build(const ct_set_search *search, const ct_set_options *options,
                         ct_set_info *info, ct_error *error) {
    CT_TRY(check_request(search, options, error));
    job_order order = {ORDER_SET_BUILD, options->threads,
                       .set = {search->root, search->depth, search->cumulative, search->symmetry,
                               options->memory, ""}};
    if (options->path)
        snprintf(order.set.path, sizeof order.set.path, "%s", options->path);
    CT_TRY(order_begin(&order, &search->backend, error));
    return order_end(take_part(search, options, info, error));
}

ct_status follow_set_build(const job_order *order, ct_error *error) {
    const ct_set_search search = {order->set.root,
                                  order->set.depth,
                                  order->set.cumulative,
                                  order->set.symmetry,
                                  {.name = order->backend}};
    const ct_set_options options = {.path = *order->set.path ? order->set.path : NULL,
                                    .threads = order->threads,
                                    .memory = order->set.memory};
    ct_set_info unused;
    return take_part(&search, &options, &unused, error);
}
