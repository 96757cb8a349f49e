/* The jobs that spread. Rank 0 runs chiptest's own commands, and the linker (--wrap) sends three of
 * their library calls to the `lead` functions. Those order the other ranks to `follow`. */
#ifndef CT_CLUSTER_JOBS_H
#define CT_CLUSTER_JOBS_H

#include "chiptest/regress.h"
#include "chiptest/sets.h"
#include "cluster/ranks.h"
#include "perft/crew.h"

#include <limits.h>

/* Plain data: it holds no pointers. */
typedef struct {
    enum { ORDER_LEAVE, ORDER_PERFT, ORDER_REGRESS, ORDER_SEARCH } kind;
    unsigned threads;
    char backend[16];
    union {
        struct {
            unsigned hash_megabytes;
            bool no_bulk, stats;
            char simd[16];
        } perft;
        struct {
            uint64_t seed, cycles;
            ct_side inject;
        } regress;
        struct {
            ct_position root;
            unsigned depth;
            bool cumulative, symmetry;
            uint64_t memory;
            char path[PATH_MAX]; /* empty if it only counts */
        } search;
    };
} job_order;

/* Fills in the backend, and sends the order. Until job_end(), rank 0 cannot dismiss the others, and
 * has to abort them. job_end() returns `status`. */
ct_status job_begin(job_order *order, const ct_backend_spec *backend, ct_error *error);
ct_status job_end(ct_status status);

/* Of this job's ranks, how many share this machine. */
unsigned job_neighbours(void);

ct_status lead_perft(ct_perft_crew *crew, const ct_perft_exchange *exchange,
                     ct_error *error) __asm__("__wrap_ct_perft_crew_run");
ct_status lead_regress(const ct_regress_options *options, ct_regress_result *result,
                       ct_error *error) __asm__("__wrap_ct_regress");
ct_status lead_search(const ct_set_search *search, const ct_set_options *options, ct_set_info *info,
                      ct_error *error) __asm__("__wrap_ct_set_build");

ct_status follow_perft(const job_order *order, ct_error *error);
ct_status follow_regress(const job_order *order, ct_error *error);
ct_status follow_search(const job_order *order, ct_error *error);

#endif
