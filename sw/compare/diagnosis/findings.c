#include "compare/diagnosis/findings.h"

#include "backend/traits.h"
#include "compare/diagnosis/shrink.h"
#include "compare/sides/spelling.h"
#include "count/count.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_FAILED_POSITIONS = 20,
    MOST_NODES_OF_A_HANG = 5000, /* one that needs more cannot be told from slowness */
    LITTLE_PATIENCE = 1,
    SOME_PATIENCE = 5
};

_Static_assert(CT_WAVEFORM_NAME_SIZE >= PATH_MAX, "a finding holds a waveform's path");

const char *ct_finding_kind_name(ct_finding_kind kind) {
    static const char *const names[] = {"none", "make",     "unmake", "state", "crash",
                                        "hang", "generate", "count",  "order"};
    return names[kind];
}

static void name_path(ct_setup *setup, const ct_path *path, ct_move_texts *names) {
    for (unsigned ply = 0; ply < path->count; ply++) {
        ct_listed_move_uci(setup, path->moves[ply], names->moves[names->count++]);
        ct_setup_play_move(setup, path->moves[ply]);
    }
}

static void name_moves(const ct_setup *setup, const ct_move_list *list, ct_move_texts *names) {
    for (names->count = 0; names->count < list->count; names->count++)
        ct_listed_move_uci(setup, list->moves[names->count], names->moves[names->count]);
}

static void note_first(const ct_failed_position *failed, const ct_located_fault *fault,
                       ct_comparison *first) {
    ct_setup setup = *failed->setup;
    name_path(&setup, &fault->lead, &first->path);
    name_path(&setup, &fault->path, &first->path);
    name_moves(&setup, &fault->omitted, failed->in_backend ? &first->missing : &first->extra);
    name_moves(&setup, &fault->illegal, failed->in_backend ? &first->extra : &first->missing);
    first->position = setup.position;
    first->equal = false;
}

static ct_status write_finding(const ct_failed_position *failed, const ct_located_fault *fault,
                               ct_finding *finding, ct_error *error) {
    ct_setup end = fault->setup;
    *finding = (ct_finding){fault->kind, failed->in_backend, .depth = fault->depth,
                            .nodes = ct_count_leaves(&end.position, fault->depth, true)};
    snprintf(finding->why, sizeof finding->why, "%s", fault->why.text);
    ct_fen_with_passed_square(&fault->setup, finding->fen);
    ct_fen_with_passed_square(failed->setup, finding->found_in);
    if (fault->kind == CT_FINDING_STATE && failed->previous)
        ct_fen_with_passed_square(failed->previous, finding->previous);
    name_path(&end, &fault->path, &finding->path);
    name_moves(&end, &fault->omitted, &finding->omitted);
    name_moves(&end, &fault->illegal, &finding->illegal);
    ct_backend *backend = failed->judge->suspect->backend;
    return backend ? ct_backend_save_waveform(backend, &end, finding->waveform, error) : CT_OK;
}

static ct_finding *find(const ct_findings *findings, const ct_failed_position *failed,
                        const ct_located_fault *fault) {
    ct_finding *all = findings->result->findings;
    for (unsigned i = 0; i < findings->result->finding_count; i++)
        if (all[i].in_backend == failed->in_backend && ct_same_fault(&findings->faults[i], fault))
            return &all[i];
    return NULL;
}

static void restart(const ct_judge *judge) {
    if (judge->suspect->restart)
        judge->suspect->restart(judge->suspect);
}

static bool hung(const ct_failed_position *failed) {
    return failed->trial->given.outcome == CT_HUNG;
}

static ct_status locate(const ct_failed_position *failed, ct_located_fault *fault,
                        ct_error *error) {
    failed->judge->patience = hung(failed) ? SOME_PATIENCE : 0;
    CT_TRY(ct_locate_fault(failed->judge, failed->setup, failed->depth, fault, error));
    const bool slow =
        fault->kind == CT_FINDING_HANG && fault->depth > 2 && fault->nodes > MOST_NODES_OF_A_HANG;
    char fen[CT_FEN_SIZE];
    if (slow || (hung(failed) && fault->kind == CT_FINDING_NONE))
        return CT_FAIL(error, CT_FAILED,
                       "timed out at depth %u in %s: %s. It answers for less, so it may only be "
                       "slow: raise --timeout",
                       failed->depth, ct_fen_with_passed_square(failed->setup, fen),
                       failed->trial->given.how);
    if (fault->kind == CT_FINDING_NONE)
        ct_note_passing_fault(failed->judge, failed->setup, failed->depth, failed->trial, fault);
    return CT_OK;
}

/* Haste or what an engine keeps can mislead the shrinker, so its result is tried once more. */
static bool shrink_with(unsigned patience, ct_judge *judge, ct_located_fault *fault) {
    const unsigned usual = judge->patience;
    ct_located_fault small = *fault, again;
    judge->patience = patience;
    ct_shrink_fault(judge, &small);
    judge->patience = usual;
    restart(judge);
    if (ct_locate_fault(judge, &small.setup, small.depth, &again, NULL) != CT_OK ||
        !ct_same_fault(&small, &again))
        return false;
    *fault = again;
    return true;
}

/* Each step of shrinking a hang has to wait for it, so that is first tried in haste. */
static void shrink(ct_judge *judge, ct_located_fault *fault) {
    if (fault->kind != CT_FINDING_HANG || !shrink_with(LITTLE_PATIENCE, judge, fault))
        shrink_with(SOME_PATIENCE, judge, fault);
}

/* For a fault that has not been seen, or that may be gone when the suspect has been restarted. */
static ct_status investigate(ct_findings *findings, const ct_failed_position *failed,
                             ct_finding **finding, ct_error *error) {
    ct_check_result *result = findings->result;
    ct_located_fault fault;
    restart(failed->judge);
    CT_TRY(locate(failed, &fault, error));
    if (!result->failed)
        note_first(failed, &fault, &result->first);
    *finding = find(findings, failed, &fault);
    if (*finding)
        return CT_OK;
    if (findings->shrinks && fault.kind != CT_FINDING_STATE)
        shrink(failed->judge, &fault);
    *finding = &result->findings[result->finding_count];
    CT_TRY(write_finding(failed, &fault, *finding, error));
    findings->faults[result->finding_count++] = fault;
    return CT_OK;
}

ct_status ct_add_failure(ct_findings *findings, const ct_failed_position *failed,
                         const ct_finding **finding, ct_error *error) {
    ct_finding *found = NULL;
    if (findings->result->failed && !hung(failed)) {
        ct_located_fault fault;
        CT_TRY(locate(failed, &fault, error));
        found = find(findings, failed, &fault);
    }
    if (!found)
        CT_TRY(investigate(findings, failed, &found, error));
    failed->judge->patience = 0;
    findings->result->failed++;
    found->positions++;
    *finding = found;
    return CT_OK;
}

bool ct_findings_are_full(const ct_findings *findings) {
    return findings->result->finding_count == CT_MAX_FINDINGS ||
           findings->result->failed == MOST_FAILED_POSITIONS;
}

/* Within a kind, the one that most positions show comes first. */
static int by_kind(const void *left, const void *right) {
    const ct_finding *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->positions != b->positions ? (int)b->positions - (int)a->positions
                                        : strcmp(a->why, b->why);
}

void ct_sort_findings(ct_check_result *result) {
    qsort(result->findings, result->finding_count, sizeof *result->findings, by_kind);
}
