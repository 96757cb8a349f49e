/* One run of a build tool: its words, and the log of what it printed. */
#ifndef CT_DESIGN_TOOL_H
#define CT_DESIGN_TOOL_H

#include "base/error.h"

#include <stdbool.h>

enum { CT_TOOL_MOST_WORDS = 2048, CT_TOOL_MOST_ALIASES = 256 };

/* Starts as zeros. */
typedef struct {
    char *words[CT_TOOL_MOST_WORDS + 1];
    unsigned count;
    struct {
        char *path, name[24];
        int descriptor;
    } aliases[CT_TOOL_MOST_ALIASES];
    unsigned alias_count;
} ct_tool;

ct_status ct_tool_add(ct_tool *tool, ct_error *error, const char *format, ...) CT_PRINTF(3);

bool ct_tool_is_plain(const char *path);

/* Verilator cuts a file's name at a space, so that its messages name no file. For such a path this
 * gives a plain name that the tool can open, and the log gets the real one back. */
ct_status ct_tool_plain_name(ct_tool *tool, const char *path, const char **name, ct_error *error);

/* Waits for the tool. CT_FAILED if it cannot be started or a signal ends it. */
ct_status ct_tool_run(ct_tool *tool, const char *log, bool *succeeded, ct_error *error);

void ct_tool_release(ct_tool *tool);

#endif
