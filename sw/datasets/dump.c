/* A set as text. Threads label a batch of positions each, and write the batches in turn. */
#include "base/output.h"
#include "base/turns.h"
#include "base/workers.h"
#include "datasets/job.h"
#include "datasets/labels.h"
#include "datasets/text.h"

#include <sys/param.h>

#define TEXT_BYTES ((uint64_t)1 << 20)

typedef struct {
    const ct_set *set;
    const ct_set_labels *labels;
    const ct_set_options *options;
    FILE *out;
    const char *name;
    uint64_t positions, batch_size;
    atomic_uint_fast64_t batches_taken;
    ct_turns writing;
} dump;

/* A batch is long beside a change of turn, and short enough for an even share and a lively bar. */
static uint64_t batch_size_for(const ct_set_labels *labels) {
    if (labels->search_depth > 8 || labels->perft_depth > 4)
        return 1;
    return labels->search_depth || labels->perft_depth > 2 || labels->root ? 64 : 4096;
}

static ct_status label_batch(const dump *self, ct_labeller *labeller, ct_set_reader *reader,
                             uint64_t first, ct_buffer *text, ct_error *error) {
    CT_TRY(ct_set_reader_seek(reader, first, error));
    for (uint64_t left = MIN(self->batch_size, self->positions - first); left; left--) {
        ct_position position;
        uint64_t paths;
        CT_TRY(ct_set_reader_next(reader, &position, &paths, error));
        CT_TRY(ct_write_labelled(labeller, &position, paths, text, error));
    }
    return CT_OK;
}

static ct_status run_thread(void *context, const ct_worker *worker, ct_error *error) {
    dump *self = context;
    CT_CLEANUP(ct_buffer_free) ct_buffer text = {0};
    CT_CLEANUP(ct_release_reader) ct_set_reader *reader = NULL;
    CT_CLEANUP(ct_labeller_close) ct_labeller labeller;
    CT_TRY(ct_labeller_open(&labeller, self->labels, error));
    CT_TRY(ct_set_reader_open(self->set, &reader, error));
    const ct_progress progress = self->options->progress;
    while (!atomic_load(worker->abandoned)) {
        const uint64_t batch = atomic_fetch_add(&self->batches_taken, 1);
        const uint64_t first = batch * self->batch_size;
        if (first >= self->positions)
            break;
        ct_status status = label_batch(self, &labeller, reader, first, &text, error);
        const bool sound = ct_turn_begin(&self->writing, batch);
        if (sound && status == CT_OK)
            status = ct_flush_text(&text, self->out, self->name, error);
        if (progress.report)
            progress.report(progress.context, (double)first / (double)self->positions);
        ct_turn_end(&self->writing, status);
        if (!sound || status != CT_OK)
            return sound ? status : CT_OK;
    }
    return CT_OK;
}

static ct_status check_labels(const ct_set *set, const ct_set_labels *labels, ct_error *error) {
    if ((unsigned)labels->format > CT_DUMP_CSV)
        return CT_FAIL(error, CT_BAD_INPUT, "there is no such format");
    if (labels->perft_depth > CT_MAX_DUMP_PERFT)
        return CT_FAIL(error, CT_BAD_INPUT, "perft labels go to depth %d", CT_MAX_DUMP_PERFT);
    if (labels->root && ct_set_describe(set).symmetry)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a set with symmetry has no lines, since its positions may be mirrored");
    return ct_scorer_check(labels->search_depth, error);
}

ct_status ct_set_dump(const ct_set *set, const ct_set_labels *labels, const ct_set_options *options,
                      FILE *out, ct_error *error) {
    CT_TRY(check_labels(set, labels, error));
    ct_thread_plan plan;
    CT_TRY(
        ct_plan_threads(options, TEXT_BYTES + ct_labeller_bytes(labels), "the dump", &plan, error));
    CT_CLEANUP(ct_output_discard) ct_output output = {0};
    if (options->path)
        CT_TRY(ct_output_open_as(&output, options->path,
                                 labels->format == CT_DUMP_CSV ? CT_FORMAT_CSV : CT_FORMAT_EPD,
                                 options->force, error));
    dump self = {.set = set,
                 .labels = labels,
                 .options = options,
                 .out = options->path ? output.file : out,
                 .name = options->path ? options->path : "the positions",
                 .positions = ct_set_describe(set).positions,
                 .batch_size = batch_size_for(labels),
                 .writing = CT_FIRST_TURN};
    CT_CLEANUP(ct_buffer_free) ct_buffer heading = {0};
    ct_write_heading(labels, &heading);
    CT_TRY(ct_flush_text(&heading, self.out, self.name, error));
    CT_TRY(ct_run_workers(plan.threads, run_thread, &self, error));
    return options->path ? ct_output_commit(&output, error) : CT_OK;
}
