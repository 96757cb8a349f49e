#include "csim/harness/describe.h"

#include "csim/opcodes.h"
#include "csim/pins.h"

#include <ctype.h>
#include <inttypes.h>

enum { OURS = 3, STATE = 4 };

const char *ct_chip_code_name(unsigned code) {
    static const char *const names[] = {"OK",      "NO_MOVE", "ILLEGAL", "UNSUPPORTED",
                                        "STOPPED", "code 5",  "code 6",  "code 7"};
    return names[code % 8];
}

const char *ct_chip_probe_name(unsigned probe) {
    static const char *const names[CHIP_PROBES] = {
#include "chip_probes.inc"
    };
    return names[probe];
}

void ct_describe_square(FILE *out, uint64_t square) {
    fprintf(out, "%c%c", 'a' + (int)(square & 7), '1' + (int)(square >> 3 & 7));
}

void ct_describe_move(FILE *out, uint16_t move) {
    const unsigned promotion = move >> CHIP_MOVE_PROMOTION;
    ct_describe_square(out, move >> CHIP_MOVE_SOURCE);
    ct_describe_square(out, move >> CHIP_MOVE_TARGET);
    if (promotion)
        fputc(promotion <= CHIP_PROMOTION_QUEEN ? " nbrq"[promotion] : '?', out);
}

void ct_describe_command(FILE *out, unsigned op, uint64_t data) {
    op %= CT_OPCODES;
    if (ct_opcodes[op].name)
        fputs(ct_opcodes[op].name, out);
    else
        fprintf(out, "opcode %u", op);
    if (ct_opcodes[op].takes_move && (uint16_t)data) {
        fputc(' ', out);
        ct_describe_move(out, (uint16_t)data);
    }
    if (data)
        fprintf(out, " (0x%" PRIx64 ")", data);
}

static void describe_status(FILE *out, uint64_t status) {
    static const char *const names[] = {"check", "mate", "stalemate", "en passant", "unplayable"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++)
        if (status >> bit & 1)
            fprintf(out, ", %s", names[bit]);
}

static void describe_steps(FILE *out, uint64_t steps) {
    for (; steps; steps >>= 16) {
        const unsigned step = steps & ((1U << CHIP_STEP_FINAL) - 1);
        const bool allows = step >> CHIP_MOVE_PROMOTION == CHIP_STEP_ALLOWS_EN_PASSANT;
        fputs(step ? ", " : ", no move", out);
        if (step)
            ct_describe_move(out, (uint16_t)(allows ? step % (1U << CHIP_MOVE_PROMOTION) : step));
        fprintf(out, "%s%s", allows ? " (allows en passant)" : "",
                steps >> CHIP_STEP_FINAL & 1 ? " (final)" : "");
    }
}

void ct_describe_answer(FILE *out, unsigned op, bool last, uint64_t data) {
    const bool finding = op == CHIP_OP_SEARCH && !last;
    const uint16_t move = finding                      ? data >> CHIP_FINDING_MOVE & INT16_MAX
                          : ct_opcodes[op].gives_moves ? (uint16_t)data
                                                       : 0;
    fprintf(out, "0x%" PRIx64, data);
    if (op == CHIP_OP_STATUS)
        describe_status(out, data);
    else if (op == CHIP_OP_WALK)
        describe_steps(out, data);
    else if (finding || op == CHIP_OP_EVALUATE || op == CHIP_OP_ESTIMATE)
        fprintf(out, ", score %d", (int16_t)data);
    else if (op == CHIP_OP_COUNT || op == CHIP_OP_PERFT || op == CHIP_OP_SEARCH)
        fprintf(out, ", count %" PRIu64, data);
    if (move) {
        fputs(", ", out);
        ct_describe_move(out, move);
    }
}

static void describe_rank(FILE *out, const uint64_t *words, int rank, bool black_to_move) {
    int empty = 0;
    for (int square = 8 * rank; square < 8 * rank + 8; square++) {
        unsigned kind = 0;
        for (int bit = 0; bit < 3; bit++)
            kind |= (unsigned)(words[bit] >> square & 1) << bit;
        if (kind && empty)
            fprintf(out, "%d", empty);
        empty = kind ? 0 : empty + 1;
        const int letter = (unsigned char)" pnbrqkw"[kind];
        if (kind)
            fputc((words[OURS] >> square & 1) == black_to_move ? letter : toupper(letter), out);
    }
    if (empty)
        fprintf(out, "%d", empty);
}

void ct_describe_board(FILE *out, const uint64_t *words) {
    const uint64_t state = words[STATE];
    const bool black = state >> CHIP_STATE_BLACK_TO_MOVE & 1;
    for (int rank = 7; rank >= 0; rank--) {
        describe_rank(out, words, rank, black);
        fputc(rank ? '/' : ' ', out);
    }
    fputs(black ? "b " : "w ", out);
    for (int place = 0; place < CHIP_STATE_EN_PASSANT; place += 4)
        if (state >> place & 8)
            fputc((place < CHIP_STATE_BLACK_SHORT ? 'A' : 'a') + (int)(state >> place & 7), out);
    fputs(state & 0x8888 ? " " : "- ", out);
    if (state >> CHIP_STATE_EN_PASSANT & 8)
        ct_describe_square(out, (black ? 16 : 40) + (state >> CHIP_STATE_EN_PASSANT & 7));
    else
        fputc('-', out);
    fputs(" 0 1", out);
}
