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

typedef struct {
    ct_stage stage;
    double total, done; /* in any unit */
    pthread_mutex_t lock;
} ct_meter;

#define CT_METER(stage, total) ((ct_meter){(stage), (double)(total), 0, PTHREAD_MUTEX_INITIALIZER})

static inline void ct_meter_add(ct_meter *meter, double amount) {
    const ct_stage *stage = &meter->stage;
    if (!stage->progress.report)
        return;
    pthread_mutex_lock(&meter->lock);
    meter->done += amount;
    const double share = meter->done < meter->total ? meter->done / meter->total : 1;
    stage->progress.report(stage->progress.context, ct_part_of(*stage, 0, share).end);
    pthread_mutex_unlock(&meter->lock);
}

#endif
