/* What `compare` prints and writes. */
#ifndef CT_CLI_COMMANDS_COMPARE_REPORT_H
#define CT_CLI_COMMANDS_COMPARE_REPORT_H

#include "chiptest/compare.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const ct_check_job *job;
    const ct_compare_options *options;
    const ct_check_result *result;
    char first_fen[CT_FEN_SIZE]; /* for one position: that of the result's `first` */
    double seconds;
} cli_comparison;

const char *cli_side_name(const ct_compare_options *options, bool backend);

json_t *cli_json_of_comparison(const cli_comparison *comparison);
void cli_print_comparison(const cli_comparison *comparison);
void cli_print_finding(FILE *out, const ct_compare_options *options, const ct_finding *finding);

/* A perft suite of the findings. Write errors stay on the stream. */
void cli_write_failures(FILE *out, const ct_check_result *result);

#endif
