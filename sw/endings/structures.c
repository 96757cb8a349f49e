/* The slices of a larger pawn ending: the structures that one structure can reach. */
#include "base/error.h"
#include "base/random.h"
#include "endings/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* An ending that is too large is still counted this far, so that its size can be told. */
enum { ALWAYS_COUNTED = 1 << 19, FIRST_SLOTS = 1 << 10 };

typedef struct {
    uint64_t white, black;
} structure;

/* The structures found, in that order, and a hash table of their places in the list, from 1. */
typedef struct {
    structure *list;
    uint32_t *slots;
    size_t count, slot_count;
} structure_set;

static structure structure_of(const ct_position *position) {
    return (structure){ct_men(position, CT_WHITE, CT_PAWN), ct_men(position, CT_BLACK, CT_PAWN)};
}

static ct_placement placement_of(structure pawns) {
    return (ct_placement){.kinds = {[CT_PAWN] = pawns.white | pawns.black},
                          .colours = {pawns.white, pawns.black},
                          .en_passant = CT_NO_SQUARE};
}

/* Seen from its goal, a side's set of pawns is a number that every advance or loss lowers. */
static int compare_structures(const void *first, const void *second) {
    const structure a = structure_of(first), b = structure_of(second);
    if (a.white != b.white)
        return ct_mirror_ranks(a.white) < ct_mirror_ranks(b.white) ? -1 : 1;
    return (a.black > b.black) - (a.black < b.black);
}

static uint32_t *slot_of(const structure_set *set, structure pawns) {
    for (size_t i = ct_mix64(ct_mix64(pawns.white) + pawns.black);; i++) {
        uint32_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (!*slot)
            return slot;
        if (set->list[*slot - 1].white == pawns.white && set->list[*slot - 1].black == pawns.black)
            return slot;
    }
}

static bool grow(structure_set *set) {
    set->slot_count = set->slot_count ? 2 * set->slot_count : FIRST_SLOTS;
    structure *list = realloc(set->list, set->slot_count / 2 * sizeof *list);
    if (!list)
        return false;
    set->list = list;
    free(set->slots);
    set->slots = calloc(set->slot_count, sizeof *set->slots);
    for (size_t i = 0; set->slots && i < set->count; i++)
        *slot_of(set, list[i]) = (uint32_t)i + 1;
    return set->slots != NULL;
}

static bool insert(structure_set *set, structure pawns) {
    if (set->count == set->slot_count / 2 && !grow(set))
        return false;
    uint32_t *slot = slot_of(set, pawns);
    if (!*slot) {
        set->list[set->count++] = pawns;
        *slot = (uint32_t)set->count;
    }
    return true;
}

/* A promotion leads back to a pawn ending when the king takes the piece. A capture en passant adds
 * nothing: a single step and a capture give the same structure. */
static bool insert_successors(structure_set *set, structure pawns) {
    ct_placement placement = placement_of(pawns);
    for (placement.side = CT_WHITE; placement.side <= CT_BLACK; placement.side++) {
        ct_step_list list;
        ct_list_steps(&placement, &list);
        for (unsigned i = 0; i < list.count; i++) {
            const structure next = structure_of(&list.steps[i].after);
            const ct_placement left = placement_of(next);
            if (!ct_fits_a_table(&left) && !insert(set, next))
                return false;
        }
    }
    return true;
}

static bool list_in_order(const structure_set *set, ct_tablebase *table) {
    table->placements = reallocarray(NULL, set->count, sizeof(ct_placement));
    if (!table->placements)
        return false;
    for (size_t i = 0; i < set->count; i++)
        table->placements[i] = placement_of(set->list[i]);
    qsort(table->placements, set->count, sizeof(ct_placement), compare_structures);
    return true;
}

ct_status ct_tablebase_of_structures(const ct_placement *root, size_t most, ct_tablebase *table,
                                     bool *counted_all, ct_error *error) {
    const structure first = structure_of(root);
    structure_set set = {0};
    bool room = insert(&set, first);
    size_t done = 0;
    while (room && done < set.count && (set.count <= most || set.count <= ALWAYS_COUNTED))
        room = insert_successors(&set, set.list[done++]);

    *counted_all = done == set.count;
    *table = (ct_tablebase){.count = set.count, .layers = CT_LAYERS};
    snprintf(table->name, sizeof table->name, "pawns-%012" PRIx64 "-%012" PRIx64, first.white >> 8,
             first.black >> 8);
    if (room && set.count <= most)
        room = list_in_order(&set, table);
    free(set.list);
    free(set.slots);
    return room ? CT_OK : CT_OUT_OF_MEMORY(error);
}

void ct_structure_successors(const ct_placement *root, bool successors[CT_MATERIALS]) {
    const structure pawns = structure_of(root);
    for (uint64_t men = ct_occupied(root); men;) {
        const uint64_t first = ct_bit(ct_pop_square(&men));
        for (uint64_t others = men; others;) {
            const uint64_t kept = first | ct_bit(ct_pop_square(&others));
            const ct_placement left =
                placement_of((structure){pawns.white & kept, pawns.black & kept});
            successors[ct_material_of(&left)] = true;
        }
    }
}

bool ct_structures_find(const ct_tablebase *table, const ct_position *position, size_t *slice) {
    if (!table->count)
        return false;
    const ct_placement *found =
        bsearch(position, table->placements, table->count, sizeof *found, compare_structures);
    if (found)
        *slice = (size_t)(found - table->placements);
    return found != NULL;
}
