/* Selection sampling (Knuth's Algorithm S): each index in turn is taken with the odds of those
 * still wanted among those still to come. Only the taken positions are read. */
#include "base/error.h"
#include "base/random.h"
#include "datasets/job.h"
#include "sets/meter.h"

enum { REPORT_EVERY = 1 << 16 };
#define CHOOSING_SHARE 0.7

/* Its bias is at most bound / 2^64. */
static uint64_t random_below(ct_random *random, uint64_t bound) {
    return (uint64_t)((unsigned __int128)ct_random_bits(random) * bound >> 64);
}

ct_status ct_set_sample(const ct_set *set, uint64_t count, uint64_t seed,
                        const ct_set_options *options, ct_set_info *info, ct_error *error) {
    const ct_set_info whole = ct_set_describe(set);
    ct_meter choosing =
        CT_METER(((ct_stage){options->progress, 0, CHOOSING_SHARE}), whole.positions);
    ct_stage sorting = {options->progress, CHOOSING_SHARE, 1};
    ct_set_options building = *options;
    building.progress = ct_stage_progress(&sorting);
    CT_CLEANUP(ct_release_builder) ct_set_builder *builder = NULL;
    CT_CLEANUP(ct_release_reader) ct_set_reader *reader = NULL;
    CT_TRY(ct_set_builder_open(whole.symmetry, &building, &builder, error));
    CT_TRY(ct_set_reader_open(set, &reader, error));

    ct_random random = {ct_mix64(seed)};
    for (uint64_t index = 0; count && index < whole.positions; index++) {
        if ((index + 1) % REPORT_EVERY == 0)
            ct_meter_add(&choosing, REPORT_EVERY);
        if (random_below(&random, whole.positions - index) >= count)
            continue;
        ct_position position;
        uint64_t paths;
        CT_TRY(ct_set_reader_seek(reader, index, error));
        CT_TRY(ct_set_reader_next(reader, &position, &paths, error));
        CT_TRY(ct_set_builder_add(builder, &position, paths, error));
        count--;
    }
    return ct_set_builder_finish(builder, info, error);
}
