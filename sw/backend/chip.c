#include "backend/chip.h"

#include "backend/chip_words.h"
#include "backend/driver.h"
#include "chess/position.h"
#include "csim/opcodes.h"
#include "link/pins/link.h"
#include "link/serial/estimate.h"
#include "link/serial/port.h"

#include <math.h>
#include <stdlib.h>

/* A ct_move is the chip's move word. */
_Static_assert(CHIP_MOVE_TARGET == 6 && CHIP_MOVE_PROMOTION == 12 &&
                   (int)CHIP_PROMOTION_QUEEN == (int)CT_QUEEN,
               "moves need no translation");

enum { MAY_BE_ILLEGAL = 1 << CHIP_RSP_ILLEGAL, MAY_BE_NONE = 1 << CHIP_RSP_NO_MOVE };

typedef struct {
    ct_backend base;
    ct_link *link;
    ct_estimate estimate; /* for a link without a line */
    uint64_t info;
    ct_response responses[CT_MAX_MOVES + 1];
    size_t response_count;
} chip_backend;

static chip_backend *chip_of(ct_backend *backend) {
    return (chip_backend *)backend;
}

static bool has_part(ct_backend *backend, int info_bit) {
    return chip_of(backend)->info >> info_bit & 1;
}

static inline ct_status exchange(ct_backend *backend, ct_batch *batch, ct_error *error) {
    ct_link *link = chip_of(backend)->link;
    CT_TRY(link->exchange(link, batch, error));
    if (!link->traffic)
        ct_estimate_batch(&chip_of(backend)->estimate, batch, link->cycles(link));
    return CT_OK;
}

ct_status ct_chip_backend_exchange(ct_backend *backend, ct_batch *batch, ct_error *error) {
    return exchange(backend, batch, error);
}

/* Any response code but OK and `refusals` is a fault of the chip. */
static ct_status run(ct_backend *backend, const ct_command *commands, size_t count,
                     unsigned refusals, ct_error *error) {
    chip_backend *chip = chip_of(backend);
    ct_batch batch = {commands, count, chip->responses, .capacity = CT_MAX_MOVES + 1};
    CT_TRY(exchange(backend, &batch, error));
    chip->response_count = batch.response_count;
    for (size_t i = 0; i < batch.response_count; i++) {
        const unsigned code = chip->responses[i].code;
        if (code != CHIP_RSP_OK && !(refusals >> code & 1))
            return CT_FAIL(error, CT_FAILED, "the chip answered opcode %u with code %u",
                           commands->op, code);
        commands += chip->responses[i].last;
    }
    return CT_OK;
}

/* For a command with one response. It may be refused only if there is a `done`. */
static ct_status attempt(ct_backend *backend, uint8_t op, uint64_t data, uint64_t *answer,
                         bool *done, ct_error *error) {
    CT_TRY(run(backend, &(ct_command){op, data}, 1, done ? MAY_BE_ILLEGAL : 0, error));
    *answer = chip_of(backend)->responses->data;
    if (done)
        *done = chip_of(backend)->responses->code == CHIP_RSP_OK;
    return CT_OK;
}

static ct_status ask(ct_backend *backend, uint8_t op, uint64_t data, uint64_t *answer,
                     ct_error *error) {
    return attempt(backend, op, data, answer, NULL, error);
}

ct_status ct_chip_backend_check_castling(ct_backend *backend, const ct_position *position,
                                         ct_error *error) {
    if (!has_part(backend, CHIP_INFO_CHESS960) && ct_needs_chess960(position))
        return CT_FAIL(error, CT_BAD_INPUT, "this chip was built without Chess960 castling");
    return CT_OK;
}

static ct_status load(ct_backend *backend, const ct_position *position, ct_error *error) {
    CT_TRY(ct_chip_backend_check_castling(backend, position, error));
    uint64_t words[CHIP_READ_WORDS];
    ct_command commands[CHIP_READ_WORDS];
    ct_position_to_words(position, words);
    for (int i = 0; i < CHIP_READ_WORDS; i++)
        commands[i] = (ct_command){(uint8_t)(CHIP_OP_LOAD_KIND0 + i), words[i]};
    return run(backend, commands, CHIP_READ_WORDS, 0, error);
}

static ct_status read_back(ct_backend *backend, ct_position *position, ct_error *error) {
    CT_TRY(run(backend, &(ct_command){CHIP_OP_READ, 0}, 1, 0, error));
    if (chip_of(backend)->response_count != CHIP_READ_WORDS)
        return CT_FAIL(error, CT_FAILED, "the chip gave its board in %zu words",
                       chip_of(backend)->response_count);
    uint64_t words[CHIP_READ_WORDS];
    for (int i = 0; i < CHIP_READ_WORDS; i++)
        words[i] = chip_of(backend)->responses[i].data;
    ct_position_from_words(words, position);
    /* Callers trust a position, so a broken chip must not hand them one without a king. */
    if (ct_position_validate(position, error) == CT_OK)
        return CT_OK;
    ct_error_prefix(error, "the chip's board is damaged");
    return CT_FAILED;
}

static ct_status status(ct_backend *backend, ct_board_status *result, ct_error *error) {
    uint64_t bits;
    CT_TRY(ask(backend, CHIP_OP_STATUS, 0, &bits, error));
    *result = (ct_board_status){.check = bits >> CHIP_STATUS_CHECK & 1,
                                .mate = bits >> CHIP_STATUS_MATE & 1,
                                .stalemate = bits >> CHIP_STATUS_STALEMATE & 1,
                                .en_passant = bits >> CHIP_STATUS_EN_PASSANT & 1};
    return CT_OK;
}

/* The chip would go on from an illegal move too, so it is asked about the move first. */
static ct_status collect(ct_backend *backend, uint8_t op, uint64_t data, ct_move_list *list,
                         ct_error *error) {
    list->count = 0;
    const chip_backend *chip = chip_of(backend);
    const ct_move after = (ct_move)data;
    const ct_command commands[] = {{CHIP_OP_LEGAL, after}, {op, data}};
    const size_t checks = after != CT_NO_MOVE;
    CT_TRY(run(backend, commands + !checks, 1 + checks, MAY_BE_NONE | (checks ? MAY_BE_ILLEGAL : 0),
               error));
    if (checks && chip->responses[0].code != CHIP_RSP_OK)
        return ct_refuse_move(after, error);
    for (size_t i = checks; i < chip->response_count && list->count < CT_MAX_MOVES; i++)
        if (chip->responses[i].code == CHIP_RSP_OK)
            list->moves[list->count++] = (ct_move)chip->responses[i].data;
    return CT_OK;
}

static ct_status list_after(ct_backend *backend, ct_move after, ct_move_list *list,
                            ct_error *error) {
    return collect(backend, CHIP_OP_LIST, after, list, error);
}

static ct_status list_captures(ct_backend *backend, ct_move_list *list, ct_error *error) {
    return collect(backend, CHIP_OP_LIST, 1U << CHIP_LIST_CAPTURES_ONLY, list, error);
}

static ct_status next(ct_backend *backend, ct_move after, ct_move *move, ct_error *error) {
    ct_move_list one;
    CT_TRY(collect(backend, CHIP_OP_NEXT, after, &one, error));
    *move = one.count ? one.moves[0] : CT_NO_MOVE;
    return CT_OK;
}

static ct_status is_legal(ct_backend *backend, ct_move move, bool *legal, ct_error *error) {
    uint64_t undo;
    return attempt(backend, CHIP_OP_LEGAL, move, &undo, legal, error);
}

static ct_status make(ct_backend *backend, ct_move move, ct_undo *undo, ct_error *error) {
    bool made;
    CT_TRY(attempt(backend, CHIP_OP_MAKE, move, undo, &made, error));
    return made ? CT_OK : ct_refuse_move(move, error);
}

static ct_status pass(ct_backend *backend, ct_undo *undo, ct_error *error) {
    bool passed;
    CT_TRY(attempt(backend, CHIP_OP_PASS, 0, undo, &passed, error));
    return passed ? CT_OK : ct_refuse_pass(error);
}

static ct_status unmake(ct_backend *backend, ct_undo undo, ct_error *error) {
    uint64_t nothing;
    return ask(backend, CHIP_OP_UNMAKE, undo, &nothing, error);
}

static ct_status count(ct_backend *backend, unsigned *moves, ct_error *error) {
    if (has_part(backend, CHIP_INFO_COUNT)) {
        uint64_t answer;
        CT_TRY(ask(backend, CHIP_OP_COUNT, 0, &answer, error));
        *moves = (unsigned)answer;
        return CT_OK;
    }
    ct_move_list list;
    CT_TRY(list_after(backend, CT_NO_MOVE, &list, error));
    *moves = list.count;
    return CT_OK;
}

/* For a chip built without its sequencer. */
static ct_status walk_from_host(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                                ct_error *error) {
    unsigned leaves = 1;
    if (depth <= (unsigned)bulk) {
        CT_TRY(depth ? count(backend, &leaves, error) : CT_OK);
        *nodes += leaves;
        return CT_OK;
    }
    ct_move_list list;
    CT_TRY(list_after(backend, CT_NO_MOVE, &list, error));
    for (unsigned i = 0; i < list.count; i++) {
        ct_undo undo;
        CT_TRY(make(backend, list.moves[i], &undo, error));
        CT_TRY(walk_from_host(backend, depth - 1, bulk, nodes, error));
        CT_TRY(unmake(backend, undo, error));
    }
    return CT_OK;
}

static ct_status perft(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                       ct_error *error) {
    *nodes = 0;
    if (!has_part(backend, CHIP_INFO_PERFT))
        return walk_from_host(backend, depth, bulk, nodes, error);
    const uint64_t job = depth << CHIP_PERFT_DEPTH | (unsigned)!bulk << CHIP_PERFT_NO_BULK;
    return ask(backend, CHIP_OP_PERFT, job, nodes, error);
}

static ct_status require_evaluation(ct_backend *backend, ct_error *error) {
    if (has_part(backend, CHIP_INFO_EVAL))
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "this chip was built without the evaluation unit");
}

static ct_status set_weights(ct_backend *backend, const ct_weights *weights, ct_error *error) {
    if (!has_part(backend, CHIP_INFO_SEARCH))
        CT_TRY(require_evaluation(backend, error));
    ct_command commands[CT_WEIGHTS];
    for (uint64_t address = 0; address < CT_WEIGHTS; address++)
        commands[address] = (ct_command){
            CHIP_OP_SET_WEIGHT,
            address << CHIP_WEIGHT_ADDRESS |
                (uint64_t)(uint16_t)weights->at[address].middlegame << CHIP_WEIGHT_MIDDLEGAME |
                (uint64_t)(uint16_t)weights->at[address].endgame << CHIP_WEIGHT_ENDGAME};
    return run(backend, commands, CT_WEIGHTS, 0, error);
}

static ct_status evaluate(ct_backend *backend, int *score, ct_error *error) {
    uint64_t answer;
    CT_TRY(require_evaluation(backend, error));
    CT_TRY(ask(backend, CHIP_OP_EVALUATE, 0, &answer, error));
    *score = (int16_t)answer;
    return CT_OK;
}

static uint64_t cycles(const ct_backend *backend) {
    const ct_link *link = ((const chip_backend *)backend)->link;
    return link->cycles(link);
}

static void release(ct_backend *backend) {
    chip_of(backend)->link->close(chip_of(backend)->link);
    free(backend);
}

static const chip_backend *chip_or_null(const ct_backend *backend) {
    return backend->driver->close == release ? (const chip_backend *)backend : NULL;
}

uint64_t ct_chip_backend_info(const ct_backend *backend) {
    const chip_backend *chip = chip_or_null(backend);
    return chip ? chip->info : 0;
}

static ct_traffic traffic_of(const ct_backend *backend) {
    const chip_backend *chip = chip_or_null(backend);
    if (!chip)
        return (ct_traffic){0};
    return chip->link->traffic ? *chip->link->traffic : chip->estimate.traffic;
}

ct_board_speeds ct_backend_speeds(const ct_backend *backend) {
    const ct_traffic line = traffic_of(backend);
    return (ct_board_speeds){line.clock_hz, line.baud, line.round_trip};
}

static ct_board_figures figures(const ct_backend *backend) {
    static const double SECONDS_A_REQUEST = 0.001;
    const ct_traffic line = traffic_of(backend);
    const uint64_t chip_cycles = cycles(backend);
    const double seconds = (line.clock_hz ? (double)chip_cycles / line.clock_hz : NAN) +
                           (double)line.bytes * CT_BITS_A_BYTE / line.baud +
                           (double)line.requests * SECONDS_A_REQUEST;
    return (ct_board_figures){chip_cycles, line.requests, line.bytes, .board_seconds = seconds};
}

ct_status ct_backend_command(ct_backend *backend, unsigned op, uint64_t operand, uint64_t *result,
                             ct_error *error) {
    if (!chip_or_null(backend))
        return CT_FAIL(error, CT_BAD_INPUT, "only a chip takes opcodes, and this backend is none");
    if (op >= CT_OPCODES)
        return CT_FAIL(error, CT_BAD_INPUT, "an opcode is at most %d, not %u", CT_OPCODES - 1, op);
    if (ct_opcodes[op].name && ct_opcodes[op].responses != 1)
        return CT_FAIL(error, CT_BAD_INPUT, "%s has more than one response", ct_opcodes[op].name);
    const chip_backend *chip = chip_of(backend);
    CT_TRY(run(backend, &(ct_command){(uint8_t)op, operand}, 1, ~0U, error));
    if (chip->responses->code != CHIP_RSP_OK)
        return CT_FAIL(error, CT_BAD_INPUT, "the chip refused opcode %u with code %u", op,
                       chip->responses->code);
    *result = chip->responses->data;
    return CT_OK;
}

static ct_status identify(ct_backend *backend, ct_error *error) {
    chip_backend *chip = chip_of(backend);
    ct_batch batch = {&(ct_command){CHIP_OP_INFO, 0}, 1, chip->responses, .capacity = 1};
    CT_TRY(chip->link->exchange(chip->link, &batch, error));
    chip->info = chip->responses->data;
    ct_estimate_start(&chip->estimate, chip->info);
    ct_estimate_batch(&chip->estimate, &batch, cycles(backend));
    const unsigned version = chip->info >> CHIP_INFO_VERSION & 0xff;
    if (version == CHIP_INTERFACE_VERSION)
        return CT_OK;
    return CT_FAIL(error, CT_FAILED, "the chip has interface version %u, and this host knows %d",
                   version, CHIP_INTERFACE_VERSION);
}

ct_status ct_chip_backend_open(ct_link *link, ct_backend **backend, ct_error *error) {
    static const ct_backend_driver driver = {
        load, read_back, status, next,  list_after,  list_captures, is_legal, make,
        pass, unmake,    count,  perft, set_weights, evaluate,      cycles,   release};
    chip_backend *chip = calloc(1, sizeof *chip);
    if (!chip) {
        link->close(link);
        return CT_OUT_OF_MEMORY(error);
    }
    chip->base = (ct_backend){&driver, figures};
    chip->link = link;
    const ct_status outcome = identify(&chip->base, error);
    if (outcome == CT_OK)
        *backend = &chip->base;
    else
        release(&chip->base);
    return outcome;
}

ct_status ct_pins_backend_open(ct_chip *chip, ct_backend **backend, ct_error *error) {
    ct_link *link = NULL;
    CT_TRY(ct_pins_link_open(chip, &link, error));
    return ct_chip_backend_open(link, backend, error);
}
