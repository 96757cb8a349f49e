#include "base/workers.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ct_work *work;
    void *context;
    atomic_bool abandoned;
    ct_status status;
    ct_error *error;
} crew;

typedef struct {
    crew *crew;
    ct_worker worker;
    pthread_t thread;
} member;

static void keep_first_failure(crew *team, ct_status status, const ct_error *cause) {
    if (!atomic_exchange(&team->abandoned, true))
        team->status = CT_FAIL(team->error, status, "%s", cause->message);
}

static void *run_member(void *argument) {
    member *self = argument;
    ct_error cause = {""};
    const ct_status status = self->crew->work(self->crew->context, &self->worker, &cause);
    if (status != CT_OK)
        keep_first_failure(self->crew, status, &cause);
    return NULL;
}

ct_status ct_run_workers(unsigned threads, ct_work *work, void *context, ct_error *error) {
    if (threads < 1 || threads > CT_MAX_THREADS)
        return CT_FAIL(error, CT_BAD_INPUT, "threads must be from 1 to %d", CT_MAX_THREADS);
    member *members = calloc(threads, sizeof *members);
    if (!members)
        return CT_OUT_OF_MEMORY(error);

    crew team = {.work = work, .context = context, .error = error};
    for (unsigned i = 0; i < threads; i++)
        members[i] = (member){.crew = &team, .worker = {i, threads, &team.abandoned}};

    unsigned started = 1;
    for (; started < threads; started++) {
        const int code =
            pthread_create(&members[started].thread, NULL, run_member, &members[started]);
        if (code) {
            ct_error cause;
            ct_error_set(&cause, "cannot start thread %u: %s", started + 1, strerror(code));
            keep_first_failure(&team, CT_FAILED, &cause);
            break;
        }
    }
    run_member(&members[0]);
    for (unsigned i = 1; i < started; i++)
        pthread_join(members[i].thread, NULL);
    free(members);
    return team.status;
}
