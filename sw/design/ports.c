#include "design/ports.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/spelling.h"

#include <stdarg.h>
#include <stdlib.h>

enum { NAME_SIZE = 64, ARRAY = -1, MOST_EDITS = 3 };

typedef struct {
    const char *direction;
    char name[NAME_SIZE];
    long bits; /* or ARRAY */
} port;

static const port wanted[] = {
    {"input", "clk_i", 1},        {"input", "rst_i", 1},        {"input", "load_i", 1},
    {"input", "board_i", 256},    {"input", "black_i", 1},      {"input", "castling_i", 4},
    {"input", "en_passant_i", 8}, {"output", "valid_o", 1},     {"output", "from_o", 6},
    {"output", "to_o", 6},        {"output", "promotion_o", 3}, {"output", "done_o", 1},
};

enum { PORTS = sizeof wanted / sizeof *wanted };

typedef struct {
    bool seen[PORTS];
    char faults[CT_MESSAGE_SIZE];
} findings;

CT_PRINTF(2) static void add_fault(findings *found, const char *format, ...) {
    const size_t used = strlen(found->faults);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->faults + used, sizeof found->faults - used, format, arguments);
    va_end(arguments);
}

/* Verilator declares a port as "VL_IN8(&name,3,0);", and an array as "VL_IN8((&name)[4],3,0);" or,
 * in later versions, as "VlUnpacked<...> &name;", without its direction: it passes as an output. */
static bool read_port(const char *line, port *declared) {
    const char *name = strchr(line, '&'), *range = strchr(line, ',');
    *declared = (port){.bits = ARRAY};
    if (!strncmp(line, "VL_OUT", 6) || !strncmp(line, "VlUnpacked", 10))
        declared->direction = "output";
    else if (!strncmp(line, "VL_INOUT", 8))
        declared->direction = "inout";
    else if (!strncmp(line, "VL_IN", 5))
        declared->direction = "input";
    if (!declared->direction || !name || !range)
        return false;
    snprintf(declared->name, NAME_SIZE, "%.*s", (int)strcspn(name + 1, ",);"), name + 1);
    if (name[strcspn(name, ",);")] == ',') {
        char *end;
        const long left = strtol(range + 1, &end, 10);
        declared->bits = labs(left - strtol(end + 1, NULL, 10)) + 1;
    }
    return true;
}

static void check_port(const port *declared, findings *found) {
    ct_spelling spelling = {.typed = declared->name};
    for (int i = 0; i < PORTS; i++) {
        ct_spelling_offer(&spelling, wanted[i].name);
        if (strcmp(declared->name, wanted[i].name) != 0)
            continue;
        found->seen[i] = true;
        if (declared->bits == ARRAY)
            add_fault(found, "\n  %s is an array, and must be a vector of width %ld",
                      declared->name, wanted[i].bits);
        else if (strcmp(declared->direction, wanted[i].direction) != 0)
            add_fault(found, "\n  %s is an %s, and must be an %s", declared->name,
                      declared->direction, wanted[i].direction);
        else if (declared->bits != wanted[i].bits)
            add_fault(found, "\n  %s has width %ld, and must have %ld", declared->name,
                      declared->bits, wanted[i].bits);
        return;
    }
    if (!strcmp(declared->direction, "output"))
        return;
    add_fault(found, "\n  %s is not in the port list, so nothing would drive it", declared->name);
    if (spelling.distance <= MOST_EDITS)
        add_fault(found, "; did you mean %s?", spelling.nearest);
}

ct_status ct_design_check_ports(const char *header, const char *top, ct_error *error) {
    findings found = {0};
    ct_lines lines;
    ct_status status;
    CT_TRY(ct_lines_open(&lines, header, error));
    while ((status = ct_lines_next(&lines, error)) == CT_OK && lines.text) {
        port declared;
        if (read_port(lines.text, &declared))
            check_port(&declared, &found);
    }
    ct_lines_close(&lines);
    CT_TRY(status);
    for (int i = 0; i < PORTS; i++)
        if (!found.seen[i])
            add_fault(&found, "\n  the %s %s, of width %ld, is missing", wanted[i].direction,
                      wanted[i].name, wanted[i].bits);
    if (*found.faults)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the ports of %s are not an adapter's (see 'chiptest adapt --help'):%s", top,
                       found.faults);
    return CT_OK;
}
