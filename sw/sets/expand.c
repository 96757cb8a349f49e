#include "sets/expand.h"

#include "base/error.h"
#include "chess/edwards.h"
#include "chess/movegen.h"
#include "chess/position.h"
#include "chiptest/codes.h"

#include <stdlib.h>

struct ct_expander {
    ct_expansion job;
    ct_backend *chip; /* NULL for the software generator */
    bool refused;
    ct_cursor cursor;
    uint16_t filled[CT_SHARDS];
    uint64_t batches[CT_SHARDS][CT_BATCH_SIZE / sizeof(uint64_t)];
};

ct_status ct_expander_open(const ct_expansion *expansion, ct_expander **expander, ct_error *error) {
    *expander = calloc(1, sizeof **expander);
    if (!*expander)
        return CT_OUT_OF_MEMORY(error);
    (*expander)->job = *expansion;
    if (ct_backend_is_software(expansion->backend))
        return CT_OK;
    const ct_status status = ct_backend_open(expansion->backend, &(*expander)->chip, error);
    if (status != CT_OK) {
        free(*expander);
        *expander = NULL;
    }
    return status;
}

void ct_expander_close(ct_expander *expander) {
    ct_backend_close(expander->chip);
    ct_cursor_free(&expander->cursor);
    free(expander);
}

static void send_batch(ct_expander *self, unsigned shard) {
    if (!self->refused)
        self->refused =
            !self->job.receive(self->job.context, shard, self->batches[shard], self->filled[shard]);
    self->filled[shard] = 0;
}

void ct_expander_flush(ct_expander *expander) {
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        if (expander->filled[shard])
            send_batch(expander, shard);
}

static inline void route(ct_expander *self, const ct_position *position, uint64_t key,
                         uint64_t paths) {
    const unsigned shard = ct_shard_of(key);
    if (!ct_range_holds(self->job.range, shard))
        return;
    ct_entry *entry = (ct_entry *)((char *)self->batches[shard] + self->filled[shard]);
    ct_entry_make(entry, position, key, paths);
    self->filled[shard] += (uint16_t)ct_entry_size(entry);
    if (self->filled[shard] > CT_BATCH_SIZE - sizeof *entry)
        send_batch(self, shard);
}

static void route_child(ct_expander *self, ct_position *child, uint64_t paths) {
    if (self->job.symmetry)
        ct_canonical(child);
    route(self, child, ct_edwards_key(child), paths);
}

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
        if (ct_position_validate(&child, error) != CT_OK) {
            ct_error_prefix(error, "the chip made an impossible position");
            return CT_DIFFERENCE;
        }
        route_child(self, &child, paths);
    }
    return CT_OK;
}

/* A parent, laid out so that most children's keys take three look-ups. */
typedef struct {
    uint64_t key;            /* with the other side to move, and no en passant square */
    uint64_t taken_word[64]; /* the word of the man on each square, or 0 */
    uint8_t kind[64];
    uint64_t touchy; /* a move from or to these may change more than two squares */
    uint64_t touchy_for_pawns;
} parent_view;

static void view_parent(const ct_position *parent, parent_view *view) {
    const int us = parent->side;
    uint64_t key = ct_edwards_words[CT_EDWARDS_RIGHTS + ct_castling_rights(parent)];
    memset(view->taken_word, 0, sizeof view->taken_word);
    for (int kind = CT_PAWN; kind <= CT_KING; kind++)
        for (uint64_t men = parent->kinds[kind]; men;) {
            const int square = ct_pop_square(&men);
            view->kind[square] = (uint8_t)kind;
            key ^= view->taken_word[square] =
                ct_edwards_man(ct_colour_at(parent, square), kind, square);
        }
    view->key = us == CT_WHITE ? key ^ ct_edwards_words[CT_EDWARDS_BLACK_TO_MOVE] : key;

    const bool may_castle = parent->castling & parent->colours[us];
    view->touchy = parent->castling | (may_castle ? ct_men(parent, us, CT_KING) : 0);
    const uint64_t fourth_rank = us == CT_WHITE ? CT_RANK_1 << 24 : CT_RANK_1 << 32;
    const uint64_t beside_pawns =
        ct_forward(us, ct_pawn_attacks(!us, ct_men(parent, !us, CT_PAWN)));
    view->touchy_for_pawns = CT_RANK_1 | CT_RANK_8 | (fourth_rank & beside_pawns) |
                             (parent->en_passant < 64 ? ct_bit(parent->en_passant) : 0);
}

/* The key after any move, from the squares that it changed. */
static uint64_t key_after(const ct_position *parent, const parent_view *view,
                          const ct_position *child) {
    uint64_t key = view->key ^ ct_edwards_words[CT_EDWARDS_RIGHTS + ct_castling_rights(parent)] ^
                   ct_edwards_words[CT_EDWARDS_RIGHTS + ct_castling_rights(child)];
    if (child->en_passant != CT_NO_SQUARE)
        key ^= ct_edwards_words[CT_EDWARDS_EN_PASSANT + child->en_passant];
    uint64_t changed = (parent->colours[CT_WHITE] ^ child->colours[CT_WHITE]) |
                       (parent->colours[CT_BLACK] ^ child->colours[CT_BLACK]) |
                       (parent->kinds[CT_KING] ^ child->kinds[CT_KING]);
    while (changed) {
        const int square = ct_pop_square(&changed);
        key ^= view->taken_word[square];
        if (ct_occupied(child) >> square & 1)
            key ^= ct_edwards_man(parent->side, ct_kind_at(child, square), square);
    }
    return key;
}

/* A move that only carries one man to its target. */
static inline void play_plain(const ct_position *parent, int kind, ct_move move,
                              ct_position *child) {
    const uint64_t target = ct_bit(ct_move_target(move));
    const uint64_t both = ct_bit(ct_move_source(move)) | target;
    for (int other = CT_PAWN; other <= CT_KING; other++)
        child->kinds[other] = parent->kinds[other] & ~target;
    child->kinds[kind] ^= both;
    child->colours[parent->side] = parent->colours[parent->side] ^ both;
    child->colours[!parent->side] = parent->colours[!parent->side] & ~target;
    child->castling = parent->castling;
    child->side = !parent->side;
    child->en_passant = CT_NO_SQUARE;
}

/* Keys come first, so that a pass plays only the plain moves that end in its range. */
static void expand_in_software(ct_expander *self, const ct_position *parent, uint64_t paths) {
    ct_move_list list;
    ct_generate(parent, &list);
    parent_view view;
    view_parent(parent, &view);

    ct_move touchy[CT_MAX_MOVES], plain[CT_MAX_MOVES];
    uint64_t keys[CT_MAX_MOVES];
    unsigned touchy_count = 0, plain_count = 0;
    const ct_shard_range range = self->job.range;
    for (unsigned i = 0; i < list.count; i++) {
        const ct_move move = list.moves[i];
        const int source = ct_move_source(move), target = ct_move_target(move);
        const int kind = view.kind[source];
        const uint64_t key = view.key ^ view.taken_word[source] ^ view.taken_word[target] ^
                             ct_edwards_man(parent->side, kind, target);
        const unsigned is_touchy = (view.touchy >> source | view.touchy >> target |
                                    (view.touchy_for_pawns >> target & (kind == CT_PAWN))) &
                                   1;
        touchy[touchy_count] = plain[plain_count] = move;
        keys[plain_count] = key;
        touchy_count += is_touchy;
        plain_count += !is_touchy & ct_range_holds(range, ct_shard_of(key));
    }
    ct_position child;
    for (unsigned i = 0; i < plain_count; i++) {
        play_plain(parent, view.kind[ct_move_source(plain[i])], plain[i], &child);
        route(self, &child, keys[i], paths);
    }
    for (unsigned i = 0; i < touchy_count; i++) {
        child = *parent;
        ct_play(&child, touchy[i]);
        route(self, &child, key_after(parent, &view, &child), paths);
    }
}

static void expand_classes(ct_expander *self, const ct_position *parent, uint64_t paths) {
    ct_move_list list;
    ct_generate(parent, &list);
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *parent;
        ct_play(&child, list.moves[i]);
        route_child(self, &child, paths);
    }
}

ct_status ct_expand_shard(ct_expander *expander, const ct_set *parents, unsigned shard,
                          ct_error *error) {
    ct_cursor *cursor = &expander->cursor;
    ct_cursor_start(cursor, parents, shard);
    for (;;) {
        CT_TRY(ct_cursor_next(cursor, error));
        if (!cursor->paths || expander->refused)
            return CT_OK;
        if (expander->chip)
            CT_TRY(expand_on_chip(expander, &cursor->position, cursor->paths, error));
        else if (expander->job.symmetry)
            expand_classes(expander, &cursor->position, cursor->paths);
        else
            expand_in_software(expander, &cursor->position, cursor->paths);
    }
}

ct_status ct_pass_on_shard(ct_expander *expander, const ct_set *set, unsigned shard,
                           ct_error *error) {
    ct_cursor *cursor = &expander->cursor;
    ct_cursor_start(cursor, set, shard);
    for (;;) {
        CT_TRY(ct_cursor_next(cursor, error));
        if (!cursor->paths || expander->refused)
            return CT_OK;
        route(expander, &cursor->position, ct_edwards_key(&cursor->position), cursor->paths);
    }
}
