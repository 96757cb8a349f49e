#include "cli/commands/perft_stats.h"

#include "cli/cli.h"
#include "perft/counts.h"

#include <inttypes.h>
#include <string.h>

enum { MATES = 6, DISCOVERED_CHECKS, DOUBLE_CHECKS, COUNT_TEXT_SIZE = 24 };

static const struct {
    const char *field, *label, *heading;
} names[CT_PERFT_FIELDS] = {
    {"nodes", "Nodes", "Nodes"},
    {"captures", "Captures", "Captures"},
    {"en_passant", "En passant", "E.p."},
    {"castles", "Castles", "Castles"},
    {"promotions", "Promotions", "Promotions"},
    {"checks", "Checks", "Checks"},
    {"mates", "Mates", "Mates"},
    {"discovered_checks", "Discovered checks", "Discovered"},
    {"double_checks", "Double checks", "Double"},
};

typedef struct {
    ct_perft_tally tally;
    int known; /* how many of its fields */
} row;

static row row_at(const ct_perft_result *result, unsigned depth, unsigned deepest) {
    if (depth < deepest)
        return (row){{result->by_depth[depth]}, CT_PERFT_FIELDS};
    return (row){{result->counts},
                 result->check_kinds_unknown ? DISCOVERED_CHECKS : CT_PERFT_FIELDS};
}

static json_t *add_counts(json_t *object, row counts) {
    for (int i = 0; i < CT_PERFT_FIELDS; i++)
        json_object_set_new(object, names[i].field,
                            i < counts.known ? cli_json_count(counts.tally.fields[i])
                                             : json_null());
    return object;
}

json_t *cli_perft_stats_json(const ct_perft_result *result, unsigned depth) {
    json_t *object = add_counts(json_object(), row_at(result, depth, depth)), *rows = json_array();
    for (unsigned each = 1; each <= depth; each++)
        json_array_append_new(
            rows, add_counts(json_pack("{si}", "depth", (int)each), row_at(result, each, depth)));
    json_object_set_new(object, "depths", rows);
    return object;
}

static const char *text_of(row counts, int field, char text[COUNT_TEXT_SIZE]) {
    snprintf(text, COUNT_TEXT_SIZE, "%" PRIu64, counts.tally.fields[field]);
    return field < counts.known ? text : "unknown";
}

static void print_table(const ct_perft_result *result, unsigned depth) {
    /* The published tables end with the mates. */
    static const int order[] = {0, 1, 2, 3, 4, 5, DISCOVERED_CHECKS, DOUBLE_CHECKS, MATES};
    char text[COUNT_TEXT_SIZE];
    int widths[CT_PERFT_FIELDS];
    printf("\nDepth");
    for (int i = 0; i < CT_PERFT_FIELDS; i++) {
        widths[i] = (int)strlen(names[order[i]].heading);
        for (unsigned each = 1; each <= depth; each++) {
            const int width = (int)strlen(text_of(row_at(result, each, depth), order[i], text));
            widths[i] = width > widths[i] ? width : widths[i];
        }
        printf("  %*s", widths[i], names[order[i]].heading);
    }
    for (unsigned each = 1; each <= depth; each++) {
        printf("\n%5u", each);
        for (int i = 0; i < CT_PERFT_FIELDS; i++)
            printf("  %*s", widths[i], text_of(row_at(result, each, depth), order[i], text));
    }
    printf("\n\n");
}

void cli_print_perft_stats(const ct_perft_result *result, unsigned depth) {
    char text[COUNT_TEXT_SIZE];
    for (int i = 1; i < CT_PERFT_FIELDS; i++)
        printf("%s: %s\n", names[i].label, text_of(row_at(result, depth, depth), i, text));
    if (depth)
        print_table(result, depth);
}
