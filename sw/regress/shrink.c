#include "regress/shrink.h"

#include "base/error.h"
#include "chess/movegen.h"
#include "chess/position.h"
#include "csim/pins.h"

#include <string.h>

/* A board's trials are slow, so it gets fewer. */
enum { MOST_TRIALS = 20000, MOST_TRIALS_ON_A_BOARD = 1000, FEW_MEN = 6 };

typedef struct {
    ct_testbench *bench;
    ct_symptom symptom;
    ct_script *best, *candidate;
    unsigned trials_left, improvements;
    ct_status status;
    ct_error *error;
} shrinker;

static ct_finding try_on(shrinker *s, ct_side sides, ct_outcome *outcome) {
    s->status = ct_testbench_try(s->bench, sides, s->candidate, outcome, s->error);
    if (s->status == CT_OK)
        return outcome->finding;
    s->trials_left = 0;
    return CT_PASSED;
}

/* Keeps the candidate, less what follows the failure, if it still shows the symptom. */
static bool keep(shrinker *s) {
    ct_outcome alone = {.steps = 0}, together;
    if (!s->trials_left || (s->bench->linked && ct_script_needs_pins(s->candidate)))
        return false;
    s->trials_left--;
    if ((s->symptom.culprit && !try_on(s, s->symptom.culprit, &alone)) ||
        try_on(s, CT_SIDE_BOTH, &together) != s->symptom.finding)
        return false;
    const size_t begun = alone.steps > together.steps ? alone.steps : together.steps;
    if (s->candidate->count > begun)
        s->candidate->count = begun + 1;
    ct_script_copy(s->best, s->candidate);
    s->improvements++;
    return true;
}

static ct_script *draft(shrinker *s) {
    ct_script_copy(s->candidate, s->best);
    return s->candidate;
}

static size_t board_steps(const ct_script *script) {
    return ct_script_loads_board(script) ? CHIP_READ_WORDS : 0;
}

/* ---- Fewer commands ---- */

/* The model need not be right: a wrong board only makes a candidate that is turned down. */
static bool board_after(shrinker *s, size_t steps, uint64_t words[CHIP_READ_WORDS]) {
    ct_chip *model;
    if (ct_chip_open_model(&s->bench->rtl.config, &model, NULL) != CT_OK)
        return false;
    ct_outcome outcome;
    draft(s)->count = steps;
    ct_play_on_pins(model, &(ct_playback){s->candidate, .most_cycles = UINT64_MAX}, &outcome);
    memcpy(words, model->probe(model) + CHIP_PLANE_KIND0, CHIP_READ_WORDS * sizeof *words);
    ct_chip_close(model);
    return true;
}

/* Loads the board that the first `steps` lead to, in place of them. */
static bool load_instead_of(shrinker *s, size_t steps, bool with_settings) {
    uint64_t words[CHIP_READ_WORDS];
    if (!board_after(s, steps, words))
        return false;
    s->candidate->count = 0;
    ct_script_add_board(s->candidate, words);
    for (size_t i = 0; i < s->best->count; i++) {
        const ct_step *step = &s->best->steps[i];
        if (i >= steps)
            ct_script_add(s->candidate, *step);
        else if (with_settings &&
                 (ct_opcodes[step->op].changes_setting || step->op == CHIP_OP_REMEMBER))
            ct_script_add(s->candidate, (ct_step){step->data, .op = step->op});
    }
    return (s->candidate->count < s->best->count || !board_steps(s->best)) && keep(s);
}

static void skip_ahead(shrinker *s) {
    for (size_t kept = 0; kept + board_steps(s->best) <= s->best->count; kept += 1 + kept / 8)
        if (load_instead_of(s, s->best->count - kept, false) ||
            load_instead_of(s, s->best->count - kept, true))
            return;
}

static bool drop_steps(shrinker *s, size_t first, size_t count) {
    ct_script *script = draft(s);
    script->count -= count;
    memmove(script->steps + first, script->steps + first + count,
            (script->count - first) * sizeof(ct_step));
    return keep(s);
}

static void drop_commands(shrinker *s) {
    for (size_t run = s->best->count / 2 + 1; run; run = run > 4 ? run / 2 : run - 1)
        for (size_t first = board_steps(s->best); first + run <= s->best->count;)
            if (!drop_steps(s, first, run))
                first += run > 4 ? run : 1;
}

/* The history may have no gap, so its oldest keys can go only if all the rest move up. */
static bool drop_history(shrinker *s, uint64_t keys) {
    ct_script *script = draft(s);
    script->count = 0;
    for (size_t i = 0; i < s->best->count; i++) {
        ct_step step = s->best->steps[i];
        const unsigned at = step.op == CHIP_OP_SEARCH ? CHIP_SEARCH_PLACE : CHIP_REMEMBER_PLACE;
        const uint64_t place = step.data >> at & UINT8_MAX;
        if (step.op == CHIP_OP_SEARCH || step.op == CHIP_OP_REMEMBER)
            step.data -= (place < keys ? place : keys) << at;
        if (step.op != CHIP_OP_REMEMBER || place >= keys)
            ct_script_add(script, step);
    }
    return script->count < s->best->count && keep(s);
}

/* ---- Plainer commands ---- */

/* 0 if it has none. */
static uint64_t one_ply_of(const ct_step *step) {
    const unsigned at = step->op == CHIP_OP_SEARCH ? CHIP_SEARCH_DEPTH : 0;
    const bool deep = step->op == CHIP_OP_PERFT || step->op == CHIP_OP_WALK || at;
    return (uint64_t)(deep && step->data >> at & CT_DEPTH_MASK) << at;
}

static bool same_step(const ct_step *a, const ct_step *b) {
    return a->data == b->data && a->op == b->op && a->idle == b->idle && a->stall == b->stall &&
           a->stop == b->stop && a->reset == b->reset && a->noise == b->noise && a->hold == b->hold;
}

static ct_step simplified(ct_step step, int way) {
    static const uint8_t search_fields[][2] = {{CHIP_SEARCH_HINTS, 1},  {CHIP_SEARCH_PRUNES, 1},
                                               {CHIP_SEARCH_FORGET, 4}, {CHIP_SEARCH_DROP, 3},
                                               {CHIP_SEARCH_CLOCK, 7},  {CHIP_SEARCH_PLACE, 8}};
    const bool lists = step.op == CHIP_OP_LIST || step.op == CHIP_OP_NEXT;
    switch (way) {
    case 0:
        return (ct_step){step.data, .op = step.op};
    case 1:
        step.data &= ct_opcodes[step.op].operand_bits;
        break;
    case 2:
        step.idle = 0;
        step.noise = 0;
        break;
    case 3:
        step.stall = 0;
        step.hold -= step.hold / 8;
        break;
    case 4: /* a whole list depends least on the other men */
        return lists || one_ply_of(&step) ? (ct_step){.op = CHIP_OP_LIST} : step;
    case 5:
        step.data -= one_ply_of(&step);
        break;
    default:
        if (step.op == CHIP_OP_SEARCH)
            step.data &=
                ~(((UINT64_C(1) << search_fields[way - 6][1]) - 1) << search_fields[way - 6][0]);
    }
    return step;
}

static void simplify_commands(shrinker *s) {
    enum { WAYS = 12 };
    for (size_t i = 0; i < s->best->count; i++)
        for (int way = 0; way < WAYS && i < s->best->count; way++) {
            const ct_step plainer = simplified(s->best->steps[i], way);
            if (same_step(&plainer, &s->best->steps[i]))
                continue;
            draft(s)->steps[i] = plainer;
            keep(s);
        }
}

/* ---- A smaller board ---- */

static void put_board(ct_script *script, const uint64_t words[CHIP_READ_WORDS]) {
    for (int i = 0; i < CHIP_READ_WORDS; i++)
        script->steps[i].data = words[i];
}

/* Follows the first command with a depth one ply towards the position that matters. */
static bool descend(shrinker *s) {
    size_t deep = CHIP_READ_WORDS;
    while (deep < s->best->count && !one_ply_of(&s->best->steps[deep]))
        deep++;
    ct_word_board board;
    ct_word_board_of_script(&board, s->best);
    if (deep == s->best->count || !board.sound)
        return false;
    ct_move_list list;
    ct_generate(&board.position, &list);
    for (unsigned i = 0; i < list.count; i++) {
        ct_word_board child = board;
        ct_word_board_play(&child, list.moves[i]);
        put_board(draft(s), child.words);
        s->candidate->steps[deep].data -= one_ply_of(&s->best->steps[deep]);
        if (keep(s))
            return true;
    }
    return false;
}

static uint64_t occupied(const shrinker *s) {
    const ct_step *steps = s->best->steps;
    return board_steps(s->best) ? steps[0].data | steps[1].data | steps[2].data : 0;
}

static bool clear_bits(shrinker *s, uint64_t squares, uint64_t state) {
    ct_script *script = draft(s);
    if (!board_steps(script) || !(((occupied(s) | script->steps[CT_WORD_OURS].data) & squares) ||
                                  (script->steps[CT_WORD_STATE].data & state)))
        return false;
    for (int i = 0; i <= CT_WORD_OURS; i++)
        script->steps[i].data &= ~squares;
    script->steps[CT_WORD_STATE].data &= ~state;
    return keep(s);
}

static void remove_men(shrinker *s) {
    for (int place = 0; place < CHIP_STATE_BLACK_TO_MOVE; place += 4)
        clear_bits(s, 0, UINT64_C(15) << place);
    clear_bits(s, ~occupied(s), 0);
    for (uint64_t men = occupied(s); men;)
        clear_bits(s, ct_bit(ct_pop_square(&men)), 0);
}

/* Some men can only go together: a shield, and the man that it holds off. */
static void remove_pairs(shrinker *s) {
    for (uint64_t men = occupied(s); men && ct_count_squares(occupied(s)) > FEW_MEN;) {
        const uint64_t first = ct_bit(ct_pop_square(&men));
        for (uint64_t others = men; others;)
            if (clear_bits(s, first | ct_bit(ct_pop_square(&others)), 0))
                return;
    }
}

ct_status ct_shrink(ct_testbench *bench, ct_symptom symptom, ct_script *script,
                    ct_script *candidate, ct_error *error) {
    shrinker state = {bench,
                      symptom,
                      script,
                      candidate,
                      .error = error,
                      .trials_left = bench->device ? MOST_TRIALS_ON_A_BOARD : MOST_TRIALS},
             *s = &state;
    do {
        s->improvements = 0;
        skip_ahead(s);
        drop_commands(s);
        for (uint64_t keys = CHIP_HISTORY_PLACES; keys; keys /= 2)
            drop_history(s, keys);
        simplify_commands(s);
        while (board_steps(script) && descend(s)) {
        }
        remove_men(s);
        if (!s->improvements)
            remove_pairs(s);
    } while (s->improvements);
    return s->status;
}
