/* The old file's inputs drive today's model. A PERFT that ends sooner waits with its answer until
 * the old one ended, and every other cycle must come out as it stands. */
#include "regress/renewal.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/output.h"
#include "regress/vectors.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ct_chip_inputs in;
    ct_chip_outputs out;
} cycle;

typedef struct {
    ct_chip *model;
    ct_vector_file *file; /* NULL while the cycles are only counted */
    uint64_t cycles;
    ct_chip_outputs out;
    bool apart; /* in a command whose cycles may differ */
} renewal;

static bool read_cycle(const char *text, cycle *old) {
    static const uint64_t most[] = {1, 1, 31, UINT64_MAX, 1, 1, 1, 1, 7, 1, UINT64_MAX, UINT64_MAX};
    uint64_t field[sizeof most / sizeof *most];
    for (size_t i = 0; i < sizeof most / sizeof *most; i++) {
        text += strspn(text, " \t");
        const size_t digits = strspn(text, "0123456789abcdefABCDEF");
        field[i] = strtoull(text, NULL, 16);
        if (!digits || digits > 16 || field[i] > most[i])
            return false;
        text += digits;
    }
    *old = (cycle){{.rst = field[0],
                    .cmd_valid = field[1],
                    .cmd_op = (uint8_t)field[2],
                    .cmd_data = field[3],
                    .rsp_ready = field[4],
                    .stop = field[5]},
                   {.cmd_ready = field[6],
                    .rsp_valid = field[7],
                    .rsp_code = (uint8_t)field[8],
                    .rsp_last = field[9],
                    .rsp_data = field[10]}};
    return !*text;
}

static ct_status clock_model(renewal *run, const ct_chip_inputs *in, ct_error *error) {
    CT_TRY(ct_chip_clock(run->model, in, &run->out, error));
    if (run->file)
        ct_vectors_add(run->file, in, &run->out);
    run->cycles++;
    return CT_OK;
}

/* How far a stopped PERFT had come depends on its speed. */
static bool agree(const ct_chip_outputs *old, const ct_chip_outputs *now) {
    return old->cmd_ready == now->cmd_ready && old->rsp_valid == now->rsp_valid &&
           (!old->rsp_valid || old->rsp_code == CHIP_RSP_STOPPED ||
            (old->rsp_code == now->rsp_code && old->rsp_last == now->rsp_last &&
             old->rsp_data == now->rsp_data));
}

/* The weights' clearing goes on during a PERFT, so a later end shortens the wait for that. */
static bool may_take_other_cycles(unsigned op) {
    return op == CHIP_OP_PERFT || op == CHIP_OP_SET_WEIGHT || op == CHIP_OP_EVALUATE;
}

static ct_status follow(renewal *run, const cycle *old, ct_error *error) {
    static const ct_chip_inputs hold = {0}, finish = {.rsp_ready = true, .stop = true};
    const ct_chip_inputs *in = &old->in;
    if (in->rst)
        run->apart = false;
    const bool ahead = run->apart && run->out.cmd_ready;
    if (!run->apart && !in->rst && run->out.cmd_ready && in->cmd_valid)
        run->apart = may_take_other_cycles(in->cmd_op);

    CT_TRY(clock_model(run, ahead ? &hold : in, error));
    if (run->apart && !old->out.cmd_ready)
        return CT_OK;
    /* A stop may find today's PERFT deeper in its tree. */
    while (run->apart && !run->out.cmd_ready)
        CT_TRY(clock_model(run, &finish, error));
    run->apart = false;
    return agree(&old->out, &run->out)
               ? CT_OK
               : CT_FAIL(error, CT_BAD_INPUT, "the file is damaged: the chip gives other outputs");
}

static ct_status read_first_line(ct_lines *lines, uint64_t *cycles, uint64_t *seed,
                                 ct_error *error) {
    CT_TRY(ct_lines_next(lines, error));
    const char *text = lines->text ? lines->text : "";
    CT_TRY(ct_stored_check(CT_FORMAT_VECTORS, text, strlen(text), lines->name, NULL, error));
    const char *counted = strstr(text, " cycles "), *seeded = strstr(text, " seed ");
    if (!counted || !seeded || strstr(text, " checksum "))
        return CT_FAIL(error, CT_BAD_INPUT, "%s:1: these are not vectors of ChipTest 0.1.0",
                       lines->name);
    *cycles = strtoull(counted + strlen(" cycles "), NULL, 10);
    *seed = strtoull(seeded + strlen(" seed "), NULL, 10);
    return CT_OK;
}

static ct_status follow_file(renewal *run, const char *path, uint64_t *seed, ct_error *error) {
    CT_CLEANUP(ct_lines_close) ct_lines lines = {0};
    uint64_t cycles;
    CT_TRY(ct_lines_open(&lines, path, error));
    CT_TRY(read_first_line(&lines, &cycles, seed, error));
    uint64_t done = 0;
    for (;;) {
        cycle old;
        CT_TRY(ct_lines_next(&lines, error));
        if (!lines.text)
            break;
        if (!*lines.text)
            continue;
        if (!read_cycle(lines.text, &old) || (!done && !old.in.rst))
            return CT_FAIL(error, CT_BAD_INPUT, "%s:%lu: the file is damaged: this is not %s", path,
                           lines.number, done ? "a cycle" : "a reset");
        if (follow(run, &old, error) != CT_OK)
            return ct_lines_blame(&lines, error);
        done++;
    }
    return done && done == cycles
               ? CT_OK
               : CT_FAIL(error, CT_BAD_INPUT,
                         "%s is damaged: it has %" PRIu64 " cycles, not %" PRIu64, path, done,
                         cycles);
}

ct_status ct_renew_vectors(const char *old_path, const char *path, bool force, uint64_t *cycles,
                           ct_error *error) {
    if (strcmp(old_path, "-") == 0)
        return CT_FAIL(error, CT_BAD_INPUT, "vectors are read twice, so they must be in a file");
    CT_TRY(ct_output_spare_inputs(path, (const char *[]){old_path, NULL}, error));
    CT_CLEANUP(ct_output_discard) ct_output output = {0};
    CT_TRY(ct_output_open_as(&output, path, CT_FORMAT_VECTORS, force, error));
    renewal run = {0};
    CT_TRY(ct_chip_open_model(&(ct_chip_config){.no_search = true}, &run.model, error));

    /* The checksum starts from the number of cycles, which takes a first pass. */
    uint64_t seed = 0;
    ct_status status = follow_file(&run, old_path, &seed, error);
    *cycles = run.cycles;
    ct_vector_file file = ct_vectors_begin(output.file, run.cycles, seed);
    run.file = &file;
    if (status == CT_OK)
        status = follow_file(&run, old_path, &seed, error);
    ct_chip_close(run.model);
    CT_TRY(status);
    CT_TRY(ct_vectors_end(&file, path, error));
    return ct_output_commit(&output, error);
}
