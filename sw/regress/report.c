#include "regress/report.h"

#include "base/junit.h"

#include <inttypes.h>
#include <string.h>

double ct_regress_coverage_percent(const ct_regress_result *result) {
    const unsigned hundredths = result->bins ? 10000 * result->bins_hit / result->bins : 0;
    return hundredths / 100.0;
}

bool ct_regress_is_shrunk(const ct_regress_result *result) {
    return result->failed && *result->fen;
}

void ct_write_shell_word(FILE *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fputs(quote, out);
    for (; *word; word++)
        *word == '\'' ? fputs("'\\''", out) : fputc(*word, out);
    fputs(quote, out);
}

void ct_regress_write_waveform(FILE *out, const ct_regress_result *result) {
    if (!*result->waveform)
        return;
    fprintf(out, "Waveform: %s\nOpen it: gtkwave ", result->waveform);
    fputs(*result->waveform == '-' ? "-- " : "", out);
    ct_write_shell_word(out, result->waveform);
    fputc(' ', out);
    ct_write_shell_word(out, result->view);
    fputc('\n', out);
}

void ct_regress_write_failure(FILE *out, const ct_regress_result *result, const char *rerun) {
    static const char *const verdicts[] = {
        "neither side: the software reference finds no wrong answer", "the model", "the RTL",
        "both the model and the RTL, unless the software reference is wrong"};
    fprintf(out, "%s\n", result->report);
    if (result->planted)
        fprintf(out, "Planted: %s\n", result->planted);
    if (ct_regress_is_shrunk(result))
        fprintf(out, "Blamed: %s\n", verdicts[result->blamed]);
    ct_regress_write_waveform(out, result);
    fprintf(out, "Run it again: %s\n", rerun);
}

void ct_regress_write_junit(FILE *out, const ct_regress_result *result, const char *rerun,
                            double seconds) {
    char seed[24], cycles[24], coverage[24], blamed[24], details[2 * sizeof *result] = "";
    snprintf(seed, sizeof seed, "%" PRIu64, result->seed);
    snprintf(cycles, sizeof cycles, "%" PRIu64, result->cycles);
    snprintf(coverage, sizeof coverage, "%g", ct_regress_coverage_percent(result));
    snprintf(blamed, sizeof blamed, "blamed: %s", ct_side_name(result->blamed));
    FILE *text = result->failed ? fmemopen(details, sizeof details - 1, "w") : NULL;
    if (text) {
        ct_regress_write_failure(text, result, rerun);
        fclose(text);
    }
    const ct_junit_property properties[] = {{"seed", seed},
                                            {"cycles", cycles},
                                            {"coverage", coverage},
                                            {"version", ct_version()},
                                            {"simulator", CT_SIMULATOR}};
    const ct_junit_case verdict = {"the RTL agrees with the model", seconds,
                                   result->failed ? blamed : NULL, details};
    ct_junit_write(out, &(ct_junit_suite){"regress", properties,
                                          sizeof properties / sizeof *properties, &verdict, 1});
}
