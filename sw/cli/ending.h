/* What the `ending` commands share. */
#ifndef CT_CLI_ENDING_H
#define CT_CLI_ENDING_H

#include "chiptest/endings.h"
#include "cli/cli.h"

// clang-format off
#define CLI_ENDING_OPTIONS \
    CLI_POSITION_OPTIONS, \
    {"dir", "DIR", "the folder of tables; those that are missing are solved and saved there"}, \
    {"memory", "MB", "the most memory for tables (default: 2048)"}
// clang-format on

typedef struct {
    const cli_args *args;
    ct_endings *endings;
    ct_setup setup;        /* with MATERIAL, some position that has it */
    cli_progress_bar *bar; /* end it before printing */
} cli_ending;

/* Reads CLI_ENDING_OPTIONS and the MATERIAL operand, if any, and opens the folder for `answer`. */
ct_status cli_run_ending(const cli_args *args, ct_status (*answer)(const cli_ending *, ct_error *),
                         ct_error *error);

/* ---- Maps ---- */

typedef struct {
    const char *name;  /* in JSON */
    const char *title; /* for people */
    const ct_ending_set *positions;
} cli_map_set;

typedef struct {
    const ct_position *position;
    const ct_ending_set *legal;
    const cli_map_set *sets; /* those to draw */
    unsigned set_count;
} cli_map;

/* With `all_kings`, a board for each square of white's king; else a board for each king, with the
 * other one where it stands. */
void cli_map_print(const cli_map *map, bool all_kings);

/* Draws both. */
ct_status cli_map_write_svg(const cli_map *map, const char *path, ct_error *error);

unsigned cli_map_count(const uint64_t rows[64]);

/* Whether nothing on the map rests on the rule for promotions. */
bool cli_map_is_exact(const cli_map *map);

#endif
