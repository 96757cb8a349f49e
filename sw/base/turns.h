/* Lets threads that work on numbered parts hand them over in order. Each number from 0 that a
 * thread has taken must begin and end its turn, even after a failure. */
#ifndef CT_BASE_TURNS_H
#define CT_BASE_TURNS_H

#include "chiptest/status.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock; /* held during a turn */
    pthread_cond_t changed;
    uint64_t next;
    bool failed;
} ct_turns;

#define CT_FIRST_TURN                                                                              \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER }

/* Waits for the turn. False if an earlier one failed. */
static inline bool ct_turn_begin(ct_turns *turns, uint64_t number) {
    pthread_mutex_lock(&turns->lock);
    while (turns->next != number)
        pthread_cond_wait(&turns->changed, &turns->lock);
    return !turns->failed;
}

static inline void ct_turn_end(ct_turns *turns, ct_status status) {
    turns->failed |= status != CT_OK;
    turns->next++;
    pthread_cond_broadcast(&turns->changed);
    pthread_mutex_unlock(&turns->lock);
}

#endif
