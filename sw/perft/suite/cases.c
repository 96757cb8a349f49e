#include "perft/suite/cases.h"

#include "base/array.h"
#include "base/error.h"
#include "chess/epd.h"
#include "perft/counts.h"
#include "perft/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

enum { MOST_CASES = 1 << 24 };

/* "8.902E+03" has all its digits; "8.9E+03" may have lost some. */
static bool read_exact_exponent(const char *text, uint64_t *value) {
    enum { DIGITS_OF_A_DOUBLE = 15 };
    const char *exponent = strcasestr(text, "E+");
    if (!exponent || !isdigit((unsigned char)*text) || !strchr(".eE", text[1]))
        return false;
    char *end;
    const long power = strtol(exponent + 2, NULL, 10), decimals = exponent - text - 2;
    const double number = strtod(text, &end);
    if (*end || power >= DIGITS_OF_A_DOUBLE || (power && power > decimals))
        return false;
    *value = (uint64_t)number;
    return (double)*value == number;
}

ct_status ct_suite_number(const char *text, const char *what, uint64_t *value, ct_error *error) {
    if (!*text)
        return CT_FAIL(error, CT_BAD_INPUT, "the %s is missing", what);
    const char *rest = ct_read_count(text, value);
    if (rest && !*rest)
        return CT_OK;
    if (read_exact_exponent(text, value))
        return CT_OK;
    if (strcasestr(text, "E+"))
        return CT_FAIL(error, CT_BAD_INPUT, "the %s '%.40s' may be rounded: write all its digits",
                       what, text);
    return CT_FAIL(error, CT_BAD_INPUT, "the %s is '%.40s', not a whole number below 2^63", what,
                   text);
}

ct_status ct_suite_add_nodes(ct_suite_reader *reader, uint64_t depth, uint64_t nodes,
                             ct_error *error) {
    ct_suite_cases *list = reader->list;
    CT_TRY(ct_perft_check_depth(depth, error));
    if (list->count == MOST_CASES)
        return CT_FAIL(error, CT_BAD_INPUT, "the suite has more than %d counts", MOST_CASES);
    if (!ct_make_room(&list->cases, &list->room, list->count + 1, sizeof *list->cases))
        return CT_OUT_OF_MEMORY(error);
    list->cases[list->count++] = (ct_suite_failure){.position = reader->setup.position,
                                                    .line = reader->lines.number,
                                                    .depth = (unsigned)depth,
                                                    .expected = nodes,
                                                    .halfmove_clock = reader->setup.halfmove_clock,
                                                    .move_number = reader->setup.move_number,
                                                    .passed_square = reader->setup.passed_square};
    return CT_OK;
}

ct_status ct_suite_add_count(ct_suite_reader *reader, uint64_t depth, const char *count,
                             ct_error *error) {
    uint64_t nodes;
    CT_TRY(ct_suite_number(count, "count", &nodes, error));
    return ct_suite_add_nodes(reader, depth, nodes, error);
}

/* Among words, a blank parts two numbers, and does not group one's digits. */
static ct_status add_words(ct_suite_reader *reader, const char *depth_text, const char *count,
                           ct_error *error) {
    uint64_t depth;
    const char *more = strpbrk(count, BLANKS);
    if (more)
        return CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s' beside a count", more + 1);
    CT_TRY(ct_suite_number(depth_text, "depth", &depth, error));
    return ct_suite_add_count(reader, depth, count, error);
}

ct_status ct_suite_add_depth_and_count(ct_suite_reader *reader, const char *text, ct_error *error) {
    char depth[48];
    text += strspn(text, BLANKS);
    const size_t length = strcspn(text, BLANKS);
    snprintf(depth, sizeof depth, "%.*s", (int)length, text);
    return add_words(reader, depth, text + length + strspn(text + length, BLANKS), error);
}

/* Other operations are passed over, but not one that looks like a mistyped count. */
static ct_status add_operation(ct_suite_reader *reader, ct_epd_operation operation,
                               ct_error *error) {
    const char *opcode = operation.opcode;
    if (!strcasecmp(opcode, "perft"))
        return ct_suite_add_depth_and_count(reader, operation.operands, error);
    if (toupper((unsigned char)opcode[0]) == 'D' && !islower((unsigned char)opcode[1]))
        return add_words(reader, opcode + 1, operation.operands, error);
    const bool comment = opcode[0] == 'c' && isdigit((unsigned char)opcode[1]);
    if (!islower((unsigned char)opcode[0]) || (!comment && strpbrk(opcode, "0123456789")))
        return CT_FAIL(error, CT_BAD_INPUT, "'%.40s' is no count; write 'D1 20'", opcode);
    return CT_OK;
}

ct_status ct_suite_add_position(ct_suite_reader *reader, char *text, ct_error *error) {
    ct_epd record;
    CT_TRY(ct_epd_read(text, &record, error));
    if (record.setup.warning[0] && reader->suite->on_warning) {
        ct_error warning;
        ct_error_set(&warning, "%s:%lu: %s", reader->lines.name, reader->lines.number,
                     record.setup.warning);
        reader->suite->on_warning(reader->suite->context, warning.message);
    }
    reader->setup = record.setup;
    reader->count_before_position = reader->list->count;
    for (unsigned i = 0; i < record.count; i++)
        CT_TRY(add_operation(reader, record.operations[i], error));
    return CT_OK;
}

ct_status ct_suite_end_position(ct_suite_reader *reader, ct_error *error) {
    if (reader->list->count > reader->count_before_position)
        return CT_OK;
    if (reader->counts_optional)
        return ct_suite_add_nodes(reader, 0, 1, error);
    return CT_FAIL(error, CT_BAD_INPUT, "no counts, such as ';D1 20', follow the position");
}
