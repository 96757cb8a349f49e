/* Threads that take numbered tasks from a source, count them, and hand the counts to a sink. */
#ifndef CT_PERFT_CREW_H
#define CT_PERFT_CREW_H

#include "perft/counter.h"

typedef struct {
    size_t number;
    const ct_position *position; /* NULL when no task is left; valid until the next call */
    unsigned depth;
} ct_perft_task;

/* The crew makes one of these calls at a time, from any of its threads. */
typedef struct {
    ct_status (*take)(void *context, ct_perft_task *task, ct_error *error);
    ct_status (*deliver)(void *context, size_t number, const ct_perft_tally *tally,
                         ct_error *error);
    void *context;
} ct_perft_exchange;

typedef struct {
    const ct_perft_options *options;
    ct_perft_counter counter; /* the calling thread's; it owns the table */
    uint64_t cycles;          /* of the chips that have been closed */
} ct_perft_crew;

/* Checks the options, and opens the table and the calling thread's counter. */
ct_status ct_perft_crew_open(ct_perft_crew *crew, const ct_perft_options *options, ct_error *error);

/* Works until the source is empty, or anything fails. */
ct_status ct_perft_crew_run(ct_perft_crew *crew, const ct_perft_exchange *exchange,
                            ct_error *error);

/* Returns the cycles of all its chips. Call it whether the crew opened or not. */
uint64_t ct_perft_crew_close(ct_perft_crew *crew);

#endif
