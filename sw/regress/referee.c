#include "regress/referee.h"

#include "base/error.h"
#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"
#include "csim/harness/describe.h"
#include "regress/sample.h"

#include <inttypes.h>
#include <string.h>

enum { ALL_WORDS = (1 << CHIP_READ_WORDS) - 1, MOST_RESPONSES = 2 * CT_MAX_MOVES };

static ct_response answer(uint64_t data) {
    return (ct_response){CHIP_RSP_OK, true, data};
}

static ct_response refusal(uint8_t code) {
    return (ct_response){code, true, 0};
}

/* ---- Following the board ---- */

static void board_changed(ct_referee *r, bool decoded) {
    r->decoded = decoded;
    r->listed = r->sampled = false;
}

static void lose_track(ct_referee *r) {
    r->known_words = r->plies = 0;
}

static bool knows_position(ct_referee *r) {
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

static const ct_move_list *legal_moves(ct_referee *r) {
    if (!r->listed)
        ct_legal_moves(&r->board.position, &r->moves);
    r->listed = true;
    return &r->moves;
}

static void sample_board_once(ct_referee *r) {
    if (!r->sampled && r->coverage)
        ct_sample_board(r->coverage, &r->board, legal_moves(r));
    r->sampled = true;
}

static ct_response load(ct_referee *r, const ct_command *command) {
    const unsigned word = command->op - CHIP_OP_LOAD_KIND0;
    const uint64_t data = command->data & ct_operand_mask(command->op);
    if (!(r->known_words >> word & 1) || r->board.words[word] != data) {
        r->board.words[word] = data;
        r->known_words |= 1U << word;
        r->plies = 0;
        board_changed(r, false);
    }
    return answer(0);
}

static ct_response play(ct_referee *r, ct_move move) {
    const uint64_t undo = ct_word_board_undo(&r->board, move);
    if (r->plies == CT_LONGEST_LINE)
        r->plies = 0;
    r->line[r->plies++] = (struct ct_line_entry){r->board, undo};
    if (move != CT_NO_MOVE)
        ct_sample_played(r->coverage, &r->board.position, move, false);
    ct_word_board_play(&r->board, move);
    board_changed(r, true);
    return answer(undo);
}

static ct_response unmake(ct_referee *r, uint64_t undo) {
    if (r->plies && r->line[r->plies - 1].undo == undo) {
        r->board = r->line[--r->plies].board;
        board_changed(r, true);
        if ((ct_move)undo != CT_NO_MOVE)
            ct_sample_played(r->coverage, &r->board.position, (ct_move)undo, true);
    } else {
        ct_cover(r->coverage, CT_COVER_NONSENSE, CT_ODD_UNDO_WORD, 0, 0);
        lose_track(r);
    }
    return answer(0);
}

/* ---- What each command should answer ---- */

static ct_response info(const ct_chip_config *config) {
    return answer((unsigned)!config->no_count << CHIP_INFO_COUNT |
                  (unsigned)!config->no_perft << CHIP_INFO_PERFT |
                  (unsigned)!config->no_chess960 << CHIP_INFO_CHESS960 |
                  (unsigned)!config->no_eval << CHIP_INFO_EVAL |
                  (config->cores ? config->cores : 1) << CHIP_INFO_CORES |
                  (unsigned)CHIP_INTERFACE_VERSION << CHIP_INFO_VERSION);
}

static ct_response status(ct_referee *r) {
    const bool check = ct_in_check(&r->board.position), stuck = !legal_moves(r)->count;
    return answer(
        (unsigned)check << CHIP_STATUS_CHECK | (unsigned)(stuck && check) << CHIP_STATUS_MATE |
        (unsigned)(stuck && !check) << CHIP_STATUS_STALEMATE |
        (unsigned)(r->board.position.en_passant != CT_NO_SQUARE) << CHIP_STATUS_EN_PASSANT);
}

static ct_response read_word(const ct_referee *r) {
    uint64_t word = r->board.words[r->responses];
    if (r->responses == CT_WORD_STATE && r->board.position.en_passant == CT_NO_SQUARE)
        word &= ~CT_EN_PASSANT_RIGHT;
    return (ct_response){CHIP_RSP_OK, r->responses == CT_WORD_STATE, word};
}

static unsigned place_in(const ct_move_list *list, uint64_t move) {
    unsigned place = 0;
    while (place < list->count && list->moves[place] != move)
        place++;
    return place;
}

/* After an illegal move, the list may start anywhere, and must be right from there on. */
static void start_list(ct_referee *r, const ct_command *command, const ct_response *first) {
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

static ct_response next_move(ct_referee *r, const ct_command *command, const ct_response *given) {
    if (!r->responses)
        start_list(r, command, given);
    if (r->next_move >= r->end_of_moves)
        return refusal(CHIP_RSP_NO_MOVE);
    const ct_move move = r->moves.moves[r->next_move++];
    ct_sample_listed(r->coverage, &r->board.position, move);
    return (ct_response){CHIP_RSP_OK,
                         command->op == CHIP_OP_NEXT || r->next_move == r->end_of_moves, move};
}

/* Gives up once it is over `most`: a broken chip may claim to have finished any depth. */
static uint64_t count_leaves(const ct_position *position, unsigned depth, uint64_t most) {
    if (!depth)
        return 1;
    ct_move_list list;
    ct_generate(position, &list);
    if (depth == 1)
        return list.count;
    uint64_t leaves = 0;
    for (unsigned i = 0; i < list.count && leaves <= most; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        leaves += count_leaves(&child, depth - 1, most - leaves);
    }
    return leaves;
}

/* A stopped walk's count can be anything up to the whole. */
static ct_response perft(ct_referee *r, uint64_t job, bool stopped, const ct_response *given) {
    enum { MORE_THAN_A_RUN_COUNTS = 1 << 24 };
    const unsigned depth = job >> CHIP_PERFT_DEPTH & CT_PERFT_DEPTH_MASK;
    ct_cover(r->coverage, CT_COVER_PERFT, (int)depth, (int)(job >> CHIP_PERFT_NO_BULK & 1), 0);
    if (!stopped || given->code != CHIP_RSP_STOPPED)
        return answer(count_leaves(&r->board.position, depth, MORE_THAN_A_RUN_COUNTS));
    const uint64_t claimed = given->data % MORE_THAN_A_RUN_COUNTS;
    const uint64_t leaves = claimed ? count_leaves(&r->board.position, depth, claimed - 1) : 0;
    return (ct_response){CHIP_RSP_STOPPED, true, leaves < claimed ? leaves : claimed};
}

static ct_response set_weight(ct_referee *r, const ct_command *command) {
    const unsigned address = ct_weight_address(command->data);
    if (address >= CT_WEIGHTS)
        return refusal(CHIP_RSP_ILLEGAL);
    r->weights.at[address] = (ct_weight){(int16_t)(command->data >> CHIP_WEIGHT_MIDDLEGAME),
                                         (int16_t)(command->data >> CHIP_WEIGHT_ENDGAME)};
    return answer(0);
}

static ct_response evaluate(ct_referee *r) {
    const int score = ct_evaluate(&r->board.position, &r->weights);
    if (score)
        ct_cover(r->coverage, CT_COVER_SCORE, r->board.position.side,
                 (score > INT16_MIN) + (score > 0) + (score == INT16_MAX), 0);
    return answer((uint16_t)score);
}

static ct_response about_position(ct_referee *r, const ct_command *command, bool stopped,
                                  const ct_response *given) {
    const ct_move move = (ct_move)command->data;
    switch (command->op) {
    case CHIP_OP_STATUS:
        return status(r);
    case CHIP_OP_COUNT:
        sample_board_once(r);
        return answer(legal_moves(r)->count);
    case CHIP_OP_LEGAL:
    case CHIP_OP_MAKE:
        if (!ct_is_legal(&r->board.position, move))
            return refusal(CHIP_RSP_ILLEGAL);
        return command->op == CHIP_OP_MAKE ? play(r, move)
                                           : answer(ct_word_board_undo(&r->board, move));
    case CHIP_OP_PASS:
        return ct_in_check(&r->board.position) ? refusal(CHIP_RSP_ILLEGAL) : play(r, CT_NO_MOVE);
    case CHIP_OP_PERFT:
        return perft(r, command->data, stopped, given);
    case CHIP_OP_READ:
        return read_word(r);
    case CHIP_OP_EVALUATE:
        return evaluate(r);
    default:
        return next_move(r, command, given);
    }
}

static bool is_supported(const ct_chip_config *config, unsigned op) {
    if (op == CHIP_OP_SET_WEIGHT || op == CHIP_OP_EVALUATE)
        return !config->no_eval;
    if (op == CHIP_OP_COUNT || op == CHIP_OP_PERFT)
        return op == CHIP_OP_COUNT ? !config->no_count : !config->no_perft;
    return ct_chip_op_name(op) != NULL;
}

/* False if the referee has no opinion. */
static bool expect(ct_referee *r, const ct_command *command, bool stopped, const ct_response *given,
                   ct_response *expected) {
    const unsigned op = command->op;
    if (!is_supported(&r->config, op))
        *expected = refusal(CHIP_RSP_UNSUPPORTED);
    else if (op >= CHIP_OP_LOAD_KIND0)
        *expected = load(r, command);
    else if (op == CHIP_OP_INFO)
        *expected = info(&r->config);
    else if (op == CHIP_OP_SET_WEIGHT)
        *expected = set_weight(r, command);
    else if (op == CHIP_OP_UNMAKE)
        *expected = unmake(r, command->data & ct_operand_mask(op));
    else if (knows_position(r))
        *expected = about_position(r, command, stopped, given);
    else
        return false;
    return true;
}

static void describe_response(FILE *out, const char *label, unsigned op, ct_response response) {
    static const char *const codes[] = {"OK",      "NO_MOVE", "ILLEGAL", "UNSUPPORTED",
                                        "STOPPED", "code 5",  "code 6",  "code 7"};
    const ct_move move = (ct_move)response.data;
    fprintf(out, "\n  %s %s 0x%" PRIx64, label, codes[response.code % 8], response.data);
    if ((op == CHIP_OP_NEXT || op == CHIP_OP_LIST) && move != CT_NO_MOVE)
        fprintf(out, ", %s%s%.*s", ct_square_name(ct_move_source(move)),
                ct_square_name(ct_move_target(move)), ct_move_promotion(move) != 0,
                &" nbrq???"[ct_move_promotion(move)]);
    fputs(response.last ? ", the last" : ", with more to follow", out);
}

static ct_status object(const ct_referee *r, const ct_command *command, ct_response given,
                        ct_response expected, ct_error *error) {
    *error = (ct_error){""};
    FILE *out = fmemopen(error->message, sizeof error->message - 1, "w");
    if (out) {
        fprintf(out, "response %u to ", r->responses + 1);
        ct_describe_command(out, command->op, command->data);
        describe_response(out, "given   ", command->op, given);
        describe_response(out, "expected", command->op, expected);
        fclose(out);
    }
    return CT_DIFFERENCE;
}

ct_status ct_referee_check(ct_referee *r, const ct_command *command, bool stopped,
                           const ct_response *response, ct_error *error) {
    const unsigned op = command->op;
    ct_response expected;
    if (expect(r, command, stopped, response, &expected)) {
        if (response->code != expected.code || response->data != expected.data ||
            response->last != expected.last)
            return object(r, command, *response, expected, error);
        ct_cover(r->coverage, CT_COVER_RESPONSE, ct_cover_command(op), response->code, 0);
    } else if (op == CHIP_OP_MAKE || op == CHIP_OP_PASS || op == CHIP_OP_PERFT) {
        lose_track(r);
    }
    r->responses = response->last ? 0 : r->responses + 1;
    if (r->responses > MOST_RESPONSES)
        return CT_FAIL(error, CT_DIFFERENCE, "the responses to one command never end");
    return CT_OK;
}

void ct_referee_reset(ct_referee *r) {
    ct_word_board_reset(&r->board);
    board_changed(r, true);
    r->known_words = ALL_WORDS;
    r->plies = r->responses = 0;
    memset(&r->weights, 0, sizeof r->weights);
}

void ct_referee_start(ct_referee *r, const ct_chip_config *config, ct_coverage *coverage) {
    *r = (ct_referee){.config = *config, .coverage = coverage};
    ct_referee_reset(r);
}
