/* JSON, warnings and the progress bar. */
#include "base/clock.h"
#include "base/text.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, MOST_WARNINGS = 10 };
#define QUIET_SECONDS 1.0
#define REDRAW_SECONDS 0.2

ct_status cli_print_json(json_t *object, ct_error *error) {
    if (!object)
        return CT_OUT_OF_MEMORY(error);
    json_dumpf(object, stdout, JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(object);
    return CT_OK;
}

json_t *cli_json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *cli_json_key(uint64_t key) {
    return json_sprintf("%016" PRIx64, key);
}

json_t *cli_json_text(const char *text) {
    const size_t size = strlen(text), room = CT_TEXT_GROWTH * size + 1;
    char *utf8 = malloc(room);
    json_t *string = utf8 && ct_text_to_utf8(text, size, utf8, room) ? json_string(utf8) : NULL;
    free(utf8);
    return string;
}

static double cycles_a_move(ct_board_figures figures) {
    return (double)figures.cycles / (double)figures.design_moves;
}

static json_t *add_design_figures(json_t *object, ct_board_figures figures) {
    json_object_set_new(object, "cycles", cli_json_count(figures.cycles));
    json_object_set_new(object, "design_positions", cli_json_count(figures.design_positions));
    json_object_set_new(object, "design_moves", cli_json_count(figures.design_moves));
    json_object_set_new(object, "cycles_per_move",
                        figures.design_moves ? json_real(cycles_a_move(figures)) : json_null());
    return object;
}

static void print_design_figures(ct_board_figures figures) {
    fflush(stdout);
    fprintf(stderr, "%" PRIu64 " cycles for %" PRIu64 " moves in %" PRIu64 " position%s",
            figures.cycles, figures.design_moves, figures.design_positions,
            figures.design_positions == 1 ? "" : "s");
    if (figures.design_moves)
        fprintf(stderr, ": %.2f cycles a move", cycles_a_move(figures));
    fputc('\n', stderr);
}

json_t *cli_json_add_figures(json_t *object, ct_board_figures figures) {
    if (figures.design_positions)
        return add_design_figures(object, figures);
    if (!figures.requests)
        return object;
    json_object_set_new(object, "cycles", cli_json_count(figures.cycles));
    json_object_set_new(object, "requests", cli_json_count(figures.requests));
    json_object_set_new(object, "link_bytes", cli_json_count(figures.link_bytes));
    json_object_set_new(object, "board_seconds",
                        isnan(figures.board_seconds) ? json_null()
                                                     : json_real(figures.board_seconds));
    return object;
}

void cli_print_figures(ct_board_figures figures) {
    if (figures.design_positions)
        print_design_figures(figures);
    if (!figures.requests)
        return;
    fflush(stdout);
    fprintf(stderr,
            "%" PRIu64 " cycles, %" PRIu64 " requests, %" PRIu64 " link bytes: ", figures.cycles,
            figures.requests, figures.link_bytes);
    if (isnan(figures.board_seconds))
        fputs("an unknown time, since the board does not tell its clock\n", stderr);
    else
        fprintf(stderr, "%.3f s on a board\n", figures.board_seconds);
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("chiptest: warning: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cli_warn_of_line(void *count, const ct_lines *lines, const char *warning) {
    if (++*(unsigned long *)count <= MOST_WARNINGS)
        cli_warn("%s:%lu: %s", lines->name, lines->number, warning);
}

void cli_end_warnings(unsigned long count) {
    if (count > MOST_WARNINGS)
        cli_warn("%lu more lines have warnings", count - MOST_WARNINGS);
}

static void draw_bar(void *context, double done) {
    cli_progress_bar *bar = context;
    const double now = ct_seconds(), spent = now - bar->started;
    if (spent < QUIET_SECONDS || now - bar->drawn < REDRAW_SECONDS || done <= 0 || done > 1)
        return;
    bar->drawn = now;
    const long left = (long)(spent * (1 - done) / done + 0.5);
    fprintf(stderr, "\r%s [%-*.*s] %3d%%  %ld:%02ld:%02ld left\033[K", bar->label, BAR_WIDTH,
            (int)(done * BAR_WIDTH), "##############################", (int)(done * 100),
            left / 3600, left / 60 % 60, left % 60);
}

ct_progress cli_progress_start(cli_progress_bar *bar, const char *label) {
    *bar = (cli_progress_bar){.label = label, .started = ct_seconds()};
    return (ct_progress){isatty(STDERR_FILENO) ? draw_bar : NULL, bar};
}

void cli_progress_end(cli_progress_bar *bar) {
    if (bar->drawn > 0)
        fputs("\r\033[K", stderr);
    bar->drawn = 0;
}
