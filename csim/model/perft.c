/* Perft: a walk of the tree with one undo word a ply.
 *
 * Above the last ply, the walk takes a move back and resumes the order from that move. The last
 * ply's moves are only peeked at: the rules count a copy of the board while the order steps on, so
 * a child takes two cycles. The root's moves are always made. */
#include "csim/model/core.h"

static unsigned depth(const model_core *core) {
    return bit_field(core->control.data, CHIP_PERFT_DEPTH, 5);
}

/* With bulk counting the adder stands in for the last ply. */
static bool counts_in_bulk(const model_core *core) {
    return depth(core) > 0 && !bit_field(core->control.data, CHIP_PERFT_NO_BULK, 1);
}

static unsigned plies_to_play(const model_core *core) {
    return depth(core) - counts_in_bulk(core);
}

void ct_model_perft_start(model_core *core) {
    core->nodes = 0;
    core->perft =
        (model_perft){.state = plies_to_play(core) ? CHIP_COUNTING_ENTER : CHIP_COUNTING_SHALLOW};
}

/* All cores play the root's moves, and take the replies in turn. */
static bool is_my_move(model_core *core) {
    model_perft *perft = &core->perft;
    if (core->ply != 1)
        return true;
    const bool mine = perft->turn == core->index;
    perft->turn = (uint8_t)((perft->turn + 1U) % core->config->cores);
    return mine;
}

bool ct_model_perft_steps(const model_core *core) {
    if (core->perft.state == CHIP_COUNTING_LEAF)
        return core->rules.phase == CHIP_PHASE_REACH && core->peeking;
    return core->perft.state == CHIP_COUNTING_MOVE && core->rules.phase == CHIP_PHASE_READY;
}

/* Plays the move in hand, while the order already finds the one after it. */
static void advance(model_core *core, model_request *request) {
    model_perft *perft = &core->perft;
    if (perft->stopped || (perft->drained && !perft->holding)) {
        perft->state = core->ply ? CHIP_COUNTING_RETURN : CHIP_COUNTING_SETTLE;
        /* The root is scanned again, since its leaves may have been the last ones seen. */
        request->rescan = !core->ply;
    } else if (perft->holding && is_my_move(core)) {
        const bool leaf = core->ply + 1U == plies_to_play(core);
        request->change = leaf && core->ply ? CHANGE_PEEK : CHANGE_MAKE;
        request->move = core->order.last;
        request->stacked = request->rescan = true;
        perft->state = leaf ? CHIP_COUNTING_LEAF : CHIP_COUNTING_ENTER;
    }
    const model_step step = ct_model_order_step(&core->order, core->geometry, &core->board,
                                                &core->rules.targets, CHIP_KIND_NONE);
    perft->holding = step.found;
    perft->drained = step.final;
}

static void start_order(model_core *core, uint64_t undo) {
    ct_model_order_start(&core->order, &core->board, bit_field(undo, 0, 16));
    core->perft.holding = core->perft.drained = false;
    core->perft.state = CHIP_COUNTING_MOVE;
}

void ct_model_perft_clock(model_core *core, bool stop, model_request *request) {
    model_perft *perft = &core->perft;
    if (perft->leaves & 2)
        core->nodes += counts_in_bulk(core) ? core->rules.count : 1;
    perft->leaves = perft->leaves << 1 & 2;

    switch (perft->state) {
    case CHIP_COUNTING_ENTER:
        start_order(core, 0);
        break;
    case CHIP_COUNTING_MOVE:
        if (core->rules.phase == CHIP_PHASE_READY)
            advance(core, request);
        break;
    case CHIP_COUNTING_LEAF:
        if (core->rules.phase == CHIP_PHASE_REACH) {
            request->count_only = request->stacked = true;
            perft->leaves |= core->index == 0 || plies_to_play(core) > 1;
            perft->state = CHIP_COUNTING_MOVE;
            if (core->peeking)
                advance(core, request);
            else
                request->change = CHANGE_UNMAKE;
        }
        break;
    case CHIP_COUNTING_RETURN:
        *request = (model_request){CHANGE_UNMAKE, .stacked = true, .rescan = true};
        perft->state = CHIP_COUNTING_RESUME;
        break;
    case CHIP_COUNTING_RESUME:
        start_order(core, core->stack[core->ply]);
        break;
    case CHIP_COUNTING_SHALLOW: /* the root is the only leaf */
        if (is_counted(&core->rules)) {
            perft->leaves |= core->index == 0;
            perft->state = CHIP_COUNTING_SETTLE;
        }
        break;
    default: /* the last leaf leaves the adder */
        if (!perft->leaves)
            perft->state = CHIP_COUNTING_OFF;
    }
    perft->stopped |= stop;
}
