/* One clock edge. The sequencers decide first, from the registers as they stand; the rules and the
 * board change last. That order does what the RTL's simultaneous assignments do. */
#include "csim/model/core.h"

#include <stddef.h>

void ct_model_core_reset(model_core *core) {
    ct_model_board_reset(&core->board);
    core->peeking = false;
    core->rules = (model_rules){.phase = CHIP_PHASE_SCAN};
    core->order = (model_order){0};
    core->control = (model_control){.state = CHIP_CONTROL_IDLE};
    core->perft = (model_perft){.state = CHIP_COUNTING_OFF};
    core->walk = (model_walk){.state = CHIP_WALKING_OFF};
    core->eval = (model_eval){.pawns_changed = true};
    core->nodes = core->ply = 0;
    ct_model_sums_reset(&core->sums);
    ct_model_search_reset(&core->search);
}

static void clock_rules(model_core *core, const model_request *request) {
    model_rules *rules = &core->rules;
    const model_board *view = core->peeking ? &core->leaf : &core->board;
    if (rules->adding)
        rules->count = rules->addends;
    rules->adding = false;

    if (rules->phase == CHIP_PHASE_SCAN) {
        ct_model_scan(core->geometry, view, &rules->threats);
        rules->phase = CHIP_PHASE_REACH;
    } else if (rules->phase == CHIP_PHASE_REACH) {
        model_targets of_leaf;
        rules->addends =
            ct_model_reach(core->geometry, view, &rules->threats, !core->config->no_chess960,
                           request->count_only ? &of_leaf : &rules->targets);
        if (!request->count_only)
            rules->targets.guarded = rules->threats.danger;
        rules->adding = !core->config->no_count;
        rules->phase = CHIP_PHASE_READY;
    }
    if (request->rescan)
        rules->phase = CHIP_PHASE_SCAN;
}

/* The sums follow the host's moves and the search's; the evaluation only the host's. */
static void clock_scores(model_core *core, const model_request *request, bool score_wanted,
                         bool sums_wanted) {
    model_move unmade;
    model_sums_inputs inputs = {.wanted = score_wanted,
                                .set = request->change == CHANGE_WEIGHT,
                                .load = request->change == CHANGE_LOAD,
                                .data = core->control.data,
                                .move = request->change == CHANGE_MAKE ? &request->move : NULL,
                                .unmake = request->change == CHANGE_UNMAKE};
    if (inputs.unmake) {
        unmade = move_in_word(request->stacked ? core->stack[core->ply - 1] : core->control.data);
        inputs.move = &unmade;
    }
    if (core->has_eval)
        ct_model_eval_clock(&core->eval, &core->sums, core->geometry, &core->board,
                            request->stacked ? &(model_sums_inputs){0} : &inputs);
    inputs.wanted |= sums_wanted;
    ct_model_sums_clock(&core->sums, core->geometry, &core->board, &inputs);
}

static void clock_board(model_core *core, const model_request *request) {
    if (request->change == CHANGE_LOAD) {
        ct_model_load(&core->board, core->control.op - CHIP_OP_LOAD_KIND0, core->control.data);
    } else if (request->change == CHANGE_MAKE) {
        if (request->stacked)
            core->stack[core->ply++] = undo_word(&request->move, core->board.state);
        ct_model_make(&core->board, &request->move);
    } else if (request->change == CHANGE_UNMAKE) {
        ct_model_unmake(&core->board,
                        request->stacked ? core->stack[--core->ply] : core->control.data);
        core->peeking = false;
    } else if (request->change == CHANGE_PEEK) {
        core->leaf = core->board;
        ct_model_make(&core->leaf, &request->move);
        core->peeking = true;
    }
}

void ct_model_core_clock(model_core *core, const ct_chip_inputs *inputs, const model_peers *peers) {
    model_request request = {.change = CHANGE_NONE};
    const bool counting = core->perft.state != CHIP_COUNTING_OFF;
    const bool walking = core->walk.state != CHIP_WALKING_OFF, full = core->walk.filled == 4;
    const bool searching = core->search.state != CHIP_SEARCHING_OFF;
    const int op = core->control.state == CHIP_CONTROL_EXECUTE ? core->control.op : -1;

    ct_model_control_clock(core, inputs, &request);
    if (searching)
        ct_model_search_clock(core, inputs->stop, peers, &request);
    const bool sums_wanted = searching || op == CHIP_OP_KEY || op == CHIP_OP_ESTIMATE;
    const bool at_rest = request.change == CHANGE_NONE && !core->eval.stages &&
                         is_settled(&core->sums) && op != CHIP_OP_EVALUATE &&
                         (core->sums.kept || !sums_wanted);
    if (!at_rest && (core->has_eval || !core->config->no_search))
        clock_scores(core, &request, core->has_eval && op == CHIP_OP_EVALUATE,
                     sums_wanted && !core->config->no_search);
    if (counting)
        ct_model_perft_clock(core, inputs->stop, &request);
    if (walking)
        ct_model_walk_clock(core, inputs->stop, full, &request);
    clock_rules(core, &request);
    clock_board(core, &request);
}
