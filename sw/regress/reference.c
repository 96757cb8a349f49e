#include "regress/reference.h"

#include "chess/movegen.h"
#include "chess/position.h"
#include "count/count.h"
#include "eval/lean.h"
#include "regress/coverage_sampling.h"

#include <string.h>

enum { ALL_WORDS = (1 << CHIP_READ_WORDS) - 1 };

static ct_response answer(uint64_t data) {
    return (ct_response){CHIP_RSP_OK, true, data};
}

static ct_response refusal(uint8_t code) {
    return (ct_response){code, true, 0};
}

/* ---- Following the board ---- */

static void board_changed(ct_reference *r, bool decoded) {
    r->decoded = decoded;
    r->listed = r->sampled = false;
}

static void lose_track(ct_reference *r) {
    r->known_words = r->line.plies = 0;
}

static bool knows_position(ct_reference *r) {
    if (r->known_words != ALL_WORDS)
        return false;
    if (!r->decoded) {
        ct_word_board_decode(&r->board);
        if (!r->board.sound)
            ct_sample_nonsense(r->coverage, r->board.words);
        r->decoded = true;
    }
    return r->board.sound && !(r->config.no_chess960 && ct_needs_chess960(&r->board.position));
}

static const ct_move_list *legal_moves(ct_reference *r) {
    if (!r->listed)
        ct_legal_moves(&r->board.position, &r->moves);
    r->listed = true;
    return &r->moves;
}

static void sample_board_once(ct_reference *r) {
    if (!r->sampled && r->coverage)
        ct_sample_board(r->coverage, &r->board, legal_moves(r));
    r->sampled = true;
}

static ct_response play(ct_reference *r, ct_move move) {
    if (move != CT_NO_MOVE)
        ct_sample_played(r->coverage, &r->board.position, move, false);
    board_changed(r, true);
    return answer(ct_word_board_extend(&r->board, &r->line, move));
}

/* ---- What each command should answer ---- */

static ct_response load(ct_reference *r, const ct_exchange *x) {
    const unsigned word = x->command.op - CHIP_OP_LOAD_KIND0;
    if (!(r->known_words >> word & 1) || r->board.words[word] != ct_operand(x)) {
        r->board.words[word] = ct_operand(x);
        r->known_words |= 1U << word;
        r->line.plies = 0;
        board_changed(r, false);
    }
    return answer(0);
}

static ct_response legal(ct_reference *r, const ct_exchange *x) {
    const ct_move move = (ct_move)ct_operand(x);
    if (!ct_is_legal(&r->board.position, move))
        return refusal(CHIP_RSP_ILLEGAL);
    return x->command.op == CHIP_OP_MAKE ? play(r, move)
                                         : answer(ct_word_board_undo(&r->board, move));
}

static ct_response pass(ct_reference *r, const ct_exchange *x) {
    (void)x;
    return ct_in_check(&r->board.position) ? refusal(CHIP_RSP_ILLEGAL) : play(r, CT_NO_MOVE);
}

static ct_response unmake(ct_reference *r, const ct_exchange *x) {
    const uint64_t undo = ct_operand(x);
    if (r->line.plies && r->line.undo[r->line.plies - 1] == undo) {
        r->board = r->line.before[--r->line.plies];
        board_changed(r, true);
        if ((ct_move)undo != CT_NO_MOVE)
            ct_sample_played(r->coverage, &r->board.position, (ct_move)undo, true);
    } else {
        ct_cover(r->coverage, CT_COVER_NONSENSE, CT_ODD_UNDO_WORD, 0, 0);
        lose_track(r);
    }
    return answer(0);
}

static ct_response info(ct_reference *r, const ct_exchange *x) {
    (void)x;
    const ct_chip_config *config = &r->config;
    return answer((unsigned)!config->no_count << CHIP_INFO_COUNT |
                  (unsigned)!config->no_perft << CHIP_INFO_PERFT |
                  (unsigned)!config->no_chess960 << CHIP_INFO_CHESS960 |
                  (unsigned)!config->no_eval << CHIP_INFO_EVAL |
                  (unsigned)!config->no_search << CHIP_INFO_SEARCH |
                  config->cores << CHIP_INFO_CORES |
                  (unsigned)CHIP_INTERFACE_VERSION << CHIP_INFO_VERSION);
}

static ct_response status(ct_reference *r, const ct_exchange *x) {
    (void)x;
    const bool check = ct_in_check(&r->board.position), stuck = !legal_moves(r)->count;
    return answer(
        (unsigned)check << CHIP_STATUS_CHECK | (unsigned)(stuck && check) << CHIP_STATUS_MATE |
        (unsigned)(stuck && !check) << CHIP_STATUS_STALEMATE |
        (unsigned)(r->board.position.en_passant != CT_NO_SQUARE) << CHIP_STATUS_EN_PASSANT);
}

static ct_response count(ct_reference *r, const ct_exchange *x) {
    (void)x;
    sample_board_once(r);
    return answer(legal_moves(r)->count);
}

static ct_response read_word(ct_reference *r, const ct_exchange *x) {
    uint64_t word = r->board.words[x->index];
    if (x->index == CT_WORD_STATE && r->board.position.en_passant == CT_NO_SQUARE)
        word &= ~CT_EN_PASSANT_RIGHT;
    return (ct_response){CHIP_RSP_OK, x->index == CT_WORD_STATE, word};
}

static unsigned place_in(const ct_move_list *list, uint64_t move) {
    unsigned place = 0;
    while (place < list->count && list->moves[place] != move)
        place++;
    return place;
}

/* After an illegal move, the list may start anywhere, and must be right from there on. */
static void start_list(ct_reference *r, const ct_command *command, const ct_response *first) {
    const ct_move_list *list = legal_moves(r);
    const ct_move after = (ct_move)command->data;
    r->next_move = after == CT_NO_MOVE ? 0 : place_in(list, after) + 1;
    if (r->next_move > list->count) {
        ct_cover(r->coverage, CT_COVER_NONSENSE, CT_ODD_AFTER_ILLEGAL_MOVE, 0, 0);
        r->next_move = place_in(list, first->data);
    }
    r->end_of_moves = list->count;
    if (command->data >> CHIP_LIST_CAPTURES_ONLY & 1)
        while (r->end_of_moves &&
               ct_victim(&r->board.position, list->moves[r->end_of_moves - 1]) == CT_NO_KIND)
            r->end_of_moves--;
    else if (command->op == CHIP_OP_LIST && after == CT_NO_MOVE)
        sample_board_once(r);
}

static ct_response next_move(ct_reference *r, const ct_exchange *x) {
    if (!x->index)
        start_list(r, &x->command, &x->given);
    if (r->next_move >= r->end_of_moves)
        return refusal(CHIP_RSP_NO_MOVE);
    const ct_move move = r->moves.moves[r->next_move++];
    ct_sample_listed(r->coverage, &r->board.position, move);
    return (ct_response){CHIP_RSP_OK,
                         x->command.op == CHIP_OP_NEXT || r->next_move == r->end_of_moves, move};
}

/* Gives up once it is over `most`: a broken chip may claim to have finished any depth. */
static uint64_t count_leaves(const ct_position *position, unsigned depth, uint64_t most) {
    if (depth <= 2)
        return ct_count_leaves(position, depth, true);
    ct_move_list list;
    ct_generate(position, &list);
    uint64_t leaves = 0;
    for (unsigned i = 0; i < list.count && leaves <= most; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        leaves += count_leaves(&child, depth - 1, most - leaves);
    }
    return leaves;
}

/* A stopped walk's count can be anything up to the whole. */
static ct_response perft(ct_reference *r, const ct_exchange *x) {
    enum { MORE_THAN_A_LINK_COUNTS = 1 << 24, MORE_THAN_A_CYCLE_COUNTS = 512 };
    const uint64_t most =
        MORE_THAN_A_LINK_COUNTS + x->cycles * MORE_THAN_A_CYCLE_COUNTS * r->config.cores;
    const uint64_t job = ct_operand(x);
    const unsigned depth = job >> CHIP_PERFT_DEPTH & CT_DEPTH_MASK;
    ct_cover(r->coverage, CT_COVER_PERFT, (int)depth, (int)(job >> CHIP_PERFT_NO_BULK & 1), 0);
    if (!ct_was_cut_short(x)) {
        const uint64_t leaves = count_leaves(&r->board.position, depth, most);
        if (leaves)
            ct_cover(r->coverage, CT_COVER_PERFT_FINISHED, ct_cover_depths(depth),
                     (int)(job >> CHIP_PERFT_NO_BULK & 1), 0);
        return answer(leaves);
    }
    const uint64_t claimed = x->given.data % most;
    const uint64_t leaves = claimed ? count_leaves(&r->board.position, depth, claimed - 1) : 0;
    return (ct_response){CHIP_RSP_STOPPED, true, leaves < claimed ? leaves : claimed};
}

static ct_response set_weight(ct_reference *r, const ct_exchange *x) {
    const unsigned address = (unsigned)(ct_operand(x) >> CHIP_WEIGHT_ADDRESS);
    if (address >= CT_WEIGHTS)
        return refusal(CHIP_RSP_ILLEGAL);
    r->weights.at[address] = (ct_weight){(int16_t)(ct_operand(x) >> CHIP_WEIGHT_MIDDLEGAME),
                                         (int16_t)(ct_operand(x) >> CHIP_WEIGHT_ENDGAME)};
    return answer(0);
}

static ct_response evaluate(ct_reference *r, const ct_exchange *x) {
    (void)x;
    const int score = ct_evaluate(&r->board.position, &r->weights);
    if (score)
        ct_cover(r->coverage, CT_COVER_SCORE, r->board.position.side,
                 (score > INT16_MIN) + (score > 0) + (score == INT16_MAX), 0);
    return answer((uint16_t)score);
}

static ct_response key(ct_reference *r, const ct_exchange *x) {
    (void)x;
    const ct_position *position = &r->board.position;
    if (position->en_passant != CT_NO_SQUARE)
        ct_cover(r->coverage, CT_COVER_KEY, position->side, position->en_passant % 8, 0);
    return answer(ct_edwards_key(position));
}

static ct_response estimate(ct_reference *r, const ct_exchange *x) {
    (void)x;
    const int score = ct_lean_score(&r->board.position, &r->weights);
    if (score)
        ct_cover(r->coverage, CT_COVER_LEAN_SCORE, r->board.position.side,
                 (score > -CHIP_LEAN_RANGE) + (score > 0) + (score == CHIP_LEAN_RANGE - 1), 0);
    return answer((uint16_t)score);
}

static ct_response walk(ct_reference *r, const ct_exchange *x) {
    return ct_expect_walk(&r->walk, &r->board.position, x, r->coverage);
}

static ct_response remember(ct_reference *r, const ct_exchange *x) {
    return ct_follow_remember(&r->search, ct_operand(x)) ? answer(0) : refusal(CHIP_RSP_ILLEGAL);
}

static ct_response limit(ct_reference *r, const ct_exchange *x) {
    ct_follow_limit(&r->search, ct_operand(x));
    return answer(0);
}

/* It has no row below, since it must be followed even where it cannot be judged. */
static bool search(ct_reference *r, const ct_exchange *x, ct_response *expected) {
    const bool known = knows_position(r);
    if (!known)
        lose_track(r);
    return ct_expect_search(&r->search, known ? &r->board.position : NULL, &r->weights, x,
                            r->coverage, expected);
}

/* `expect` is called for each response of the command, and only while all before it were right. It
 * keeps its place in a long answer in ct_reference, and begins anew when the index is 0. Where the
 * chip has a choice, such as when to stop, it may follow the given response. */
static const struct {
    ct_response (*expect)(ct_reference *, const ct_exchange *);
    enum { ANY_BOARD, KNOWN_POSITION } needs;
} answers[CT_OPCODES] = {
    [CHIP_OP_INFO] = {info, ANY_BOARD},
    [CHIP_OP_STATUS] = {status, KNOWN_POSITION},
    [CHIP_OP_COUNT] = {count, KNOWN_POSITION},
    [CHIP_OP_NEXT] = {next_move, KNOWN_POSITION},
    [CHIP_OP_LIST] = {next_move, KNOWN_POSITION},
    [CHIP_OP_LEGAL] = {legal, KNOWN_POSITION},
    [CHIP_OP_MAKE] = {legal, KNOWN_POSITION},
    [CHIP_OP_UNMAKE] = {unmake, ANY_BOARD},
    [CHIP_OP_PASS] = {pass, KNOWN_POSITION},
    [CHIP_OP_PERFT] = {perft, KNOWN_POSITION},
    [CHIP_OP_READ] = {read_word, KNOWN_POSITION},
    [CHIP_OP_SET_WEIGHT] = {set_weight, ANY_BOARD},
    [CHIP_OP_EVALUATE] = {evaluate, KNOWN_POSITION},
    [CHIP_OP_KEY] = {key, KNOWN_POSITION},
    [CHIP_OP_WALK] = {walk, KNOWN_POSITION},
    [CHIP_OP_ESTIMATE] = {estimate, KNOWN_POSITION},
    [CHIP_OP_REMEMBER] = {remember, ANY_BOARD},
    [CHIP_OP_LIMIT] = {limit, ANY_BOARD},
    [CHIP_OP_LOAD_KIND0] = {load, ANY_BOARD},
    [CHIP_OP_LOAD_KIND1] = {load, ANY_BOARD},
    [CHIP_OP_LOAD_KIND2] = {load, ANY_BOARD},
    [CHIP_OP_LOAD_OURS] = {load, ANY_BOARD},
    [CHIP_OP_LOAD_STATE] = {load, ANY_BOARD},
};

bool ct_reference_knows(unsigned op) {
    return answers[op].expect || op == CHIP_OP_SEARCH || !ct_opcodes[op].name;
}

bool ct_reference_expects(ct_reference *r, const ct_exchange *x, ct_response *expected) {
    const unsigned op = x->command.op;
    const ct_opcode *opcode = &ct_opcodes[op];
    if (!opcode->name || (opcode->info_bits && !(opcode->info_bits & info(r, x).data))) {
        *expected = refusal(CHIP_RSP_UNSUPPORTED);
        return true;
    }
    if (op == CHIP_OP_SEARCH)
        return search(r, x, expected);
    if (answers[op].expect && (answers[op].needs == ANY_BOARD || knows_position(r))) {
        *expected = answers[op].expect(r, x);
        return true;
    }
    /* A walk need not leave a board that makes no sense as it was. */
    if (opcode->changes_board || opcode->unbounded)
        lose_track(r);
    return false;
}

void ct_reference_reset(ct_reference *r) {
    ct_word_board_reset(&r->board);
    board_changed(r, true);
    r->known_words = ALL_WORDS;
    r->line.plies = 0;
    memset(&r->weights, 0, sizeof r->weights);
    ct_search_reference_reset(&r->search);
}

ct_status ct_reference_open(ct_reference *r, const ct_chip_config *config, ct_coverage *coverage,
                            ct_error *error) {
    *r = (ct_reference){.config = *config, .coverage = coverage};
    if (!r->config.cores)
        r->config.cores = 1;
    if (!ct_search_reference_open(&r->search, r->config.cores))
        return CT_OUT_OF_MEMORY(error);
    ct_reference_reset(r);
    return CT_OK;
}

void ct_reference_close(ct_reference *r) {
    ct_search_reference_close(&r->search);
}
