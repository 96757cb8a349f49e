#include "perft/plan.h"

#include "base/array.h"

#include <stdlib.h>

/* Units this shallow are not cut further. A device pays a round trip for each call. */
enum { FINEST_DEPTH = 3, FINEST_DEPTH_ON_DEVICE = 5 };

/* The deeper the units, the more of them it takes to share the work and to save it often. */
static size_t units_wanted(unsigned unit_depth, const ct_backend_spec *backend) {
    const bool lone_device = ct_backend_check_threads(backend, 2, NULL) != CT_OK;
    const unsigned finest = lone_device ? FINEST_DEPTH_ON_DEVICE : FINEST_DEPTH;
    if (unit_depth <= finest)
        return 0;
    return unit_depth <= finest + 2 ? 256 : unit_depth <= finest + 4 ? 4096 : 16384;
}

static ct_status append_children(ct_perft_plan *plan, size_t *room, const ct_perft_unit *parent,
                                 const ct_perft_counter *counter, ct_error *error) {
    const bool at_root = plan->unit_depth + 1 == plan->depth;
    ct_move_list list;
    CT_TRY(ct_perft_counter_list(counter, &parent->position, &list, error));
    if (at_root)
        plan->moves = list;
    if (!ct_make_room(&plan->units, room, plan->count + CT_MAX_MOVES, sizeof *plan->units))
        return CT_OUT_OF_MEMORY(error);
    for (unsigned i = 0; i < list.count; i++) {
        ct_perft_unit *unit = &plan->units[plan->count++];
        *unit = (ct_perft_unit){.first_move = at_root ? (uint16_t)i : parent->first_move};
        CT_TRY(ct_perft_counter_play(counter, &parent->position, list.moves[i], &unit->position,
                                     error));
    }
    return CT_OK;
}

static ct_status cut_one_ply(ct_perft_plan *plan, const ct_perft_counter *counter,
                             ct_error *error) {
    ct_perft_unit *parents = plan->units;
    const size_t parent_count = plan->count;
    plan->units = NULL;
    plan->count = 0;
    plan->unit_depth--;
    ct_status status = CT_OK;
    for (size_t i = 0, room = 0; i < parent_count && status == CT_OK; i++)
        status = append_children(plan, &room, &parents[i], counter, error);
    free(parents);
    return status;
}

ct_status ct_perft_plan_make(ct_perft_plan *plan, const ct_position *root, unsigned depth,
                             const ct_perft_options *options, const ct_perft_counter *counter,
                             ct_error *error) {
    *plan = (ct_perft_plan){.root = *root,
                            .depth = depth,
                            .levels = options->stats && depth ? depth : 1,
                            .unit_depth = depth};
    CT_TRY(ct_perft_check_depth(depth, error));
    CT_TRY(ct_position_validate(root, error));
    plan->units = malloc(sizeof *plan->units);
    if (!plan->units)
        return CT_OUT_OF_MEMORY(error);
    plan->units[plan->count++] = (ct_perft_unit){.position = *root};

    /* A unit keeps its last ply, since the statistics are of that ply's moves. */
    if (options->divide && depth == 1)
        return ct_perft_counter_list(counter, root, &plan->moves, error);
    if (options->divide && depth > 1)
        CT_TRY(cut_one_ply(plan, counter, error));
    while (plan->count < units_wanted(plan->unit_depth, &options->backend))
        CT_TRY(cut_one_ply(plan, counter, error));
    return CT_OK;
}

size_t ct_perft_plan_level_size(const ct_perft_plan *plan) {
    return plan->count ? plan->count : 1;
}

ct_perft_task ct_perft_plan_task(const ct_perft_plan *plan, size_t number) {
    const size_t level = number / ct_perft_plan_level_size(plan);
    const size_t unit = number % ct_perft_plan_level_size(plan);
    if (level >= plan->levels)
        return (ct_perft_task){0};
    if (level && level >= plan->unit_depth)
        return (ct_perft_task){unit == 0, plan->depth - (unsigned)level, number, plan->root};
    if (unit >= plan->count)
        return (ct_perft_task){0};
    return (ct_perft_task){true, plan->unit_depth - (unsigned)level, number,
                           plan->units[unit].position};
}
