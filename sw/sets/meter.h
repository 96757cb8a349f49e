/* The progress of one stage of a job, to which several threads add. */
#ifndef CT_SETS_METER_H
#define CT_SETS_METER_H

#include "chiptest/status.h"

#include <pthread.h>

/* The stage is the part of the whole job from `start` to `end`. */
typedef struct {
    ct_progress progress;
    double start, end;
} ct_stage;

static inline ct_stage ct_whole_job(ct_progress progress) {
    return (ct_stage){progress, 0, 1};
}

static inline ct_stage ct_part_of(ct_stage stage, double start, double end) {
    const double length = stage.end - stage.start;
    return (ct_stage){stage.progress, stage.start + start * length, stage.start + end * length};
}

static inline void ct_report_stage(void *context, double done) {
    const ct_stage *stage = context;
    stage->progress.report(stage->progress.context, ct_part_of(*stage, 0, done).end);
}

/* For a call that takes the stage as its whole job. */
static inline ct_progress ct_stage_progress(ct_stage *stage) {
    return (ct_progress){stage->progress.report ? ct_report_stage : NULL, stage};
}

typedef struct {
    ct_stage stage;
    double total, done; /* in any unit */
    pthread_mutex_t lock;
} ct_meter;

#define CT_METER(stage, total) ((ct_meter){(stage), (double)(total), 0, PTHREAD_MUTEX_INITIALIZER})

static inline void ct_meter_add(ct_meter *meter, double amount) {
    if (!meter->stage.progress.report)
        return;
    pthread_mutex_lock(&meter->lock);
    meter->done += amount;
    ct_report_stage(&meter->stage, meter->done < meter->total ? meter->done / meter->total : 1);
    pthread_mutex_unlock(&meter->lock);
}

#endif
