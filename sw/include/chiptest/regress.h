#ifndef CHIPTEST_REGRESS_H
#define CHIPTEST_REGRESS_H

#include "chiptest/backend.h"

/* ==== Random regressions ====
 *
 * The model and the RTL in lock-step under constrained-random stimulus, with the software
 * generator as the reference; docs/verification.md has the details. Runs share nothing, so threads
 * may start them freely. */

typedef enum {
    CT_SIDE_NONE = 0,
    CT_SIDE_MODEL = 1,
    CT_SIDE_RTL = 2, /* or the board that runs it */
    CT_SIDE_BOTH = 3
} ct_side;

typedef struct {
    uint64_t seed;
    uint64_t cycles;
    unsigned threads; /* 0 is 1. It does not change the result */
    /* No name, or "lockstep": compare every cycle. "rtl" or "serial:DEVICE": every response. */
    ct_backend_spec backend;
    ct_side inject;       /* plant a fault, chosen by the seed, in the model, the RTL or both */
    bool no_shrink;       /* report a failure as it was found, blame nobody, and save nothing */
    const char *out;      /* the folder for a failure's files, made if need be; NULL for "." */
    const char *vectors;  /* if set, a file for each cycle's inputs and expected outputs */
    const char *coverage; /* if set, a file for the hits of each bin, after a run that passes */
    ct_progress progress;
    bool force;     /* the files may replace those of another kind */
    bool pins_only; /* compare the ports in every cycle, and nothing inside */
} ct_regress_options;

enum { CT_REGRESS_PATH_SIZE = 4096 };

typedef struct {
    uint64_t seed;
    uint64_t cycles;         /* up to the first failure, if there is one */
    unsigned bins, bins_hit; /* of the functional coverage plan */
    const char *planted;     /* the planted fault's name, or NULL */

    /* The rest is about the first failure, shrunk. */
    bool failed;
    ct_side blamed;         /* who disagrees with the reference; CT_SIDE_NONE if it cannot tell */
    unsigned men, commands; /* the five commands that load the board count too */
    char fen[CT_FEN_SIZE];
    char replay[CT_REGRESS_PATH_SIZE], waveform[CT_REGRESS_PATH_SIZE]; /* empty if not written */
    char report[2 * CT_MESSAGE_SIZE];                                  /* for a person */
    char view[CT_REGRESS_PATH_SIZE]; /* GTKWave's save file for the waveform */
} ct_regress_result;

/* CT_OK means that `result` is filled in, whether the chip passed or not. CT_BAD_INPUT for options
 * that do not go together or a path that cannot be written; CT_FAILED if a board stops answering.
 */
ct_status ct_regress(const ct_regress_options *options, ct_regress_result *result, ct_error *error);

/* Runs a saved failure again, with its planted fault if it had one. Of the options it takes
 * `backend`, `pins_only`, `force` and `out`: if that is set, the waveform is written anew.
 * CT_BAD_INPUT for a damaged file, or one of an unknown version. */
ct_status ct_regress_replay(const char *path, const ct_regress_options *options,
                            ct_regress_result *result, ct_error *error);

/* "none", "model", "rtl" or "both". */
const char *ct_side_name(ct_side side);

#endif
