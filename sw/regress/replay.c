#include "regress/replay.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/output.h"
#include "csim/harness/describe.h"
#include "regress/board.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAGIC "chiptest-replay"
#define BLANKS " \t"

enum { VERSION = 1, TIMINGS = 5, OP_NAME_SIZE = 16 };

static const struct {
    const char *name;
    uint64_t most;
} timings[TIMINGS] = {{"idle", UINT8_MAX},
                      {"stall", CT_ALWAYS_STALLED - 1},
                      {"stop", UINT16_MAX},
                      {"reset", UINT16_MAX},
                      {"noise", UINT16_MAX}};

static const char *op_name(unsigned op, char text[OP_NAME_SIZE]) {
    snprintf(text, OP_NAME_SIZE, "OP%u", op);
    return ct_chip_op_name(op) ? ct_chip_op_name(op) : text;
}

/* The checksum is a CRC-32 of the lines' words, each with a space after it. Comments, spacing and
 * line ends can change freely. */
static unsigned long add_word(unsigned long sum, const char *word, size_t length) {
    return crc32(crc32(sum, (const Bytef *)word, (uInt)length), (const Bytef *)" ", 1);
}

static unsigned long add_lines(unsigned long sum, const char *text) {
    while (*(text += strspn(text, BLANKS "\n"))) {
        const size_t length = strcspn(text, *text == '#' ? "\n" : BLANKS "\n#");
        if (*text != '#')
            sum = add_word(sum, text, length);
        text += length;
    }
    return sum;
}

/* ---- Writing ---- */

void ct_write_step(FILE *out, const ct_step *step) {
    const unsigned values[TIMINGS] = {step->idle, step->stall, step->stop, step->reset,
                                      step->noise};
    char name[OP_NAME_SIZE];
    fprintf(out, "%s 0x%" PRIx64, op_name(step->op, name), step->data);
    for (int i = 0; i < TIMINGS; i++)
        if (values[i])
            fprintf(out, " %s %u", timings[i].name, values[i]);
    if (step->op >= CHIP_OP_NEXT && step->op <= CHIP_OP_UNMAKE && (uint16_t)step->data) {
        fputs("  # ", out);
        ct_describe_command(out, step->op, (uint16_t)step->data);
    }
    fputc('\n', out);
}

static void write_content(FILE *out, const ct_replay *replay) {
    const ct_script *script = replay->script;
    fprintf(out, MAGIC " %d\nseed %" PRIu64 "\npower-up %" PRIu32 "\n", VERSION, replay->seed,
            script->power_up_seed);
    if (replay->fault)
        fprintf(out, "fault %s %s\n", ct_side_name(replay->fault->side), replay->fault->name);
    ct_word_board board;
    ct_word_board_of_script(&board, script);
    fputs("# ", out);
    ct_describe_board(out, board.words);
    fputc('\n', out);
    for (size_t i = 0; i < script->count; i++)
        ct_write_step(out, &script->steps[i]);
}

ct_status ct_replay_write(const ct_replay *replay, const char *path, ct_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return CT_OUT_OF_MEMORY(error);
    write_content(out, replay);
    if (fflush(out) == 0)
        fprintf(out, "end %08lx\n", add_lines(0, text));
    const bool whole = !ferror(out);
    const ct_status status = fclose(out) == 0 && whole ? ct_write_file(path, text, size, error)
                                                       : CT_OUT_OF_MEMORY(error);
    free(text);
    return status;
}

/* ---- Reading ---- */

/* "" at the end of the line. */
static const char *next_word(char **rest) {
    const char *word = strtok_r(*rest, BLANKS, rest);
    return word ? word : "";
}

static ct_status read_number(char **rest, const char *what, uint64_t most, uint64_t *value,
                             ct_error *error) {
    const char *word = next_word(rest);
    char *end;
    errno = 0;
    *value = strtoull(word, &end, strncmp(word, "0x", 2) ? 10 : 16);
    if (!isdigit((unsigned char)*word) || *end || errno || *value > most)
        return CT_FAIL(error, CT_BAD_INPUT, "%s needs a number up to %" PRIu64 ", not '%.40s'",
                       what, most, word);
    return CT_OK;
}

static ct_status read_version(const char *word, char **rest, ct_error *error) {
    uint64_t version;
    if (strcmp(word, MAGIC) != 0)
        return CT_FAIL(error, CT_BAD_INPUT, "not a replay file: it must start with '" MAGIC "'");
    CT_TRY(read_number(rest, "the version", UINT32_MAX, &version, error));
    if (version != VERSION)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "unknown replay version %" PRIu64 "; this program reads version %d", version,
                       VERSION);
    return CT_OK;
}

static ct_status read_fault(ct_replay *replay, char **rest, ct_error *error) {
    const char *side = next_word(rest), *name = next_word(rest);
    replay->fault = ct_fault_named(side, name);
    return replay->fault
               ? CT_OK
               : CT_FAIL(error, CT_BAD_INPUT, "this build has no fault '%.20s %.60s'", side, name);
}

static ct_status read_step(ct_script *script, const char *word, char **rest, ct_error *error) {
    char name[OP_NAME_SIZE];
    uint8_t op = 0;
    uint64_t data, values[TIMINGS] = {0};
    while (op < CT_OPCODES && strcmp(word, op_name(op, name)) != 0)
        op++;
    if (op == CT_OPCODES)
        return CT_FAIL(error, CT_BAD_INPUT, "unknown command '%.40s'", word);
    if (script->count == CT_MAX_STEPS)
        return CT_FAIL(error, CT_BAD_INPUT, "more than %d commands", CT_MAX_STEPS);
    CT_TRY(read_number(rest, word, UINT64_MAX, &data, error));
    while (*(word = next_word(rest))) {
        int i = 0;
        while (i < TIMINGS && strcmp(word, timings[i].name) != 0)
            i++;
        if (i == TIMINGS)
            return CT_FAIL(error, CT_BAD_INPUT, "unknown timing '%.40s'", word);
        CT_TRY(read_number(rest, word, timings[i].most, &values[i], error));
    }
    ct_script_add(script, (ct_step){data, op, (uint8_t)values[0], (uint8_t)values[1],
                                    (uint16_t)values[2], (uint16_t)values[3], (uint16_t)values[4]});
    return CT_OK;
}

static ct_status read_end(char **rest, unsigned long sum, ct_error *error) {
    const char *word = next_word(rest);
    char expected[20];
    snprintf(expected, sizeof expected, "%08lx", sum);
    if (strcmp(word, expected) != 0 && strcmp(word, "edited") != 0)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the checksum is wrong: the file is damaged. If you changed it yourself, "
                       "make this line 'end edited'");
    return CT_OK;
}

typedef struct {
    ct_replay *replay;
    unsigned long sum; /* of the lines before this one */
    bool begun, ended;
} reader;

static ct_status read_line(reader *r, char *rest, ct_error *error) {
    const char *word = next_word(&rest);
    uint64_t number;
    if (r->ended)
        return CT_FAIL(error, CT_BAD_INPUT, "text after the 'end' line");
    if (!r->begun) {
        CT_TRY(read_version(word, &rest, error));
    } else if (!strcmp(word, "seed")) {
        CT_TRY(read_number(&rest, word, INT64_MAX, &r->replay->seed, error));
    } else if (!strcmp(word, "power-up")) {
        CT_TRY(read_number(&rest, word, UINT32_MAX, &number, error));
        r->replay->script->power_up_seed = (uint32_t)number;
    } else if (!strcmp(word, "fault")) {
        CT_TRY(read_fault(r->replay, &rest, error));
    } else if (!strcmp(word, "end")) {
        CT_TRY(read_end(&rest, r->sum, error));
        r->ended = true;
    } else {
        CT_TRY(read_step(r->replay->script, word, &rest, error));
    }
    r->begun = true;
    word = next_word(&rest);
    return *word ? CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s'", word) : CT_OK;
}

static ct_status read_lines(ct_replay *replay, ct_lines *lines, ct_error *error) {
    reader r = {.replay = replay};
    for (;;) {
        CT_TRY(ct_lines_next(lines, error));
        if (!lines->text)
            break;
        lines->text[strcspn(lines->text, "#")] = '\0';
        const unsigned long sum = add_lines(r.sum, lines->text);
        if (*lines->text && read_line(&r, lines->text, error) != CT_OK)
            return ct_lines_blame(lines, error);
        r.sum = sum;
    }
    if (r.ended)
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "%s: %s", lines->name,
                   r.begun ? "the file is cut short: it has no 'end' line"
                           : "not a replay file: it is empty");
}

ct_status ct_replay_read(ct_replay *replay, const char *path, ct_error *error) {
    *replay = (ct_replay){.script = replay->script};
    replay->script->power_up_seed = 0;
    replay->script->count = 0;
    ct_lines lines;
    CT_TRY(ct_lines_open(&lines, path, error));
    const ct_status status = read_lines(replay, &lines, error);
    ct_lines_close(&lines);
    return status;
}
