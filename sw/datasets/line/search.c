#include "datasets/line/search.h"

#include "base/error.h"
#include "chess/position.h"
#include "datasets/line/distance.h"
#include "datasets/line/retract.h"

#include <stdlib.h>

/* The limit is fixed, so that the machine makes no difference to an answer. */
enum { MOST_NODES = 1 << 18, SLOTS = 2 * MOST_NODES, EFFORT_WEIGHT = 4 };

/* The searches, in the order in which they are tried. */
typedef enum { THROUGH_THE_SET, SHORTEST, ANY } manner;

typedef struct {
    ct_position position;
    uint32_t later; /* the node that `move` leads to; the target is node 0 */
    uint32_t slot;
    uint16_t plies; /* to the target */
    ct_move move;
} node;

struct ct_line_finder {
    ct_distances distances;
    const ct_set *through;

    /* The running search. */
    manner manner;
    uint32_t count, waiting, expanded;
    bool cut_short;
    ct_status status;
    ct_error *error;
    node nodes[MOST_NODES];
    uint32_t slots[SLOTS];     /* a hash table: 1 + each position's best node, or 0 */
    uint64_t heap[MOST_NODES]; /* priority << 32 | node; the least is first */
};

_Static_assert(sizeof(ct_line_finder) <= CT_LINE_FINDER_BYTES, "a finder is as large as it says");

static void push(ct_line_finder *self, uint64_t entry) {
    uint32_t at = self->waiting++;
    for (; at && self->heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        self->heap[at] = self->heap[(at - 1) / 2];
    self->heap[at] = entry;
}

static uint32_t pop(ct_line_finder *self) {
    const uint64_t least = self->heap[0], last = self->heap[--self->waiting];
    uint32_t at = 0;
    for (uint32_t child = 1; child < self->waiting; at = child, child = 2 * at + 1) {
        child += child + 1 < self->waiting && self->heap[child + 1] < self->heap[child];
        if (self->heap[child] >= last)
            break;
        self->heap[at] = self->heap[child];
    }
    self->heap[at] = last;
    return (uint32_t)least;
}

static uint32_t slot_of(const ct_line_finder *self, const ct_position *position) {
    uint32_t slot = (uint32_t)(ct_edwards_key(position) % SLOTS);
    while (self->slots[slot] &&
           !ct_position_equal(&self->nodes[self->slots[slot] - 1].position, position))
        slot = (slot + 1) % SLOTS;
    return slot;
}

static bool is_allowed(ct_line_finder *self, const ct_position *position) {
    if (self->manner != THROUGH_THE_SET || !self->count ||
        ct_position_equal(position, &self->distances.root))
        return true;
    uint64_t paths = 0;
    if (self->status == CT_OK)
        self->status = ct_set_find(self->through, position, &paths, self->error);
    return paths > 0;
}

/* The first node is the target. Each other one leads by `move` to the node that is expanded. */
static void add_node(void *context, const ct_position *position, ct_move move) {
    ct_line_finder *self = context;
    const unsigned plies = self->count ? self->nodes[self->expanded].plies + 1U : 0;
    const uint32_t slot = slot_of(self, position), known = self->slots[slot];
    if (known && (self->manner == ANY || self->nodes[known - 1].plies <= plies))
        return;
    const ct_distance distance = ct_distance_to(&self->distances, position);
    if (!distance.possible || !is_allowed(self, position))
        return;
    if (self->count == MOST_NODES || plies > CT_MAX_LINE_TO_POSITION) {
        self->cut_short = true;
        return;
    }
    self->nodes[self->count] = (node){*position, self->expanded, slot, (uint16_t)plies, move};
    const uint64_t estimate =
        plies + (self->manner == ANY ? EFFORT_WEIGHT * distance.effort : distance.plies);
    push(self, (estimate << 16 | distance.effort) << 32 | self->count);
    self->slots[slot] = ++self->count;
}

static void expand(ct_line_finder *self, const ct_position *position) {
    const ct_position *root = &self->distances.root;
    const int them = position->side;
    const bool taken =
        ct_count_squares(position->colours[them]) < ct_count_squares(root->colours[them]);
    const ct_retraction retraction = {.castling = root->castling,
                                      .victims = taken ? (1U << CT_KING) - 1 : 0,
                                      .promotion =
                                          ct_count_squares(ct_men(position, !them, CT_PAWN)) <
                                          self->distances.men[!them][CT_PAWN],
                                      .take = add_node,
                                      .context = self};
    ct_retract(position, &retraction);
}

static ct_line_result search(ct_line_finder *self, const ct_position *target, manner how,
                             ct_line_to_position *line) {
    while (self->count)
        self->slots[self->nodes[--self->count].slot] = 0;
    self->manner = how;
    self->waiting = self->expanded = 0;
    self->cut_short = false;
    add_node(self, target, CT_NO_MOVE);
    while (self->waiting && !self->cut_short && self->status == CT_OK) {
        self->expanded = pop(self);
        const node *at = &self->nodes[self->expanded];
        if (ct_position_equal(&at->position, &self->distances.root)) {
            for (; at != self->nodes; at = &self->nodes[at->later])
                line->moves[line->plies++] = at->move;
            return how == SHORTEST ? CT_LINE_SHORTEST : CT_LINE_FOUND;
        }
        if (self->slots[at->slot] == self->expanded + 1)
            expand(self, &at->position);
    }
    return self->cut_short || how == THROUGH_THE_SET ? CT_LINE_UNKNOWN : CT_LINE_IMPOSSIBLE;
}

ct_status ct_line_finder_find(ct_line_finder *finder, const ct_position *target,
                              ct_line_to_position *line, ct_error *error) {
    finder->status = CT_OK;
    finder->error = error;
    line->plies = 0;
    line->result = CT_LINE_UNKNOWN;
    for (manner how = finder->through ? THROUGH_THE_SET : SHORTEST;
         how <= ANY && line->result == CT_LINE_UNKNOWN; how++) {
        line->result = search(finder, target, how, line);
        CT_TRY(finder->status);
    }
    if (line->result == CT_LINE_FOUND &&
        line->plies == ct_distance_to(&finder->distances, target).plies)
        line->result = CT_LINE_SHORTEST;
    return CT_OK;
}

ct_status ct_line_finder_open(const ct_position *root, const ct_set *through,
                              ct_line_finder **finder, ct_error *error) {
    *finder = NULL;
    CT_TRY(ct_position_validate(root, error));
    *finder = calloc(1, sizeof **finder);
    if (!*finder)
        return CT_OUT_OF_MEMORY(error);
    ct_distances_from(root, &(*finder)->distances);
    (*finder)->through = through;
    return CT_OK;
}

void ct_line_finder_close(ct_line_finder *finder) {
    free(finder);
}

ct_status ct_find_line(const ct_position *root, const ct_position *target, const ct_set *through,
                       ct_line_to_position *line, ct_error *error) {
    CT_TRY(ct_position_validate(target, error));
    ct_line_finder *finder;
    CT_TRY(ct_line_finder_open(root, through, &finder, error));
    const ct_status status = ct_line_finder_find(finder, target, line, error);
    ct_line_finder_close(finder);
    return status;
}
