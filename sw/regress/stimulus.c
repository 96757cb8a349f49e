#include "regress/stimulus.h"

#include "chess/movegen.h"
#include "chess/position.h"
#include "regress/deep_stimulus.h"
#include "regress/random_boards.h"
#include "regress/search_stimulus.h"

enum { LONGEST_SCENE = 24, FEW_MEN = 5, WEIGHT_ADDRESSES = 512, DEEP_ODDS = 80, HOLD_ODDS = 40 };

/* The commands that an action below aims at. Any other is given by give_unaimed(). */
static const bool has_action[CT_OPCODES] = {
    [CHIP_OP_INFO] = true,       [CHIP_OP_STATUS] = true,     [CHIP_OP_COUNT] = true,
    [CHIP_OP_NEXT] = true,       [CHIP_OP_LIST] = true,       [CHIP_OP_LEGAL] = true,
    [CHIP_OP_MAKE] = true,       [CHIP_OP_UNMAKE] = true,     [CHIP_OP_PASS] = true,
    [CHIP_OP_PERFT] = true,      [CHIP_OP_READ] = true,       [CHIP_OP_SET_WEIGHT] = true,
    [CHIP_OP_EVALUATE] = true,   [CHIP_OP_LOAD_KIND0] = true, [CHIP_OP_LOAD_KIND1] = true,
    [CHIP_OP_LOAD_KIND2] = true, [CHIP_OP_LOAD_OURS] = true,  [CHIP_OP_LOAD_STATE] = true,
    [CHIP_OP_KEY] = true,        [CHIP_OP_WALK] = true,       [CHIP_OP_SEARCH] = true,
    [CHIP_OP_ESTIMATE] = true,   [CHIP_OP_REMEMBER] = true,   [CHIP_OP_LIMIT] = true};

/* ---- Moves ---- */

static bool is_special(const ct_position *position, ct_move move) {
    return ct_move_promotion(move) || ct_is_castling(position, move) ||
           ct_is_en_passant(position, move);
}

/* A legal move, more often a rare one than chance would have it; CT_NO_MOVE if there is none. */
static ct_move legal_move(ct_stimulus *s) {
    if (!ct_position_equal(&s->listed, &s->board.position))
        ct_generate(&s->board.position, &s->moves);
    s->listed = s->board.position;
    const ct_move_list *list = &s->moves;
    if (!list->count)
        return CT_NO_MOVE;
    const unsigned first = ct_below(s, list->count);
    if (ct_one_in(s, 2))
        for (unsigned i = first, tried = 0; tried < list->count;
             tried++, i = i ? i - 1 : list->count - 1)
            if (is_special(&s->board.position, list->moves[i]))
                return list->moves[i];
    return list->moves[first];
}

/* A move that fails by little: a bit is off, or it ignores pins, checks and blockers. */
static ct_move doubtful_move(ct_stimulus *s) {
    const ct_position *position = &s->board.position;
    if (ct_one_in(s, 8))
        return (ct_move)ct_random_bits(&s->random);
    if (ct_one_in(s, 2)) {
        const ct_move legal = legal_move(s);
        return legal ^ (ct_move)(ct_one_in(s, 3) ? ct_below(s, 16) << CHIP_MOVE_PROMOTION
                                                 : 1U << ct_below(s, 16));
    }
    int source = (int)ct_below(s, 64), target = (int)ct_below(s, 64);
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
    return ct_one_in(s, 4) ? doubtful_move(s) : legal_move(s);
}

/* ---- What a scene can do ---- */

static void ask(ct_stimulus *s) {
    static const uint8_t ops[] = {CHIP_OP_STATUS, CHIP_OP_STATUS, CHIP_OP_COUNT,
                                  CHIP_OP_COUNT,  CHIP_OP_READ,   CHIP_OP_INFO};
    ct_emit(s, ops[ct_below(s, sizeof ops)], 0);
}

static void evaluate(ct_stimulus *s) {
    if (ct_uses_weights(s))
        ct_emit(s, CHIP_OP_EVALUATE, 0);
}

static void list(ct_stimulus *s) {
    const ct_move after = ct_one_in(s, 2) ? CT_NO_MOVE : any_move(s);
    const uint64_t captures_only = (uint64_t)ct_one_in(s, 4) << CHIP_LIST_CAPTURES_ONLY;
    ct_emit(s, ct_one_in(s, 2) ? CHIP_OP_LIST : CHIP_OP_NEXT, after | captures_only);
}

static void ask_legality(ct_stimulus *s) {
    ct_emit(s, CHIP_OP_LEGAL, ct_one_in(s, 2) ? doubtful_move(s) : legal_move(s));
}

static void make(ct_stimulus *s) {
    const ct_move move = any_move(s);
    ct_emit(s, CHIP_OP_MAKE, move);
    if (ct_is_legal(&s->board.position, move))
        ct_word_board_extend(&s->board, &s->line, move);
}

static void pass(ct_stimulus *s) {
    ct_emit(s, CHIP_OP_PASS, 0);
    if (!ct_in_check(&s->board.position))
        ct_word_board_extend(&s->board, &s->line, CT_NO_MOVE);
}

static void unmake(ct_stimulus *s) {
    if (s->spoiled && ct_one_in(s, 2)) {
        ct_emit(s, CHIP_OP_UNMAKE, ct_random_bits(&s->random));
    } else if (s->line.plies) {
        s->board = s->line.before[--s->line.plies];
        ct_emit(s, CHIP_OP_UNMAKE, s->line.undo[s->line.plies]);
    }
}

/* Most walks are short and finish. The deep ones are stopped, anywhere in the tree. */
static void perft(ct_stimulus *s) {
    const bool bulk = !ct_one_in(s, 3), deep = s->timed && ct_one_in(s, 8);
    const bool sparse = !s->spoiled && ct_count_squares(ct_occupied(&s->board.position)) <= FEW_MEN;
    unsigned played = ct_below(s, 2);
    if (ct_one_in(s, sparse ? 8 : 128))
        played = sparse && s->timed && ct_one_in(s, 16) ? 3 : 2;
    const unsigned depth = deep               ? ct_below(s, CT_DEPTH_MASK + 1)
                           : ct_one_in(s, 16) ? 0
                                              : played + bulk;
    ct_step *step = ct_emit(s, CHIP_OP_PERFT, depth | (unsigned)!bulk << CHIP_PERFT_NO_BULK);
    if (deep)
        step->stop = (uint16_t)(1 + ct_below(s, ct_one_in(s, 128) ? 8192
                                                : ct_one_in(s, 2) ? 300
                                                                  : 30));
}

typedef enum { EXTREME, ANY_SIZE, SMALL, LIKE_CHESS } weight_scale;

static int16_t random_weight(ct_stimulus *s, unsigned address, weight_scale scale) {
    static const int16_t extremes[] = {INT16_MAX, INT16_MIN, -1};
    static const int16_t material[WEIGHT_ADDRESSES / 64] = {100, 320, 320, 500, 950};
    const int16_t bits = (int16_t)ct_random_bits(&s->random);
    return (int16_t)(scale == EXTREME    ? extremes[ct_below(s, 3)]
                     : scale == ANY_SIZE ? bits
                     : scale == SMALL    ? bits / 256
                                         : material[address / 64] + bits / 1024);
}

static void set_weight(ct_stimulus *s, unsigned address, weight_scale scale) {
    const int16_t middlegame = random_weight(s, address, scale);
    const int16_t endgame = random_weight(s, address, scale);
    if (address < CT_WEIGHTS)
        s->weights.at[address] = (ct_weight){middlegame, endgame};
    ct_emit(s, CHIP_OP_SET_WEIGHT,
            (uint64_t)address << CHIP_WEIGHT_ADDRESS |
                (uint64_t)(uint16_t)endgame << CHIP_WEIGHT_ENDGAME | (uint16_t)middlegame);
}

static void set_one_weight(ct_stimulus *s) {
    const uint32_t address =
        ct_one_in(s, 2) ? CT_TERM_ADDRESS + ct_below(s, CT_TERMS) : ct_below(s, WEIGHT_ADDRESSES);
    if (ct_uses_weights(s))
        set_weight(s, address, ct_one_in(s, 8) ? (weight_scale)ct_below(s, SMALL) : SMALL);
}

static void set_every_weight(ct_stimulus *s) {
    const weight_scale scale =
        s->searches && !ct_one_in(s, 4) ? LIKE_CHESS : (weight_scale)ct_below(s, LIKE_CHESS + 1);
    for (unsigned address = 0; address < CT_WEIGHTS; address++)
        set_weight(s, address, scale);
    s->weighted = true;
}

static void meaningless(ct_stimulus *s) {
    unsigned op = ct_below(s, CT_OPCODES);
    while (ct_opcodes[op].name)
        op = ct_below(s, CT_OPCODES);
    ct_emit(s, op, 0);
}

/* One word again, as it is: the chip must scan anew, and find the same. */
static void reload(ct_stimulus *s) {
    const unsigned word = ct_below(s, CHIP_READ_WORDS);
    ct_emit(s, CHIP_OP_LOAD_KIND0 + word, s->board.words[word]);
}

/* Random operands, within what the command's definition says. */
static void give_unaimed(ct_stimulus *s, unsigned op) {
    const ct_opcode *opcode = &ct_opcodes[op];
    uint64_t data = ct_random_bits(&s->random);
    for (uint32_t thinnings = ct_below(s, 4); thinnings; thinnings--)
        data &= ct_random_bits(&s->random);
    if (opcode->takes_move)
        data = (data & ~(uint64_t)UINT16_MAX) | (ct_one_in(s, 8) ? CT_NO_MOVE : any_move(s));
    const bool quick = !s->timed || !ct_one_in(s, 4);
    ct_step *step = ct_emit(s, op, quick ? data & opcode->quick_bits : data);
    if (opcode->unbounded && s->timed && (!quick || ct_one_in(s, 2)))
        step->stop = (uint16_t)(1 + ct_below(s, 300));
    s->spoiled |= opcode->changes_board;
}

static void act(ct_stimulus *s) {
    static void (*const actions[])(ct_stimulus *) = {ask,
                                                     ask,
                                                     ask,
                                                     ask,
                                                     list,
                                                     list,
                                                     list,
                                                     list,
                                                     ask_legality,
                                                     ask_legality,
                                                     make,
                                                     make,
                                                     make,
                                                     unmake,
                                                     unmake,
                                                     unmake,
                                                     pass,
                                                     perft,
                                                     set_one_weight,
                                                     reload,
                                                     meaningless,
                                                     evaluate,
                                                     evaluate,
                                                     ct_give_search_command,
                                                     ct_give_search_command};
    const uint32_t aimed = sizeof actions / sizeof *actions;
    const uint32_t choice = ct_below(s, aimed + s->unaimed_count);
    if (choice < aimed)
        actions[choice](s);
    else
        give_unaimed(s, s->unaimed[choice - aimed]);
}

/* ---- Scenes ---- */

static void load_board(ct_stimulus *s, void (*make_up)(ct_random *, ct_word_board *)) {
    make_up(&s->random, &s->board);
    ct_word_board loaded = s->board;
    s->line.plies = 0;
    s->spoiled = ct_one_in(s, 6);
    if (s->spoiled)
        ct_spoil_words(&s->random, loaded.words);
    const unsigned first = ct_below(s, CHIP_READ_WORDS),
                   stride = 1 + ct_below(s, CHIP_READ_WORDS - 1);
    for (unsigned i = 0; i < CHIP_READ_WORDS; i++) {
        const unsigned word = (first + i * stride) % CHIP_READ_WORDS;
        ct_emit(s, CHIP_OP_LOAD_KIND0 + word, loaded.words[word]);
    }
}

static void interrupt_with_reset(ct_stimulus *s) {
    ct_step *step = &s->script->steps[s->script->count - 1];
    const uint32_t latest = step->op == CHIP_OP_SEARCH                          ? 150
                            : ct_opcodes[step->op].unbounded || ct_one_in(s, 8) ? 40
                                                                                : 5;
    step->reset = (uint16_t)(1 + ct_below(s, latest));
    ct_word_board_reset(&s->board);
    s->weights = (ct_weights){0};
    s->spoiled = s->weighted = s->hints_in_doubt = false;
    s->most_nodes = s->remembered = s->line.plies = 0;
    s->hinted = s->searches && ct_one_in(s, 3);
}

static void write_search_scene(ct_stimulus *s) {
    if (!s->weighted && !ct_one_in(s, 4))
        set_every_weight(s);
    if (ct_one_in(s, 24)) {
        load_board(s, ct_checking_board);
        ct_give_deepest_search(s);
        return;
    }
    /* Otherwise the game goes on, to positions that the table may hold. */
    if (s->spoiled || !ct_one_in(s, 4))
        load_board(s, ct_one_in(s, 2) ? ct_sparse_board : ct_random_board);
    else
        make(s);
    if (ct_one_in(s, 4))
        act(s);
    ct_give_searches(s);
}

static void write_mixed_scene(ct_stimulus *s) {
    if (!s->resets && ct_one_in(s, s->script->count ? 400 : 2))
        set_every_weight(s);
    /* Otherwise the game goes on: after a reset, from the start. */
    if (s->spoiled || !ct_one_in(s, 8))
        load_board(s, ct_random_board);
    for (uint32_t actions = 1 + ct_below(s, LONGEST_SCENE); actions; actions--)
        act(s);
}

/* One response waits very long. Each doubling of the length is half as likely, so all lengths get
 * the same small share of the cycles. */
static void hold_a_response(ct_stimulus *s, size_t first_step) {
    enum { SHORTEST = 16, LONGEST = 8192 };
    uint32_t cycles = SHORTEST;
    while (cycles < LONGEST && ct_one_in(s, 2))
        cycles *= 2;
    const size_t place = first_step + ct_below(s, (uint32_t)(s->script->count - first_step));
    s->script->steps[place].hold = cycles + ct_below(s, cycles);
}

static void write_deep_scene(ct_stimulus *s) {
    load_board(s, ct_one_in(s, 4) ? ct_sparse_board : ct_narrow_board);
    if (!s->spoiled)
        ct_give_deep_walk(s);
}

void ct_stimulus_extend(ct_stimulus *s) {
    s->noisy = ct_one_in(s, 2);
    s->stall =
        (uint8_t)(s->timed && ct_one_in(s, 3) ? 1 + ct_below(s, ct_one_in(s, 8) ? 14 : 8) : 0);
    const size_t first_step = s->script->count;
    if (s->timed && ct_one_in(s, DEEP_ODDS))
        write_deep_scene(s);
    else if (s->searches && !ct_one_in(s, 8))
        write_search_scene(s);
    else
        write_mixed_scene(s);
    if (s->timed && s->script->count > first_step && ct_one_in(s, HOLD_ODDS))
        hold_a_response(s, first_step);
    if (s->resets && s->script->count && ct_one_in(s, s->searches ? 6 : 3))
        interrupt_with_reset(s);
}

void ct_stimulus_start(ct_stimulus *stimulus, uint64_t seed, bool timed, ct_script *script) {
    *stimulus = (ct_stimulus){{seed}, script, .timed = timed};
    for (unsigned op = 0; op < CT_OPCODES; op++)
        if (ct_opcodes[op].name && !has_action[op])
            stimulus->unaimed[stimulus->unaimed_count++] = (uint8_t)op;
    ct_word_board_reset(&stimulus->board);
    stimulus->resets = timed && ct_one_in(stimulus, 3);
    stimulus->searches = ct_one_in(stimulus, 3);
    stimulus->hinted = stimulus->searches && !ct_one_in(stimulus, 4);
    script->count = 0;
    script->power_up_seed = 1 + ct_below(stimulus, INT32_MAX);
}
