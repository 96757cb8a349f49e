/* The model's side of rtl/sim/chiptest_probed.v. */
#include "csim/model/core.h"

static uint64_t packed(bool flag, unsigned kind, unsigned square) {
    return (uint64_t)flag << 9 | kind << 6 | square;
}

static void probe_rules(const model_rules *rules, uint64_t *probes) {
    /* What SCAN finds matters in REACH alone. */
    static const model_threats none;
    const model_threats *threats = rules->phase == CHIP_PHASE_REACH ? &rules->threats : &none;
    probes[CHIP_VALUE_PHASE] = rules->phase;
    probes[CHIP_VALUE_STATUS] = status_word(rules);
    probes[CHIP_PLANE_DANGER] = threats->danger;
    probes[CHIP_PLANE_EVASIONS] = more_than_one(threats->checkers) ? 0 : threats->evasions;
    probes[CHIP_PLANE_HELD_FILE] = threats->held.along[AXIS_FILE];
    probes[CHIP_PLANE_HELD_RANK] = threats->held.along[AXIS_RANK];
    probes[CHIP_PLANE_HELD_DIAG] = threats->held.along[AXIS_DIAG];
    probes[CHIP_PLANE_HELD_ANTI] = threats->held.along[AXIS_ANTI];
    probes[CHIP_PLANE_MAN_TARGETS] = rules->targets.of_men;
    probes[CHIP_PLANE_KING_TARGETS] = rules->targets.of_king;
    probes[CHIP_PLANE_EN_PASSANT] = rules->targets.en_passant;
    probes[CHIP_VALUE_COUNTED] = is_counted(rules);
    probes[CHIP_VALUE_COUNT] = rules->count;
}

static bool order_is_active(const model_core *core) {
    if (core->perft.state != CHIP_COUNTING_OFF)
        return ct_model_perft_steps(core);
    return core->rules.phase == CHIP_PHASE_READY &&
           (core->control.state == CHIP_CONTROL_PROBE ||
            core->control.state == CHIP_CONTROL_STREAM ||
            (core->search.state == CHIP_SEARCHING_OPEN && !core->search.leaf) ||
            core->search.state == CHIP_SEARCHING_MOVE ||
            (core->walk.state == CHIP_WALKING_MOVE && core->walk.filled < 4));
}

static void probe_order(const model_core *core, uint64_t *probes) {
    const model_order *order = &core->order;
    model_victim_mask victims = {0};
    plane aggressors = 0;
    model_pick mvv = {0}, lva = {0};
    if (order_is_active(core)) {
        victims = ct_model_victim_mask(order, &core->board);
        mvv = ct_model_find_mvv(&core->board, &core->rules.targets, victims);
        aggressors = ct_model_aggressor_mask(order, &core->board);
        lva = ct_model_find_lva(&core->board, order->served.sources, aggressors);
    }

    probes[CHIP_PLANE_VICTIM_MASK] =
        victims.targets & (core->rules.targets.of_men | core->rules.targets.of_king);
    probes[CHIP_PLANE_VICTIM_MASK_AS_PAWN] = victims.as_pawn;
    probes[CHIP_VALUE_FIND_MVV] = packed(mvv.found, mvv.kind, mvv.square);
    probes[CHIP_VALUE_VICTIM] =
        packed(order->victim.found, order->victim.kind, order->victim.square);
    probes[CHIP_VALUE_SERVED] =
        packed(order->served.special, order->served.kind, order->served.square);
    probes[CHIP_PLANE_SOURCES] = order->served.sources;
    probes[CHIP_PLANE_AGGRESSOR_MASK] = aggressors & order->served.sources;
    probes[CHIP_VALUE_FIND_LVA] = packed(lva.found, lva.kind, lva.square);
    probes[CHIP_VALUE_LAST_MOVE] = undo_word(&order->last, 0);
}

static void probe_scores(const model_core *core, uint64_t *probes) {
    const model_eval *eval = &core->eval;
    const model_sums *sums = &core->sums;
    probes[CHIP_VALUE_EVAL] = sums->cleared << 13 | (unsigned)(sums->swept << 7 | sums->kept << 6 |
                                                               eval->pawns_changed << 5 |
                                                               eval->scored << 4 | eval->stages);
    probes[CHIP_VALUE_EVAL_MEN] = (uint64_t)bit_field(sums->men.material, 0, 9) << 36 |
                                  (uint64_t)bit_field(sums->men.endgame, 0, 18) << 18 |
                                  bit_field(sums->men.middlegame, 0, 18);
    probes[CHIP_VALUE_SCORE] = eval->scored ? (uint16_t)eval->score : 0;
    probes[CHIP_VALUE_MEN_KEY] = core->config->no_search ? 0 : sums->men.key;
}

static void probe_search(const model_search *search, uint64_t *probes) {
    const model_node *node = &search->node;
    probes[CHIP_VALUE_SEARCH] = probes[CHIP_VALUE_WINDOW] = probes[CHIP_VALUE_SEARCH_MOVES] = 0;
    if (search->state == CHIP_SEARCHING_OFF)
        return;
    probes[CHIP_VALUE_SEARCH] =
        (uint64_t)(search->remembered << 12 | search->turn << 8 | search->out_of_stack << 7 |
                   search->gave_up << 6 | search->halted << 5 | node->shared << 4 | search->state);
    probes[CHIP_VALUE_WINDOW] = (uint64_t)(node->clock << 5 | node->depth) << 32 |
                                (uint64_t)(uint16_t)node->beta << 16 | (uint16_t)node->alpha;
    if (search->state == CHIP_SEARCHING_MOVE)
        probes[CHIP_VALUE_SEARCH_MOVES] =
            (uint64_t)(search->again << 10 | search->drained << 9 | search->holding << 8 |
                       node->raised << 7 | node->tried << 6 | node->least_victim << 3 | node->stage)
                << 45 |
            (uint64_t)node->best << 30 | (uint64_t)node->killer << 15 | node->hint;
}

void ct_model_probe(const model_core *core, uint64_t *probes) {
    probes[CHIP_PLANE_KIND0] = core->board.kind_bits[0];
    probes[CHIP_PLANE_KIND1] = core->board.kind_bits[1];
    probes[CHIP_PLANE_KIND2] = core->board.kind_bits[2];
    probes[CHIP_PLANE_OURS] = core->board.ours_register;
    probes[CHIP_VALUE_STATE] = core->board.state;
    probe_rules(&core->rules, probes);
    probe_order(core, probes);
    probe_scores(core, probes);
    probe_search(&core->search, probes);

    const model_perft *perft = &core->perft;
    const model_walk *walk = &core->walk;
    probes[CHIP_VALUE_CONTROL] = (uint64_t)(core->control.word << 3 | core->control.state);
    probes[CHIP_VALUE_OP] = core->control.op;
    probes[CHIP_VALUE_DATA] = core->control.data;
    probes[CHIP_VALUE_PERFT] =
        (uint64_t)(perft->turn << 8 | perft->leaves << 6 | perft->stopped << 5 |
                   perft->drained << 4 | perft->holding << 3 | perft->state);
    probes[CHIP_VALUE_WALK] =
        walk->state == CHIP_WALKING_OFF
            ? 0
            : (uint64_t)(walk->filled << 8 | walk->stopped << 7 | walk->final << 6 |
                         walk->barren << 5 | walk->drained << 4 | walk->holding << 3 | walk->state);
    probes[CHIP_VALUE_PLY] = core->ply;
}
