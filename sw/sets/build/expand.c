#include "sets/build/expand.h"

#include "backend/walker.h"
#include "base/error.h"
#include "chess/change.h"
#include "chess/movegen.h"
#include "sets/cursor.h"

#include <stdlib.h>
#include <sys/param.h>

struct ct_expander {
    const ct_set *parents;
    bool symmetry;
    ct_backend *chip;  /* NULL for the software generator */
    ct_walker *walker; /* NULL unless the chip can walk */
    uint64_t generated;
    ct_cursor cursor;
    ct_batcher *batcher;
};

static void send_position(ct_expander *self, const ct_position *position, uint64_t paths) {
    const ct_entry entry = ct_entry_of(position, self->symmetry, paths);
    ct_batcher_add(self->batcher, &entry, CT_ITSELF);
}

static bool send_from_chip(void *context, ct_position *child, uint64_t paths) {
    ct_expander *self = context;
    self->generated++;
    send_position(self, child, paths);
    return !self->batcher->refused;
}

ct_status ct_expander_open(const ct_expansion *expansion, ct_expander **expander, ct_error *error) {
    ct_expander *self = *expander = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->parents = expansion->parents;
    self->symmetry = expansion->parents->header.info.symmetry;
    CT_TRY(ct_batcher_open(expansion->receive, expansion->context, &self->batcher, error));
    if (ct_backend_is_software(expansion->backend))
        return CT_OK;
    CT_TRY(ct_backend_open(expansion->backend, &self->chip, error));
    if (!ct_backend_walks(self->chip))
        return CT_OK;
    return ct_walker_open(self->chip, send_from_chip, self, &self->walker, error);
}

void ct_expander_close(ct_expander **expander) {
    if (!*expander)
        return;
    free((*expander)->walker);
    ct_backend_close((*expander)->chip);
    ct_cursor_free(&(*expander)->cursor);
    ct_batcher_close(&(*expander)->batcher);
    free(*expander);
}

double ct_expander_memory(const ct_backend_spec *backend) {
    return sizeof(ct_batcher) + CT_MAX_BLOCK_SIZE +
           (ct_backend_is_software(backend) ? 0 : CT_WALKER_MEMORY);
}

/* A walker sends the fewer words, the more parents it has to sort; but each thread needs a few
 * shares, for balance and for the progress to show. */
uint64_t ct_expander_share(const ct_set *parents, unsigned threads) {
    return MIN(parents->header.info.positions / 4 / threads + 1, CT_WALKER_PARENTS);
}

ct_chip_work ct_expander_finish(ct_expander *expander) {
    ct_batcher_flush(expander->batcher);
    return (ct_chip_work){expander->generated, ct_backend_figures(expander->chip)};
}

/* For a chip that cannot walk. ct_backend_read() refuses an impossible position. */
static ct_status expand_on_chip(ct_expander *self, const ct_position *parent, uint64_t paths,
                                ct_error *error) {
    ct_move_list list;
    CT_TRY(ct_backend_load(self->chip, parent, error));
    CT_TRY(ct_backend_list(self->chip, CT_NO_MOVE, &list, error));
    for (unsigned i = 0; i < list.count; i++) {
        ct_undo undo;
        ct_position child;
        CT_TRY(ct_backend_make(self->chip, list.moves[i], &undo, error));
        CT_TRY(ct_backend_read(self->chip, &child, error));
        CT_TRY(ct_backend_unmake(self->chip, undo, error));
        send_from_chip(self, &child, paths);
    }
    return CT_OK;
}

static void send_children(ct_expander *self, const ct_position *parent, uint64_t sources,
                          uint64_t targets, uint64_t paths) {
    ct_move_list list;
    ct_generate_between(parent, sources, targets, &list);
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child;
        ct_make_move(parent, ct_kind_at(parent, ct_move_source(list.moves[i])), list.moves[i],
                     &child);
        send_position(self, &child, paths);
    }
}

/* Whether a position that stands for its class still does after any quiet move of black's. That may
 * end the castling rights, or the pawns, or decide a reflection: see ct_canonical(). */
static bool quiet_moves_keep_it_canonical(const ct_position *position) {
    if (position->castling)
        return position->castling & CT_RANK_1;
    if (position->kinds[CT_PAWN])
        return position->kinds[CT_PAWN] & ~(position->colours[CT_BLACK] & CT_RANK_1 << 8);
    const int king = ct_king_square(position, CT_WHITE);
    return king / 8 != king % 8;
}

/* The quiet children have one front, and so one shard. The parent goes there in their place, with
 * its turn passed. Only captures are played here. */
static void expand_in_software(ct_expander *self, const ct_position *parent, uint64_t paths) {
    ct_position passed = *parent;
    ct_pass_turn(&passed);
    if (self->symmetry) {
        ct_canonical(&passed);
        if (!quiet_moves_keep_it_canonical(&passed)) {
            send_children(self, parent, UINT64_MAX, UINT64_MAX, paths);
            return;
        }
    }
    const ct_entry entry = ct_entry_of(&passed, false, paths);
    ct_batcher_add(self->batcher, &entry, CT_ITS_QUIET_CHILDREN);
    send_children(self, parent, UINT64_MAX, parent->colours[!parent->side], paths);
    if (parent->en_passant != CT_NO_SQUARE)
        send_children(self, parent, parent->kinds[CT_PAWN], ct_bit(parent->en_passant), paths);
}

ct_status ct_expand(ct_expander *self, uint64_t first, uint64_t end, ct_error *error) {
    const ct_entry *entry = &self->cursor.entry;
    for (ct_cursor_start(&self->cursor, self->parents, first, end); !self->batcher->refused;) {
        CT_TRY(ct_cursor_next(&self->cursor, error));
        if (!entry->paths)
            break;
        const ct_position parent = ct_entry_position(entry);
        if (self->walker)
            CT_TRY(ct_walker_add(self->walker, &parent, entry->paths, error));
        else if (self->chip)
            CT_TRY(expand_on_chip(self, &parent, entry->paths, error));
        else
            expand_in_software(self, &parent, entry->paths);
    }
    return self->walker ? ct_walker_flush(self->walker, error) : CT_OK;
}
