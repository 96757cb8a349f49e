#include "regress/stimulus.h"

#include "chess/movegen.h"
#include "chess/position.h"
#include "chiptest/evaluation.h"
#include "regress/rare.h"

enum { LONGEST_SCENE = 24, FEW_MEN = 5 };

static uint32_t below(ct_stimulus *s, uint32_t bound) {
    return ct_random_below(&s->random, bound);
}

static bool one_in(ct_stimulus *s, uint32_t odds) {
    return ct_random_one_in(&s->random, odds);
}

uint64_t ct_operand_mask(unsigned op) {
    static const uint64_t masks[CT_OPCODES] = {
        [CHIP_OP_NEXT] = (2U << CHIP_LIST_CAPTURES_ONLY) - 1,
        [CHIP_OP_LIST] = (2U << CHIP_LIST_CAPTURES_ONLY) - 1,
        [CHIP_OP_LEGAL] = UINT16_MAX,
        [CHIP_OP_MAKE] = UINT16_MAX,
        [CHIP_OP_UNMAKE] = (UINT64_C(1) << CT_UNDO_BITS) - 1,
        [CHIP_OP_PERFT] = CT_PERFT_DEPTH_MASK | 1U << CHIP_PERFT_NO_BULK,
        [CHIP_OP_SET_WEIGHT] = ((uint64_t)CT_WEIGHT_ADDRESSES << CHIP_WEIGHT_ADDRESS) - 1,
        [CHIP_OP_LOAD_KIND0] = UINT64_MAX,
        [CHIP_OP_LOAD_KIND1] = UINT64_MAX,
        [CHIP_OP_LOAD_KIND2] = UINT64_MAX,
        [CHIP_OP_LOAD_OURS] = UINT64_MAX,
        [CHIP_OP_LOAD_STATE] = (2U << CHIP_STATE_BLACK_TO_MOVE) - 1};
    return masks[op];
}

/* The scene's manner decides the timing, and junk fills the operand's unused bits. */
static ct_step *emit(ct_stimulus *s, unsigned op, uint64_t data) {
    ct_step step = {data & ct_operand_mask(op), .op = (uint8_t)op, .stall = s->stall};
    if (s->noisy)
        step.data |= ct_random_bits(&s->random) & ~ct_operand_mask(op);
    if (s->noisy && s->timed) {
        step.noise = (uint16_t)(1 + below(s, UINT16_MAX));
        step.idle = (uint8_t)(one_in(s, 4) ? below(s, 5) : 0);
        step.stop = (uint16_t)(one_in(s, 8) ? 1 + below(s, 4) : 0);
    }
    ct_script_add(s->script, step);
    return &s->script->steps[s->script->count - 1];
}

/* ---- Moves ---- */

static bool is_special(const ct_position *position, ct_move move) {
    return ct_move_promotion(move) || ct_is_castling(position, move) ||
           ct_is_en_passant(position, move);
}

/* A legal move, more often a rare one than chance would have it; CT_NO_MOVE if there is none. */
static ct_move legal_move(ct_stimulus *s) {
    ct_move_list list;
    ct_generate(&s->board.position, &list);
    if (!list.count)
        return CT_NO_MOVE;
    const unsigned first = below(s, list.count);
    if (one_in(s, 2))
        for (unsigned i = first, tried = 0; tried < list.count;
             tried++, i = i ? i - 1 : list.count - 1)
            if (is_special(&s->board.position, list.moves[i]))
                return list.moves[i];
    return list.moves[first];
}

/* A move that fails by little: a bit is off, or it ignores pins, checks and blockers. */
static ct_move doubtful_move(ct_stimulus *s) {
    const ct_position *position = &s->board.position;
    if (one_in(s, 8))
        return (ct_move)ct_random_bits(&s->random);
    if (one_in(s, 2)) {
        const ct_move legal = legal_move(s);
        return legal ^
               (ct_move)(one_in(s, 3) ? below(s, 16) << CHIP_MOVE_PROMOTION : 1U << below(s, 16));
    }
    int source = (int)below(s, 64), target = (int)below(s, 64);
    while (!(position->colours[position->side] >> source & 1))
        source = (source + 11) % 64;
    const int kind = ct_kind_at(position, source);
    const uint64_t targets = ct_piece_attacks(kind == CT_PAWN ? CT_KING : kind, source, 0) |
                             (kind == CT_KING ? position->castling : 0);
    while (!(targets >> target & 1))
        target = (target + 11) % 64;
    return ct_move_of(source, target, 0);
}

static ct_move any_move(ct_stimulus *s) {
    return one_in(s, 4) ? doubtful_move(s) : legal_move(s);
}

static void follow(ct_stimulus *s, ct_move move) {
    if (s->plies == CT_LONGEST_LINE)
        s->plies = 0;
    s->line[s->plies++] = (struct ct_line_entry){s->board, ct_word_board_undo(&s->board, move)};
    ct_word_board_play(&s->board, move);
}

/* ---- What a scene can do ---- */

static void ask(ct_stimulus *s) {
    static const uint8_t ops[] = {CHIP_OP_STATUS, CHIP_OP_STATUS, CHIP_OP_COUNT,
                                  CHIP_OP_COUNT,  CHIP_OP_READ,   CHIP_OP_INFO};
    emit(s, ops[below(s, sizeof ops)], 0);
}

/* After each reset, the evaluation unit keeps a command waiting for hundreds of cycles. */
static bool uses_weights(ct_stimulus *s) {
    return !s->resets || one_in(s, 8);
}

static void evaluate(ct_stimulus *s) {
    if (uses_weights(s))
        emit(s, CHIP_OP_EVALUATE, 0);
}

static void list(ct_stimulus *s) {
    const ct_move after = one_in(s, 2) ? CT_NO_MOVE : any_move(s);
    const uint64_t captures_only = (uint64_t)one_in(s, 4) << CHIP_LIST_CAPTURES_ONLY;
    emit(s, one_in(s, 2) ? CHIP_OP_LIST : CHIP_OP_NEXT, after | captures_only);
}

static void judge(ct_stimulus *s) {
    emit(s, CHIP_OP_LEGAL, one_in(s, 2) ? doubtful_move(s) : legal_move(s));
}

static void make(ct_stimulus *s) {
    const ct_move move = any_move(s);
    emit(s, CHIP_OP_MAKE, move);
    if (ct_is_legal(&s->board.position, move))
        follow(s, move);
}

static void pass(ct_stimulus *s) {
    emit(s, CHIP_OP_PASS, 0);
    if (!ct_in_check(&s->board.position))
        follow(s, CT_NO_MOVE);
}

static void unmake(ct_stimulus *s) {
    if (s->spoiled && one_in(s, 2)) {
        emit(s, CHIP_OP_UNMAKE, ct_random_bits(&s->random));
    } else if (s->plies) {
        s->board = s->line[--s->plies].board;
        emit(s, CHIP_OP_UNMAKE, s->line[s->plies].undo);
    }
}

/* Most walks are short and finish. The deep ones are stopped, anywhere in the tree. */
static void perft(ct_stimulus *s) {
    const bool bulk = !one_in(s, 3), deep = s->timed && one_in(s, 8);
    const bool sparse = !s->spoiled && ct_count_squares(ct_occupied(&s->board.position)) <= FEW_MEN;
    unsigned played = below(s, 2);
    if (one_in(s, sparse ? 8 : 128))
        played = sparse && s->timed && one_in(s, 16) ? 3 : 2;
    const unsigned depth = deep            ? below(s, CT_PERFT_DEPTH_MASK + 1)
                           : one_in(s, 16) ? 0
                                           : played + bulk;
    ct_step *step = emit(s, CHIP_OP_PERFT, depth | (unsigned)!bulk << CHIP_PERFT_NO_BULK);
    if (deep)
        step->stop = (uint16_t)(1 + below(s, one_in(s, 128) ? 8192 : one_in(s, 2) ? 300 : 30));
}

static void set_weight(ct_stimulus *s, uint64_t address, unsigned scale) {
    static const uint32_t extremes[] = {0x7fff7fff, 0x80008000, 0x7fff8000, 0xffffffff};
    const uint64_t bits = ct_random_bits(&s->random);
    const uint32_t pair = scale == 0   ? extremes[bits % 4]
                          : scale == 1 ? (uint32_t)bits
                                       : (uint32_t)(uint16_t)(int8_t)bits << CHIP_WEIGHT_ENDGAME |
                                             (uint16_t)(int8_t)(bits >> 8);
    emit(s, CHIP_OP_SET_WEIGHT, address << CHIP_WEIGHT_ADDRESS | pair);
}

static void weigh(ct_stimulus *s) {
    const uint32_t address =
        one_in(s, 2) ? CT_TERM_ADDRESS + below(s, CT_TERMS) : below(s, CT_WEIGHT_ADDRESSES);
    if (uses_weights(s))
        set_weight(s, address, below(s, 16));
}

static void meaningless(ct_stimulus *s) {
    unsigned op = below(s, CT_OPCODES);
    while (op <= CHIP_OP_EVALUATE || (op >= CHIP_OP_LOAD_KIND0 && op <= CHIP_OP_LOAD_STATE))
        op = below(s, CT_OPCODES);
    emit(s, op, 0);
}

/* One word again, as it is: the chip must scan anew, and find the same. */
static void reload(ct_stimulus *s) {
    const unsigned word = below(s, CHIP_READ_WORDS);
    emit(s, CHIP_OP_LOAD_KIND0 + word, s->board.words[word]);
}

static void act(ct_stimulus *s) {
    static void (*const actions[])(ct_stimulus *) = {
        ask,   ask,   ask,   ask,    list,        list,     list,    list,
        judge, judge, make,  make,   make,        unmake,   unmake,  unmake,
        pass,  perft, weigh, reload, meaningless, evaluate, evaluate};
    actions[below(s, sizeof actions / sizeof *actions)](s);
}

/* ---- Scenes ---- */

static void load_board(ct_stimulus *s) {
    ct_rare_board(&s->random, &s->board);
    ct_word_board loaded = s->board;
    s->plies = 0;
    s->spoiled = one_in(s, 6);
    if (s->spoiled)
        ct_spoil_words(&s->random, loaded.words);
    const unsigned first = below(s, CHIP_READ_WORDS), stride = 1 + below(s, CHIP_READ_WORDS - 1);
    for (unsigned i = 0; i < CHIP_READ_WORDS; i++) {
        const unsigned word = (first + i * stride) % CHIP_READ_WORDS;
        emit(s, CHIP_OP_LOAD_KIND0 + word, loaded.words[word]);
    }
}

static void interrupt_with_reset(ct_stimulus *s) {
    ct_step *step = &s->script->steps[s->script->count - 1];
    step->reset = (uint16_t)(1 + below(s, step->op == CHIP_OP_PERFT || one_in(s, 8) ? 40 : 5));
    ct_word_board_reset(&s->board);
    s->spoiled = false;
    s->plies = 0;
}

void ct_stimulus_extend(ct_stimulus *s) {
    s->noisy = one_in(s, 2);
    s->stall = (uint8_t)(s->timed && one_in(s, 3) ? 1 + below(s, one_in(s, 8) ? 14 : 8) : 0);
    if (!s->resets && one_in(s, s->script->count ? 400 : 2)) {
        const unsigned scale = below(s, 4);
        for (unsigned address = 0; address < CT_WEIGHTS; address++)
            set_weight(s, address, scale);
    }
    /* Otherwise the game goes on: after a reset, from the start. */
    if (s->spoiled || !one_in(s, 8))
        load_board(s);
    for (uint32_t actions = 1 + below(s, LONGEST_SCENE); actions; actions--)
        act(s);
    if (s->resets && s->script->count && one_in(s, 3))
        interrupt_with_reset(s);
}

void ct_stimulus_start(ct_stimulus *stimulus, uint64_t seed, bool timed, ct_script *script) {
    *stimulus = (ct_stimulus){{seed}, script, .timed = timed};
    ct_word_board_reset(&stimulus->board);
    stimulus->resets = timed && one_in(stimulus, 3);
    script->count = 0;
    script->power_up_seed = 1 + below(stimulus, INT32_MAX);
}
