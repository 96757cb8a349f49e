/* What the parts of the stimulus share: the scene that they write, and how to add to it. */
#ifndef CT_REGRESS_SCENE_H
#define CT_REGRESS_SCENE_H

#include "base/random.h"
#include "chiptest/evaluation.h"
#include "regress/word_board.h"

typedef struct {
    ct_random random;
    ct_script *script;
    bool timed;    /* false for a link, which has no stalls, resets or `stop_i` */
    bool resets;   /* most scripts have none, so that their weights last */
    bool searches; /* most scripts search little, since clearing the table takes so long */
    unsigned unaimed_count;
    uint8_t unaimed[CT_OPCODES]; /* the commands that get only what their definitions describe */

    /* What the chip has been given since its last reset */
    ct_weights weights;
    bool weighted, hinted, hints_in_doubt;
    unsigned remembered, age;
    uint64_t most_nodes;

    /* The scene: a board and a few dozen commands */
    bool noisy;
    uint8_t stall;
    ct_word_board board; /* if the chip's is spoiled, what it was before */
    bool spoiled;
    ct_played_line line;
    ct_position listed; /* whose moves these are */
    ct_move_list moves;
} ct_stimulus;

static inline uint32_t ct_below(ct_stimulus *s, uint32_t bound) {
    return ct_random_below(&s->random, bound);
}

static inline bool ct_one_in(ct_stimulus *s, uint32_t odds) {
    return ct_random_one_in(&s->random, odds);
}

/* The scene's manner decides the timing, and junk fills the operand's unused bits. */
static inline ct_step *ct_emit(ct_stimulus *s, unsigned op, uint64_t data) {
    ct_step step = {data & ct_opcodes[op].operand_bits, .op = (uint8_t)op, .stall = s->stall};
    if (s->noisy)
        step.data |= ct_random_bits(&s->random) & ~ct_opcodes[op].operand_bits;
    if (s->noisy && s->timed) {
        step.noise = (uint16_t)(1 + ct_below(s, UINT16_MAX));
        step.idle = (uint8_t)(ct_one_in(s, 4) ? ct_below(s, 5) : 0);
        step.stop = (uint16_t)(ct_one_in(s, 8) ? 1 + ct_below(s, 4) : 0);
    }
    ct_script_add(s->script, step);
    return &s->script->steps[s->script->count - 1];
}

/* After each reset, a command that needs the weights waits for hundreds of cycles. */
static inline bool ct_uses_weights(ct_stimulus *s) {
    return !s->resets || s->searches || ct_one_in(s, 8);
}

#endif
