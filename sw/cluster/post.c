/* Batches travel in parcels. A send is done only when its receiver has room, and a rank that waits
 * for that unpacks what it gets meanwhile. So the memory is bounded, and nobody waits in a ring.
 * Each rank's last parcel to each other says so, and parcels do not overtake. */
#include "cluster/post.h"

#include "cluster/ranks.h"

#include <pthread.h>
#include <stdlib.h>

enum { PARCEL_WORDS = 4000, IN_FLIGHT = 16, BATCHES_BETWEEN_LOOKS = 8 };

/* Each batch is a word with its size above its shard, and then its entries. */
typedef struct {
    uint32_t used;
    bool last, given_up;
    uint64_t words[PARCEL_WORDS];
} parcel;

typedef struct {
    parcel parcels[IN_FLIGHT];
    MPI_Request requests[IN_FLIGHT];
} tray;

struct ct_post {
    ct_batch_receiver *receive;
    void *context;
    unsigned self, ranks;
    atomic_bool given_up;

    pthread_mutex_t lock; /* over MPI, and all that follows */
    ct_status status;
    ct_error cause;
    unsigned batches, senders, next_in;
    tray in, out;
    parcel filling[]; /* one for each rank */
};

uint64_t post_memory(unsigned ranks) {
    return sizeof(ct_post) + ranks * sizeof(parcel);
}

static size_t size_of(const parcel *packed) {
    return offsetof(parcel, words) + packed->used * sizeof *packed->words;
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows MPI_Wait(), but not MPI_Test()
static void expect_parcel(ct_post *post, unsigned slot) {
    MPI_Request request;
    MPI_Irecv(&post->in.parcels[slot], sizeof(parcel), MPI_BYTE, MPI_ANY_SOURCE, TAG_PARCEL,
              MPI_COMM_WORLD, &request);
    post->in.requests[slot] = request;
}

static void dispatch_parcel(ct_post *post, int slot, unsigned rank) {
    const parcel *full = &post->out.parcels[slot];
    MPI_Request request;
    MPI_Issend(full, (int)size_of(full), MPI_BYTE, (int)rank, TAG_PARCEL, MPI_COMM_WORLD, &request);
    post->out.requests[slot] = request;
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

ct_status post_open(ct_batch_receiver *receive, void *context, ct_post **post, ct_error *error) {
    ct_post *self = *post = calloc(1, post_memory(ranks_count()));
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->receive = receive;
    self->context = context;
    self->self = ranks_self();
    self->ranks = ranks_count();
    self->senders = self->ranks - 1;
    pthread_mutex_init(&self->lock, NULL);
    for (unsigned slot = 0; slot < IN_FLIGHT; slot++) {
        self->out.requests[slot] = MPI_REQUEST_NULL;
        expect_parcel(self, slot);
    }
    return CT_OK;
}

static void hand_in(ct_post *post, unsigned shard, const void *entries, size_t size) {
    if (!post->given_up && !post->receive(post->context, shard, entries, size))
        post->given_up = true;
}

/* Unpacks the oldest parcel, if it has come. Other threads have the lock meanwhile. */
static bool unpack_one(ct_post *post) {
    const unsigned slot = post->next_in;
    int has_come;
    MPI_Test(&post->in.requests[slot], &has_come, MPI_STATUS_IGNORE);
    if (!has_come)
        return false;
    parcel own;
    memcpy(&own, &post->in.parcels[slot], size_of(&post->in.parcels[slot]));
    expect_parcel(post, slot);
    post->next_in = (slot + 1) % IN_FLIGHT;
    post->senders -= own.last;
    if (own.given_up)
        post->given_up = true;

    pthread_mutex_unlock(&post->lock);
    for (const uint64_t *word = own.words; word < own.words + own.used;) {
        const size_t size = (size_t)(*word >> 32);
        hand_in(post, (uint32_t)*word, word + 1, size);
        word += 1 + size / sizeof *word;
    }
    pthread_mutex_lock(&post->lock);
    return true;
}

static void watch_others(ct_post *post) {
    if (post->status == CT_OK)
        post->status = ranks_check(&post->cause);
    if (post->status != CT_OK)
        post->given_up = true;
}

static void unpack_or_pause(ct_post *post, ranks_patience *patience) {
    if (unpack_one(post)) {
        *patience = (ranks_patience){0};
        return;
    }
    watch_others(post);
    pthread_mutex_unlock(&post->lock);
    ranks_pause(patience);
    pthread_mutex_lock(&post->lock);
}

/* False if too many parcels are on their way. */
static bool try_to_send(ct_post *post, unsigned rank) {
    int slot = 0, is_free = 1;
    while (slot < IN_FLIGHT && post->out.requests[slot] != MPI_REQUEST_NULL)
        slot++;
    if (slot == IN_FLIGHT)
        MPI_Testany(IN_FLIGHT, post->out.requests, &slot, &is_free, MPI_STATUS_IGNORE);
    if (!is_free)
        return false;
    parcel *full = &post->filling[rank];
    full->given_up = post->given_up;
    memcpy(&post->out.parcels[slot], full, size_of(full));
    dispatch_parcel(post, slot, rank);
    full->used = 0;
    return true;
}

static void pack(ct_post *post, unsigned rank, unsigned shard, const void *entries, size_t size) {
    parcel *open = &post->filling[rank];
    const uint32_t words = 1 + (uint32_t)(size / sizeof *open->words);
    for (ranks_patience patience = {0};
         open->used + words > PARCEL_WORDS && !try_to_send(post, rank);) {
        unpack_or_pause(post, &patience);
        if (post->status != CT_OK)
            return;
    }
    open->words[open->used] = (uint64_t)size << 32 | shard;
    memcpy(&open->words[open->used + 1], entries, size);
    open->used += words;
}

bool post_send(ct_post *post, unsigned rank, unsigned shard, const void *entries, size_t size) {
    if (rank == post->self)
        hand_in(post, shard, entries, size);
    pthread_mutex_lock(&post->lock);
    if (rank != post->self && !post->given_up)
        pack(post, rank, shard, entries, size);
    if (++post->batches % BATCHES_BETWEEN_LOOKS == 0)
        while (post->status == CT_OK && unpack_one(post))
            watch_others(post);
    pthread_mutex_unlock(&post->lock);
    return !post->given_up;
}

static bool is_idle(tray *parcels) {
    int done;
    MPI_Testall(IN_FLIGHT, parcels->requests, &done, MPI_STATUSES_IGNORE);
    return done;
}

ct_status post_close(ct_post *post, ct_error *error) {
    ranks_patience patience = {0};
    pthread_mutex_lock(&post->lock);
    for (unsigned step = 1; step < post->ranks; step++) {
        const unsigned rank = (post->self + step) % post->ranks;
        post->filling[rank].last = true;
        while (post->status == CT_OK && !try_to_send(post, rank))
            unpack_or_pause(post, &patience);
    }
    while (post->status == CT_OK && (post->senders || !is_idle(&post->out)))
        unpack_or_pause(post, &patience);
    pthread_mutex_unlock(&post->lock);
    if (post->status != CT_OK)
        return CT_FAIL(error, post->status, "%s", post->cause.message);

    for (unsigned slot = 0; slot < IN_FLIGHT; slot++)
        MPI_Cancel(&post->in.requests[slot]);
    while (!is_idle(&post->in))
        ranks_pause(&patience);
    free(post);
    return CT_OK;
}
