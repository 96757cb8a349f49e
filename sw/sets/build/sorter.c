#include "sets/build/sorter.h"

#include "base/array.h"
#include "base/error.h"
#include "sets/build/halves.h"
#include "sets/build/quiet.h"

#include <math.h>
#include <stdlib.h>

/* An entry, by the numbers of its halves. */
typedef struct {
    uint64_t paths;
    uint64_t blockers; /* 0 if it stands for itself */
    uint32_t back;     /* with blockers, its first step instead */
    uint32_t group;    /* twice the front's number, plus the side */
} item;

/* A half's steps end with one that has no way. They count from 1, so that 0 can mean none. */
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t way;
    uint32_t child;
} step;

/* An array that grows. */
#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t capacity;                                                                           \
    }
#define HAS_ROOM(array, count)                                                                     \
    ct_make_room(&(array).at, &(array).capacity, count, sizeof *(array).at)

/* How a back was last written. Most fronts have much the same backs, so it tends to follow the same
 * one again. */
typedef struct {
    uint64_t bits;
    uint32_t length, after; /* the number of the back before, plus 1 */
} known_change;

struct ct_sorter {
    size_t limit; /* on the bytes in use */
    ct_halves fronts;
    ARRAY_OF(item) items;
    uint32_t item_count;
    ARRAY_OF(uint32_t) grouped, group_starts; /* the items' indices, and each group's first */

    /* These serve later shards too. */
    ct_halves backs;
    ARRAY_OF(uint32_t) first_steps; /* by the backs' numbers */
    ARRAY_OF(step) steps;
    uint32_t step_count;
    double writes, written; /* since the backs were last forgotten */

    /* By the backs' numbers; between fronts, the sums and the marks are 0. */
    ARRAY_OF(uint64_t) sums;
    ARRAY_OF(known_change) changes;
    ARRAY_OF(uint32_t) ranks, met;
    ARRAY_OF(uint64_t) marks, word_marks; /* a bit for each rank, and for each word of those */
    uint32_t prepared, ranked;

    ct_quiet_moves moves;
};

enum {
    FRONT_MEMORY = CT_HALF_MEMORY + 2 * sizeof(uint32_t),
    ITEM_MEMORY = sizeof(item) + sizeof(uint32_t),
    BACK_MEMORY = CT_HALF_MEMORY + sizeof(uint64_t) + sizeof(known_change) + 3 * sizeof(uint32_t),
    FEW = 24 /* so many are sorted faster by insertion than by marks */
};

/* The arrays have room to grow by half, and the allocator keeps some of what they leave. */
#define SHARE_IN_USE 0.5
#define MOST_IN_USE 2e9 /* so that every number and size fits in 32 bits */

ct_status ct_sorter_open(double memory, ct_sorter **sorter, ct_error *error) {
    *sorter = calloc(1, sizeof **sorter);
    if (!*sorter)
        return CT_OUT_OF_MEMORY(error);
    (*sorter)->limit = (size_t)fmin(SHARE_IN_USE * memory, MOST_IN_USE);
    return CT_OK;
}

static void forget_all(ct_sorter *self) {
    ct_halves_free(&self->fronts);
    ct_halves_free(&self->backs);
    void *arrays[] = {self->grouped.at, self->group_starts.at, self->changes.at,
                      self->items.at,   self->first_steps.at,  self->steps.at,
                      self->sums.at,    self->ranks.at,        self->met.at,
                      self->marks.at,   self->word_marks.at};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    *self = (ct_sorter){.limit = self->limit};
}

void ct_sorter_close(ct_sorter *sorter) {
    if (sorter)
        forget_all(sorter);
    free(sorter);
}

static size_t bytes_of_backs(const ct_sorter *self) {
    return (size_t)self->backs.count * BACK_MEMORY + self->step_count * sizeof(step);
}

bool ct_sorter_is_full(const ct_sorter *sorter) {
    return bytes_of_backs(sorter) + (size_t)sorter->fronts.count * FRONT_MEMORY +
               (size_t)sorter->item_count * ITEM_MEMORY >
           sorter->limit;
}

/* ---- Adding ---- */

/* For one entry, with its steps and its other moves. */
static bool make_room(ct_sorter *self) {
    enum { MOST_BACKS = 1 + 2 * CT_MAX_MOVES };
    return ct_halves_reserve(&self->fronts, 1) && ct_halves_reserve(&self->backs, MOST_BACKS) &&
           HAS_ROOM(self->first_steps, self->backs.count + MOST_BACKS) &&
           HAS_ROOM(self->items, self->item_count + 1 + CT_MAX_MOVES) &&
           HAS_ROOM(self->steps, self->step_count + 2 + CT_MAX_MOVES);
}

static uint32_t number_of_back(ct_sorter *self, const ct_half *half) {
    self->first_steps.at[self->backs.count] = 0;
    return ct_halves_number(&self->backs, half);
}

static uint32_t first_step_of(ct_sorter *self, uint32_t back) {
    if (self->first_steps.at[back])
        return self->first_steps.at[back];
    const uint32_t first = self->first_steps.at[back] = self->step_count + 1;
    const ct_quiet_moves *moves = &self->moves;
    ct_quiet_steps(&self->backs.halves[back], &self->moves);
    for (unsigned i = 0; i < moves->count; i++)
        self->steps.at[first + i] =
            (step){moves->ways[i], number_of_back(self, &moves->children[i])};
    self->step_count = first + moves->count;
    self->steps.at[self->step_count] = (step){0};
    return first;
}

ct_status ct_sorter_add(ct_sorter *sorter, const ct_entry *entry, ct_entry_role role,
                        ct_error *error) {
    if (!make_room(sorter))
        return CT_OUT_OF_MEMORY(error);
    const uint32_t group = 2 * ct_halves_number(&sorter->fronts, &entry->front) + entry->side;
    item *added = &sorter->items.at[sorter->item_count++];
    *added = (item){entry->paths, 0, number_of_back(sorter, &entry->back), group};
    if (role == CT_ITSELF)
        return CT_OK;
    const ct_quiet_moves *others = &sorter->moves;
    added->back = first_step_of(sorter, added->back);
    added->blockers = ct_quiet_blockers(entry, &sorter->moves);
    for (unsigned i = 0; i < others->count; i++)
        sorter->items.at[sorter->item_count++] =
            (item){entry->paths, 0, number_of_back(sorter, &others->children[i]), group};
    return CT_OK;
}

/* ---- Writing ---- */

/* A counting sort. The start after the last group's is its end. */
static bool group_items(ct_sorter *self) {
    const size_t groups = 2 * (size_t)self->fronts.count;
    if (!HAS_ROOM(self->grouped, self->item_count) || !HAS_ROOM(self->group_starts, groups + 1))
        return false;
    uint32_t *starts = memset(self->group_starts.at, 0, (groups + 1) * sizeof *starts);
    for (uint32_t i = 0; i < self->item_count; i++)
        starts[self->items.at[i].group]++;
    for (size_t group = 0; group < groups; group++)
        starts[group + 1] += starts[group];
    for (uint32_t i = self->item_count; i--;)
        self->grouped.at[--starts[self->items.at[i].group]] = i;
    return true;
}

static bool prepare_sums(ct_sorter *self) {
    const size_t count = self->backs.count, fresh = count - self->prepared;
    if (!HAS_ROOM(self->sums, count) || !HAS_ROOM(self->changes, count) ||
        !HAS_ROOM(self->met, count + 1))
        return false;
    memset(self->sums.at + self->prepared, 0, fresh * sizeof *self->sums.at);
    memset(self->changes.at + self->prepared, 0, fresh * sizeof *self->changes.at);
    self->prepared = self->backs.count;
    return true;
}

static bool prepare_ranks(ct_sorter *self) {
    const size_t count = self->backs.count, words = count / 64 + 1;
    if (self->ranked == count)
        return true;
    if (!ct_halves_sort(&self->backs) || !HAS_ROOM(self->ranks, count) ||
        !HAS_ROOM(self->marks, words) || !HAS_ROOM(self->word_marks, words / 64 + 1))
        return false;
    for (uint32_t rank = 0; rank < count; rank++)
        self->ranks.at[self->backs.order[rank]] = rank;
    memset(self->marks.at, 0, words * sizeof *self->marks.at);
    memset(self->word_marks.at, 0, (words / 64 + 1) * sizeof *self->word_marks.at);
    self->ranked = self->backs.count;
    return true;
}

/* Notes the back in `met` if it is the first to get paths, without a branch. */
CT_INLINE uint32_t *add_to_sum(uint64_t *sums, uint32_t *met, uint32_t back, uint64_t paths) {
    const uint64_t before = sums[back];
    sums[back] = ct_add_paths(before, paths);
    *met = back;
    return met + (!before & (paths != 0));
}

/* Returns how many backs it met. */
static size_t sum_group(ct_sorter *self, uint32_t group) {
    enum { ITEMS_AHEAD = 12, STEPS_AHEAD = 3, CACHE_LINE = 64, LINES_OF_STEPS = 5 };
    const item *items = self->items.at;
    const step *steps = self->steps.at;
    const uint32_t *end = self->grouped.at + self->group_starts.at[group + 1];
    uint64_t *sums = self->sums.at;
    uint32_t *met = self->met.at;
    for (const uint32_t *at = self->grouped.at + self->group_starts.at[group]; at < end; at++) {
        const item each = items[*at];
        if (end - at > ITEMS_AHEAD) {
            const item *soon = &items[at[STEPS_AHEAD]];
            __builtin_prefetch(&items[at[ITEMS_AHEAD]]);
            __builtin_prefetch(&items[at[ITEMS_AHEAD]].back);
            if (!soon->blockers)
                __builtin_prefetch(&sums[soon->back]);
            else
                for (int line = 0; line < LINES_OF_STEPS; line++)
                    __builtin_prefetch((const char *)&steps[soon->back] + line * CACHE_LINE);
        }
        if (!each.blockers) {
            met = add_to_sum(sums, met, each.back, each.paths);
            continue;
        }
        for (const step *move = steps + each.back; move->way; move++)
            met = add_to_sum(sums, met, move->child,
                             each.paths & -(uint64_t) !(move->way & each.blockers));
    }
    return (size_t)(met - self->met.at);
}

static void sort_few(ct_sorter *self, size_t count) {
    uint32_t *met = self->met.at;
    for (size_t i = 1; i < count; i++) {
        const uint32_t back = met[i];
        size_t at = i;
        for (; at && self->ranks.at[back] < self->ranks.at[met[at - 1]]; at--)
            met[at] = met[at - 1];
        met[at] = back;
    }
}

static void sort_by_marks(ct_sorter *self, size_t count) {
    uint64_t *marks = self->marks.at, *word_marks = self->word_marks.at;
    uint32_t *met = self->met.at;
    for (size_t i = 0; i < count; i++) {
        const uint32_t rank = self->ranks.at[met[i]];
        marks[rank / 64] |= ct_bit(rank % 64);
        word_marks[rank / 64 / 64] |= ct_bit(rank / 64 % 64);
    }
    for (size_t top = 0; met < self->met.at + count; word_marks[top++] = 0)
        for (uint64_t words = word_marks[top]; words;) {
            const size_t word = 64 * top + (size_t)ct_pop_square(&words);
            for (uint64_t bits = marks[word]; bits;)
                *met++ = self->backs.order[64 * word + (size_t)ct_pop_square(&bits)];
            marks[word] = 0;
        }
}

static ct_field change_between(ct_sorter *self, uint32_t before, uint32_t back) {
    known_change *known = &self->changes.at[back];
    if (known->after != before + 1) {
        const ct_field change =
            ct_change_field(&self->backs.halves[before], &self->backs.halves[back]);
        *known = (known_change){change.bits, change.length, before + 1};
    }
    return (ct_field){known->bits, known->length};
}

/* Takes the sums of the backs that were met, which are in order. */
static ct_status write_sums(ct_sorter *self, ct_entry first, size_t count, ct_segment *segment,
                            ct_error *error) {
    enum { AT_ONCE = 256, AHEAD = 16 };
    const uint32_t *met = self->met.at;
    uint64_t *sums = self->sums.at;
    first.back = self->backs.halves[*met];
    first.paths = sums[*met];
    sums[*met] = 0;
    CT_TRY(ct_segment_add(segment, &first, error));
    ct_follower followers[AT_ONCE];
    for (size_t i = 1; i < count;) {
        size_t gathered = 0;
        for (; gathered < AT_ONCE && i < count; i++) {
            const uint32_t back = met[i], soon = met[i + AHEAD < count ? i + AHEAD : i];
            __builtin_prefetch(&self->changes.at[soon]);
            __builtin_prefetch(&self->backs.halves[soon]);
            __builtin_prefetch(&sums[soon]);
            followers[gathered++] = (ct_follower){&self->backs.halves[back], sums[back],
                                                  change_between(self, met[i - 1], back)};
            sums[back] = 0;
        }
        CT_TRY(ct_segment_add_followers(segment, followers, gathered, error));
    }
    return CT_OK;
}

static ct_status write_group(ct_sorter *self, uint32_t group, ct_segment *segment,
                             ct_error *error) {
    const size_t count = sum_group(self, group);
    self->written += (double)count;
    if (!count || segment->counts_only) {
        segment->totals.positions += count;
        for (size_t i = 0; i < count; i++)
            self->sums.at[self->met.at[i]] = 0;
        return CT_OK;
    }
    (count <= FEW ? sort_few : sort_by_marks)(self, count);
    return write_sums(self, (ct_entry){.front = self->fronts.halves[group / 2], .side = group % 2},
                      count, segment, error);
}

/* Backs that are kept cost cache, and each later shard the time to rank them. So they must recur,
 * and be few beside a shard's positions. */
static bool backs_are_worth_keeping(const ct_sorter *self) {
    enum { ALWAYS_CHEAP = 16384, LEAST_USES = 3, MOST_FOR_A_POSITION = 8 };
    const double worth = self->written * fmin(1.0 / LEAST_USES, MOST_FOR_A_POSITION / self->writes);
    return !ct_sorter_is_full(self) && bytes_of_backs(self) < self->limit / 4 * 3 &&
           self->backs.count < ALWAYS_CHEAP + worth;
}

ct_status ct_sorter_write(ct_sorter *sorter, ct_segment *segment, ct_error *error) {
    if (!sorter->item_count)
        return CT_OK;
    const bool sorts = !segment->counts_only;
    if (!group_items(sorter) || !prepare_sums(sorter) ||
        (sorts && !(prepare_ranks(sorter) && ct_halves_sort(&sorter->fronts))))
        return CT_OUT_OF_MEMORY(error);
    for (unsigned side = CT_WHITE; side <= CT_BLACK; side++)
        for (uint32_t i = 0; i < sorter->fronts.count; i++) {
            const uint32_t front = sorts ? sorter->fronts.order[i] : i;
            CT_TRY(write_group(sorter, 2 * front + side, segment, error));
        }
    sorter->writes++;
    if (!backs_are_worth_keeping(sorter))
        forget_all(sorter);
    ct_halves_free(&sorter->fronts);
    sorter->item_count = 0;
    return CT_OK;
}
