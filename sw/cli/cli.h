/* The command line's frame. The build lists for main() every `const cli_command cli_cmd_NAME` that
 * a file in sw/cli/commands defines. */
#ifndef CT_CLI_CLI_H
#define CT_CLI_CLI_H

#include "base/error.h"
#include "base/lines.h"
#include "chiptest/backend.h"

#include <jansson.h>

enum { CLI_MAX_OPTIONS = 24, CLI_ANY_NUMBER = 1 << 20 };

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what the help calls its value, in [] if optional; NULL for a switch */
    const char *help;
} cli_option;

// clang-format off
#define CLI_POSITION_OPTIONS \
    {"fen", "FEN", "the position, in FEN, X-FEN or Shredder-FEN (default: the start)"}, \
    {"moves", "MOVES", "moves to play first, in UCI or SAN"}, \
    {"chess960", NULL, "write castling as king-takes-rook"}
#define CLI_CORE_OPTION {"core", "fast|compact", "the core that is simulated (default: fast)"}
#define CLI_BACKEND_OPTIONS \
    {"backend", "B", "sw (default), model, rtl, lockstep, systemc, serial:DEVICE or design:FOLDER"}, \
    CLI_CORE_OPTION, \
    {"baud", "N", "the serial link's speed (default: 1000000)"}
#define CLI_THREADS_OPTION {"threads", "N", "how many threads share the work (default: 1)"}
#define CLI_FORCE_OPTION {"force", NULL, "replace a file of another kind"}
#define CLI_JSON_OPTION {"json", NULL, "print one JSON object"}
// clang-format on

typedef enum {
    CLI_MOVES_AND_PERFT,
    CLI_COSIMULATION,
    CLI_POSITIONS,
    CLI_PLAYING,
    CLI_GAMES,
    CLI_SECTIONS
} cli_section;

typedef struct cli_args cli_args;

typedef struct {
    const char *name; /* one word, or two: "set build" */
    cli_section section;
    const char *summary; /* one short line */
    const char *usage;   /* what follows the name, such as "FILE [POSITION]"; may be NULL */
    const char *details; /* more help; may be NULL */
    const char *example; /* a whole command line */
    int min_operands, max_operands;
    cli_option options[CLI_MAX_OPTIONS];
    /* Its result is the exit status. A message left in `error` is printed if it is not CT_OK. */
    ct_status (*run)(const cli_args *args, ct_error *error);
    int variant; /* tells apart the commands that share a `run` */
    /* In place of `run`: the helper program that takes this word and all that follows it. */
    const char *program;
    const struct cli_jobs *jobs; /* of a command that can spread over ranks: see cli/jobs.h */
} cli_command;

struct cli_args {
    const cli_command *command;
    bool given[CLI_MAX_OPTIONS];
    char *values[CLI_MAX_OPTIONS];
    const char **operands;
    int operand_count;
    char **argv; /* the whole command line */
};

/* Runs the command that `argv` names, and returns the exit status. `commands` ends with NULL. */
int cli_main(const cli_command *const *commands, int argc, char **argv);

/* Becomes the command's helper program, or chiptest-mpi if it spreads over ranks and there are
 * several. Returns CT_OK if it runs in this process. */
ct_status cli_hand_over(const cli_command *command, char **argv, ct_error *error);

/* How many processes mpirun or srun started together; 1 without them, or with CHIPTEST_MPI=0. */
long cli_launched_ranks(void);

/* ---- Reading options ---- */

/* NULL if the option was not given; "" for a switch that was. */
const char *cli_text(const cli_args *args, const char *name);
bool cli_given(const cli_args *args, const char *name);
ct_status cli_require(const cli_args *args, const char *name, ct_error *error);

/* CT_BAD_INPUT if both were given. */
ct_status cli_exclude(const cli_args *args, const char *name, const char *other, ct_error *error);

/* CT_BAD_INPUT if the option names an output that is one of `inputs`, which end with NULL. */
ct_status cli_spare_inputs(const cli_args *args, const char *name, const char *const *inputs,
                           ct_error *error);

/* Leave `*value` as it is if the option was not given. */
ct_status cli_number(const cli_args *args, const char *name, uint64_t least, uint64_t most,
                     uint64_t *value, ct_error *error);
ct_status cli_unsigned(const cli_args *args, const char *name, unsigned least, unsigned most,
                       unsigned *value, ct_error *error);
/* `words` ends with NULL; `*value` becomes an index into it. */
ct_status cli_choice(const cli_args *args, const char *name, const char *const *words,
                     unsigned *value, ct_error *error);
ct_status cli_threads(const cli_args *args, unsigned *value, ct_error *error);

/* Reads --seed, or makes a new one. */
ct_status cli_seed(const cli_args *args, uint64_t *seed, ct_error *error);

/* Reads CLI_POSITION_OPTIONS, and prints the FEN's warning. */
ct_status cli_position(const cli_args *args, ct_setup *setup, ct_error *error);
/* Reads CLI_CORE_OPTION. */
ct_status cli_core(const cli_args *args, bool *compact, ct_error *error);

/* Reads CLI_BACKEND_OPTIONS. Without --backend, the first gives "sw" and the second `usual`. */
ct_status cli_backend(const cli_args *args, ct_backend_spec *spec, ct_error *error);
ct_status cli_backend_or(const char *usual, const cli_args *args, ct_backend_spec *spec,
                         ct_error *error);

/* ---- Printing ---- */

void cli_print_overview(FILE *out, const cli_command *const *commands);
void cli_print_command_help(const cli_command *command);

/* Prints the object on one line, and releases it. */
ct_status cli_print_json(json_t *object, ct_error *error);
json_t *cli_json_count(uint64_t count);
json_t *cli_json_key(uint64_t key);
/* For text from outside, which need not be UTF-8. */
json_t *cli_json_text(const char *text);

/* Adds `cycles`, `requests`, `link_bytes` and `board_seconds`, which is null if it is unknown, and
 * returns the object. The second call prints them as a line on standard error. Both do nothing
 * with the software generator's figures. */
json_t *cli_json_add_figures(json_t *object, ct_board_figures figures);
void cli_print_figures(ct_board_figures figures);

void cli_warn(const char *format, ...) CT_PRINTF(1);

/* Prints a file's first few warnings, and counts all in `count`, an unsigned long. The second call
 * tells how many were left out. */
void cli_warn_of_line(void *count, const ct_lines *lines, const char *warning);
void cli_end_warnings(unsigned long count);

/* A bar with the time left, on standard error, drawn only on a terminal and only for long jobs. */
typedef struct {
    const char *label;
    double started, drawn;
} cli_progress_bar;

ct_progress cli_progress_start(cli_progress_bar *bar, const char *label);
void cli_progress_end(cli_progress_bar *bar);

#endif
