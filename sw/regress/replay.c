#include "regress/replay.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/output.h"
#include "csim/harness/describe.h"
#include "regress/word_board.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define BLANKS " \t"

enum { TIMINGS = 6, OP_NAME_SIZE = 16 };

static const struct {
    const char *name;
    uint64_t most;
} timings[TIMINGS] = {{"idle", UINT8_MAX},         {"stall", CT_ALWAYS_STALLED - 1},
                      {"stop", CT_LONGEST_TIMING}, {"reset", UINT16_MAX},
                      {"noise", UINT16_MAX},       {"hold", CT_LONGEST_TIMING}};

static const char *numbered(unsigned op, char text[OP_NAME_SIZE]) {
    snprintf(text, OP_NAME_SIZE, "OP%u", op);
    return text;
}

static const char *op_name(unsigned op, char text[OP_NAME_SIZE]) {
    return ct_opcodes[op].name ? ct_opcodes[op].name : numbered(op, text);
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
    const unsigned values[TIMINGS] = {step->idle,  step->stall, step->stop,
                                      step->reset, step->noise, step->hold};
    char name[OP_NAME_SIZE];
    fprintf(out, "%s 0x%" PRIx64, op_name(step->op, name), step->data);
    for (int i = 0; i < TIMINGS; i++)
        if (values[i])
            fprintf(out, " %s %u", timings[i].name, values[i]);
    if (ct_opcodes[step->op].takes_move && (uint16_t)step->data) {
        fputs("  # ", out);
        ct_describe_command(out, step->op, (uint16_t)step->data);
    }
    fputc('\n', out);
}

static void write_content(FILE *out, const ct_replay *replay) {
    const ct_script *script = replay->script;
    char mark[CT_TEXT_MARK_SIZE];
    fprintf(out, "%s\nseed %" PRIu64 "\npower-up %" PRIu32 "\n",
            (char *)ct_stored_mark(CT_FORMAT_REPLAY, mark), replay->seed, script->power_up_seed);
    if (replay->fault)
        fprintf(out, "fault %s %s\n", ct_side_name(ct_fault_side(replay->fault)),
                replay->fault->name);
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

static ct_status read_fault(ct_replay *replay, char **rest, ct_error *error) {
    const char *side = next_word(rest), *name = next_word(rest);
    replay->fault = ct_fault_named(name);
    return replay->fault && !strcmp(side, ct_side_name(ct_fault_side(replay->fault)))
               ? CT_OK
               : CT_FAIL(error, CT_BAD_INPUT, "this build has no fault '%.20s %.60s'", side, name);
}

static ct_status read_step(ct_script *script, const char *word, char **rest, ct_error *error) {
    char name[OP_NAME_SIZE];
    uint8_t op = 0;
    uint64_t data, values[TIMINGS] = {0};
    /* A number stays good when its opcode gets a name. */
    while (op < CT_OPCODES && strcmp(word, op_name(op, name)) != 0 &&
           strcmp(word, numbered(op, name)) != 0)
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
    ct_script_add(script,
                  (ct_step){data, op, (uint8_t)values[0], (uint8_t)values[1], (uint32_t)values[2],
                            (uint16_t)values[3], (uint16_t)values[4], (uint32_t)values[5]});
    return CT_OK;
}

static ct_status read_line(ct_replay *replay, char *rest, ct_error *error) {
    const char *word = next_word(&rest);
    uint64_t number;
    if (!strcmp(word, "seed")) {
        CT_TRY(read_number(&rest, word, INT64_MAX, &replay->seed, error));
    } else if (!strcmp(word, "power-up")) {
        CT_TRY(read_number(&rest, word, UINT32_MAX, &number, error));
        replay->script->power_up_seed = (uint32_t)number;
    } else if (!strcmp(word, "fault")) {
        CT_TRY(read_fault(replay, &rest, error));
    } else {
        CT_TRY(read_step(replay->script, word, &rest, error));
    }
    word = next_word(&rest);
    return *word ? CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s'", word) : CT_OK;
}

/* Passes over comments and empty lines. */
static ct_status next_line(ct_lines *lines, ct_error *error) {
    do {
        CT_TRY(ct_lines_next(lines, error));
        if (lines->text)
            lines->text[strcspn(lines->text, "#")] = '\0';
    } while (lines->text && !*lines->text);
    return CT_OK;
}

static ct_status damaged(const ct_lines *lines, const char *cause, ct_error *error) {
    ct_error_set(error, "the file is damaged: %s", cause);
    return ct_lines_blame(lines, error);
}

static bool is_end(const char *line) {
    return strcspn(line, BLANKS) == strlen("end") && !strncmp(line, "end", strlen("end"));
}

/* A line that cannot be read is its writer's mistake only if the file is whole, so the end decides.
 */
static ct_status read_lines(ct_replay *replay, ct_lines *lines, ct_error *error) {
    CT_TRY(next_line(lines, error));
    const char *mark = lines->text ? lines->text : "";
    CT_TRY(ct_stored_check(CT_FORMAT_REPLAY, mark, strlen(mark), lines->name, NULL, error));
    unsigned long sum = add_lines(0, mark);
    ct_status status = CT_OK;
    for (;;) {
        CT_TRY(next_line(lines, error));
        if (!lines->text)
            return damaged(lines, "it is cut short, and has no 'end' line", error);
        if (is_end(lines->text))
            break;
        sum = add_lines(sum, lines->text);
        if (status == CT_OK && read_line(replay, lines->text, error) != CT_OK)
            status = ct_lines_blame(lines, error);
    }
    char *rest = lines->text + strlen("end"), expected[20];
    snprintf(expected, sizeof expected, "%08lx", sum);
    const char *word = next_word(&rest);
    const bool edited = !strcmp(word, "edited");
    if ((!edited && strcmp(word, expected) != 0) || *next_word(&rest))
        return damaged(
            lines, "the checksum is wrong. If you changed it yourself, make this line 'end edited'",
            error);
    CT_TRY(status);
    CT_TRY(next_line(lines, error));
    if (lines->text)
        return damaged(lines, "there is text after the 'end' line", error);
    if (edited && !replay->script->count)
        return CT_FAIL(error, CT_BAD_INPUT, "%s has no command to check", lines->name);
    return CT_OK;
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
