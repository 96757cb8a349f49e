/* Runs a comparison: takes the positions in turn, and hands each failure to the diagnosis. */
#include "backend/traits.h"
#include "base/clock.h"
#include "chess/movegen.h"
#include "compare/diagnosis/findings.h"
#include "compare/pair.h"
#include "compare/positions/suite.h"
#include "compare/sides/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    const ct_check_job *job;
    const ct_compare_options *options;
    ct_check_result *result;
    ct_pair pair;
    ct_judge judges[CT_SIDES];
    ct_compare_cases list;
    ct_setup previous;
    ct_findings findings;
} comparison;

/* ---- Depth ---- */

/* It stops counting once it is past `most`. */
static uint64_t count_up_to(const ct_position *position, unsigned depth, unsigned left_out,
                            uint64_t most) {
    ct_move_list list;
    ct_generate(position, &list);
    if (left_out)
        ct_leave_out_moves(position, left_out, &list);
    uint64_t nodes = depth == 1 ? list.count : 0;
    for (unsigned i = 0; depth > 1 && i < list.count && nodes <= most; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        nodes += count_up_to(&child, depth - 1, left_out, most - nodes);
    }
    return nodes;
}

static unsigned depth_for(const comparison *run, const ct_compare_case *each) {
    if (run->job->depth)
        return run->job->depth;
    const uint64_t most = run->job->max_nodes ? run->job->max_nodes : each->max_nodes;
    unsigned depth = each->least_depth;
    for (; depth < each->most_depth; depth++) {
        const uint64_t nodes =
            count_up_to(&each->position, depth + 1, run->pair.rules->left_out, most);
        if (!nodes || nodes > most)
            break;
    }
    return depth;
}

/* ---- One position ---- */

/* Sets the totals, and `*finding` if a side fails. */
static ct_status compare_at(comparison *run, const ct_setup *setup, unsigned depth,
                            uint64_t totals[CT_SIDES], const ct_finding **finding,
                            ct_error *error) {
    ct_trial trials[CT_SIDES];
    int failing = -1;
    for (int i = CT_SIDES - 1; i >= 0; i--) {
        if (!run->pair.sides[i])
            continue;
        CT_TRY(ct_hold_trial(&run->judges[i], setup, NULL, depth, &trials[i], error));
        totals[i] = trials[i].given.uncounted ? 0 : trials[i].given.total;
        if (!run->pair.sides[!i])
            totals[!i] = trials[i].right.total;
        failing = trials[i].passed ? failing : i;
    }
    ct_check_result *result = run->result;
    if (!result->failed)
        result->first = (ct_comparison){true, depth, totals[CT_BACKEND_SIDE], totals[CT_OTHER_SIDE],
                                        .position = setup->position};
    if (failing < 0)
        return CT_OK;
    const ct_failed_position failed = {.judge = &run->judges[failing],
                                       .in_backend = failing == CT_BACKEND_SIDE,
                                       .setup = setup,
                                       .previous = result->positions ? &run->previous : NULL,
                                       .depth = depth,
                                       .trial = &trials[failing]};
    return ct_add_failure(&run->findings, &failed, finding, error);
}

static void add_up(uint64_t *sum, uint64_t nodes) {
    *sum = MIN(*sum + nodes, INT64_MAX);
}

/* A position that the user names is taken to ever greater depth, since that may be vast. */
static ct_status compare_case(comparison *run, const ct_compare_case *each, ct_error *error) {
    const ct_check_job *job = run->job;
    ct_check_result *result = run->result;
    ct_setup setup = ct_setup_of_case(each);
    if (job->suite && setup.chess960 && !ct_pair_range(&run->pair).chess960) {
        result->skipped++;
        return CT_OK;
    }
    setup.chess960 |= run->options->chess960;

    const double started = ct_seconds();
    const unsigned deepest = depth_for(run, each);
    const ct_finding *finding = NULL;
    uint64_t totals[CT_SIDES] = {0};
    unsigned depth = job->setup ? 0 : deepest - 1;
    while (!finding && depth < deepest)
        CT_TRY(compare_at(run, &setup, ++depth, totals, &finding, error));

    run->previous = setup;
    result->positions++;
    result->depth = MAX(result->depth, depth);
    add_up(&result->nodes, totals[CT_BACKEND_SIDE]);
    add_up(&result->reference_nodes, totals[CT_OTHER_SIDE]);
    result->stopped =
        finding && (finding->kind == CT_FINDING_HANG || ct_findings_are_full(&run->findings));
    char fen[CT_FEN_SIZE];
    if (job->on_position)
        job->on_position(job->context, ct_fen_with_passed_square(&setup, fen), depth,
                         ct_seconds() - started, finding);
    return CT_OK;
}

/* ---- All positions ---- */

/* A board that a fault has damaged can give an answer that is unreadable. What has been found by
 * then is worth more than that error. */
static ct_status compare_all(comparison *run, ct_error *error) {
    const ct_check_job *job = run->job;
    ct_check_result *result = run->result;
    const uint64_t count = job->random ? job->random : run->list.count;
    ct_random random = {job->seed};
    for (uint64_t i = 0; i < count && !result->stopped; i++) {
        const ct_compare_case each =
            job->random ? ct_random_case(&random, ct_pair_range(&run->pair)) : run->list.cases[i];
        ct_error cause = {""};
        const ct_status status = compare_case(run, &each, &cause);
        if (status != CT_OK && !result->failed)
            return CT_FAIL(error, status, "%s", cause.message);
        if (status != CT_OK && job->on_warning)
            job->on_warning(job->context, cause.message);
        result->stopped = status != CT_OK || (result->stopped && i + 1 < count);
        if (job->progress.report)
            job->progress.report(job->progress.context, (double)(i + 1) / (double)count);
    }
    if (!result->positions)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "nothing to compare: every position needs Chess960, which a side lacks");
    return CT_OK;
}

static ct_status check_job(const ct_check_job *job, ct_error *error) {
    if (job->depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 1 to %d", CT_MAX_PERFT_DEPTH);
    if (!!job->setup + !!job->suite + !!job->random > 1)
        return CT_FAIL(error, CT_BAD_INPUT, "name a position, a suite or random positions");
    return job->setup ? ct_position_validate(&job->setup->position, error) : CT_OK;
}

static ct_status perform(comparison *run, ct_error *error) {
    const ct_check_job *job = run->job;
    const ct_compare_options *options = run->options;
    CT_TRY(check_job(job, error));
    CT_TRY(ct_pair_check(options, error));
    if (job->setup)
        CT_TRY(ct_add_case(&run->list, ct_case_of(job->setup), error));
    if (job->suite)
        CT_TRY(ct_add_suite(&run->list, job, &run->result->unreached_counts, error));
    CT_TRY(ct_pair_open(&run->pair, options, error));
    if (!run->list.count && !job->random)
        CT_TRY(ct_add_gauntlet(&run->list, ct_pair_range(&run->pair), error));
    for (int i = 0; i < CT_SIDES; i++)
        run->judges[i] = (ct_judge){run->pair.sides[i], run->pair.rules, options->ordered,
                                    .chess960 = options->chess960};

    CT_TRY(compare_all(run, error));
    ct_check_result *result = run->result;
    const ct_side *other = run->pair.sides[CT_OTHER_SIDE];
    if (other && other->perft_command)
        snprintf(result->perft_command, sizeof result->perft_command, "%s", other->perft_command);
    result->first.board = result->board = ct_pair_figures(&run->pair);
    ct_name_rules(run->pair.rules->left_out, result->without);
    ct_sort_findings(result);
    return CT_OK;
}

static ct_status run_job(const ct_check_job *job, const ct_compare_options *options, bool shrinks,
                         ct_check_result *result, ct_error *error) {
    comparison run = {job, options, result, .findings = {result, .shrinks = shrinks}};
    memset(result, 0, sizeof *result);
    const ct_status status = perform(&run, error);
    ct_pair_close(&run.pair);
    free(run.list.cases);
    return status;
}

ct_status ct_check_generator(const ct_check_job *job, const ct_compare_options *options,
                             ct_check_result *result, ct_error *error) {
    return run_job(job, options, true, result, error);
}

ct_status ct_compare(const ct_position *position, unsigned depth, const ct_compare_options *options,
                     ct_comparison *result, ct_error *error) {
    if (!depth)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 1 to %d", CT_MAX_PERFT_DEPTH);
    ct_check_result *whole = malloc(sizeof *whole);
    if (!whole)
        return CT_OUT_OF_MEMORY(error);
    const ct_setup setup = {.position = *position};
    const ct_status status =
        run_job(&(ct_check_job){&setup, .depth = depth}, options, false, whole, error);
    *result = whole->first;
    free(whole);
    return status;
}
