/* Set algebra on sets of any version. One of version 1 is first sorted into a work file. */
#include "base/error.h"
#include "sets/build/select.h"
#include "sets/merge.h"

#include <stdlib.h>

/* Such sorting takes about so many times as long as merging. */
enum { SORTING_COST = 4 };

static ct_status check_operands(const ct_merge *merge, ct_error *error) {
    if ((unsigned)merge->operation > CT_SET_DIFF)
        return CT_FAIL(error, CT_BAD_INPUT, "unknown operation on sets");
    if (!merge->count)
        return CT_FAIL(error, CT_BAD_INPUT, "there is no set to combine");
    const ct_set *const *sets = merge->sets;
    const bool symmetry = sets[0]->header.info.symmetry;
    for (size_t i = 1; i < merge->count; i++)
        if (symmetry != sets[i]->header.info.symmetry)
            return CT_FAIL(error, CT_BAD_INPUT, "%s was built with symmetry, and %s without",
                           sets[symmetry ? 0 : i]->name, sets[symmetry ? i : 0]->name);
    return CT_OK;
}

static double sorting_work(const ct_set *set) {
    return set->header.info.version == 1 ? SORTING_COST * (double)set->header.info.positions : 0;
}

static ct_status sort_anew(const ct_selection *all, ct_set **sorted, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(
        ct_writer_open_work_file(&writer, all->resources, all->set->header.info.symmetry, error));
    CT_TRY(ct_select_write(all, &writer, error));
    return ct_writer_reopen(&writer, sorted, error);
}

/* Fills `sorted` with the merge's sets, or with work files in their place. */
static ct_status sort_and_merge(const ct_merge *merge, ct_set **sorted,
                                const ct_set_options *options, ct_set_info *info, ct_error *error) {
    ct_resources resources;
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_writer_open(&writer, options, merge->sets[0]->header.info.symmetry, error));
    double work = 1, done = 0;
    for (size_t i = 0; i < merge->count; i++)
        work += sorting_work(merge->sets[i]) + (double)merge->sets[i]->header.info.positions;

    const ct_stage whole = ct_whole_job(options->progress);
    for (size_t i = 0; i < merge->count; i++) {
        const ct_set *set = merge->sets[i];
        const ct_stage stage = ct_part_of(whole, done / work, (done + sorting_work(set)) / work);
        done += sorting_work(set);
        if (set->header.info.version == 1)
            CT_TRY(sort_anew(&(ct_selection){.set = set, .resources = &resources, .stage = stage},
                             &sorted[i], error));
        else
            sorted[i] = (ct_set *)set;
    }
    CT_TRY(ct_merge_write(&(ct_merge){merge->operation, (const ct_set **)sorted, merge->count},
                          &resources, ct_part_of(whole, done / work, 1), &writer, error));
    return ct_writer_commit(&writer, info, error);
}

ct_status ct_set_combine_many(ct_set_operation operation, const ct_set *const *sets, size_t count,
                              const ct_set_options *options, ct_set_info *info, ct_error *error) {
    const ct_merge merge = {operation, sets, count};
    CT_TRY(check_operands(&merge, error));
    ct_set **sorted = calloc(count, sizeof(ct_set *));
    if (!sorted)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = sort_and_merge(&merge, sorted, options, info, error);
    for (size_t i = 0; i < count; i++)
        if (sorted[i] != sets[i])
            ct_set_close(sorted[i]);
    free(sorted);
    return status;
}

ct_status ct_set_combine(ct_set_operation operation, const ct_set *a, const ct_set *b,
                         const ct_set_options *options, ct_set_info *info, ct_error *error) {
    return ct_set_combine_many(operation, (const ct_set *[]){a, b}, 2, options, info, error);
}
