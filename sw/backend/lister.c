#include "backend/lister.h"

#include "backend/driver.h"
#include "base/array.h"
#include "base/error.h"
#include "chess/change.h"
#include "chess/movegen.h"

#include <stdlib.h>

typedef struct {
    ct_backend base;
    ct_lister *lister;
    ct_shown_board board;
    ct_move_list moves; /* of `board`, if `listed` */
    bool listed;
    ct_shown_board *earlier; /* an undo word is an index into these */
    size_t plies, room;
    bool failed;
    bool checks_lists, found_wrong_list; /* in a perft */
    ct_shown_board leaves[CT_MAX_MOVES]; /* of the perft node in hand */
} lister_backend;

static lister_backend *self_of(ct_backend *backend) {
    return (lister_backend *)backend;
}

/* Adds the position to the message. Only the first failure is recorded unasked, since a caller
 * that goes on may be trying hundreds of positions. */
static ct_status fail_at(lister_backend *self, const ct_shown_board *board, ct_status status,
                         ct_error *error) {
    const bool records = !self->failed && self->lister->save_waveform;
    if (!error)
        return status;
    self->failed = true;
    char fen[CT_FEN_SIZE], path[PATH_MAX];
    ct_position shown = board->position;
    shown.en_passant = board->passed;
    ct_fen_write(&shown, fen);
    const ct_error cause = *error;
    if (!records)
        return CT_FAIL(error, status, "%s\nPosition: %s", cause.message, fen);
    ct_error unsaved;
    const bool saved = self->lister->save_waveform(self->lister, board, path, &unsaved) == CT_OK;
    return CT_FAIL(error, status, "%s\nPosition: %s\n%s: %s", cause.message, fen,
                   saved ? "Waveform" : "No waveform", saved ? path : unsaved.message);
}

static ct_status list_of(lister_backend *self, const ct_shown_board *board, ct_move_list *list,
                         ct_error *error) {
    const ct_status status = self->lister->list(self->lister, board, list, error);
    return status == CT_OK ? CT_OK : fail_at(self, board, status, error);
}

static ct_status play_listed(lister_backend *self, const ct_shown_board *board, ct_move move,
                             ct_shown_board *child, ct_error *error) {
    if (!ct_is_legal(&board->position, move)) {
        char text[CT_MOVE_TEXT_SIZE];
        ct_error_set(error, "the design lists %s, which is not legal, so the host cannot play it",
                     ct_move_uci(&board->position, move, false, text));
        return fail_at(self, board, CT_DIFFERENCE, error);
    }
    *child = (ct_shown_board){board->position, (uint8_t)ct_passed_square(&board->position, move)};
    ct_play(&child->position, move);
    return CT_OK;
}

static void set_board(lister_backend *self, const ct_shown_board *board) {
    self->board = *board;
    self->listed = false;
}

static ct_status load(ct_backend *backend, const ct_position *position, ct_error *error) {
    lister_backend *self = self_of(backend);
    if (self->lister->traits.left_out & CT_RULE_CHESS960 && ct_needs_chess960(position))
        return CT_FAIL(error, CT_BAD_INPUT, "a design's ports cannot carry Chess960 castling");
    set_board(self, &(ct_shown_board){*position, position->en_passant});
    self->plies = 0;
    return CT_OK;
}

static ct_status read_back(ct_backend *backend, ct_position *position, ct_error *error) {
    (void)error;
    *position = self_of(backend)->board.position;
    return CT_OK;
}

static ct_status count(ct_backend *backend, unsigned *moves, ct_error *error) {
    lister_backend *self = self_of(backend);
    if (!self->listed)
        CT_TRY(list_of(self, &self->board, &self->moves, error));
    self->listed = true;
    *moves = self->moves.count;
    return CT_OK;
}

static ct_status status(ct_backend *backend, ct_board_status *result, ct_error *error) {
    const lister_backend *self = self_of(backend);
    unsigned moves;
    CT_TRY(count(backend, &moves, error));
    const bool check = ct_in_check(&self->board.position);
    *result = (ct_board_status){check, check && !moves, !check && !moves, false};
    for (unsigned i = 0; i < moves; i++)
        result->en_passant |= ct_is_en_passant(&self->board.position, self->moves.moves[i]);
    return CT_OK;
}

static ct_status list_after(ct_backend *backend, ct_move after, ct_move_list *list,
                            ct_error *error) {
    CT_TRY(count(backend, &list->count, error));
    *list = self_of(backend)->moves;
    return ct_keep_moves_after(after, list, error);
}

static ct_status list_captures(ct_backend *backend, ct_move_list *list, ct_error *error) {
    CT_TRY(list_after(backend, CT_NO_MOVE, list, error));
    ct_keep_captures(&self_of(backend)->board.position, list);
    return CT_OK;
}

static ct_status next(ct_backend *backend, ct_move after, ct_move *move, ct_error *error) {
    ct_move_list rest;
    CT_TRY(list_after(backend, after, &rest, error));
    *move = rest.count ? rest.moves[0] : CT_NO_MOVE;
    return CT_OK;
}

static ct_status is_legal(ct_backend *backend, ct_move move, bool *legal, ct_error *error) {
    unsigned moves;
    CT_TRY(count(backend, &moves, error));
    *legal = false;
    for (unsigned i = 0; i < moves; i++)
        *legal |= self_of(backend)->moves.moves[i] == move;
    return CT_OK;
}

static ct_status go_to(lister_backend *self, const ct_shown_board *child, ct_undo *undo,
                       ct_error *error) {
    if (!ct_make_room(&self->earlier, &self->room, self->plies + 1, sizeof *self->earlier))
        return CT_OUT_OF_MEMORY(error);
    *undo = self->plies;
    self->earlier[self->plies++] = self->board;
    set_board(self, child);
    return CT_OK;
}

/* The lister is asked only to tell whose mistake an illegal move is. */
static ct_status make(ct_backend *backend, ct_move move, ct_undo *undo, ct_error *error) {
    lister_backend *self = self_of(backend);
    bool playable = ct_is_legal(&self->board.position, move);
    if (!playable)
        CT_TRY(is_legal(backend, move, &playable, error));
    if (!playable)
        return ct_refuse_move(move, error);
    ct_shown_board child;
    CT_TRY(play_listed(self, &self->board, move, &child, error));
    return go_to(self, &child, undo, error);
}

static ct_status pass(ct_backend *backend, ct_undo *undo, ct_error *error) {
    ct_shown_board child = {self_of(backend)->board.position, CT_NO_SQUARE};
    if (ct_in_check(&child.position))
        return ct_refuse_pass(error);
    ct_pass_turn(&child.position);
    return go_to(self_of(backend), &child, undo, error);
}

static ct_status unmake(ct_backend *backend, ct_undo undo, ct_error *error) {
    lister_backend *self = self_of(backend);
    if (undo >= self->plies)
        return CT_FAIL(error, CT_BAD_INPUT, "there is no such move to take back");
    self->plies = undo;
    set_board(self, &self->earlier[undo]);
    return CT_OK;
}

/* A wrong list only leaves a note, since the lister may have been promised more calls. */
static ct_status list_in_perft(lister_backend *self, const ct_shown_board *board,
                               ct_move_list *list, ct_error *error) {
    CT_TRY(list_of(self, board, list, error));
    for (unsigned i = 0; self->checks_lists && i < list->count; i++) {
        self->found_wrong_list |= !ct_is_legal(&board->position, list->moves[i]);
        for (unsigned earlier = 0; earlier < i; earlier++)
            self->found_wrong_list |= list->moves[earlier] == list->moves[i];
    }
    return CT_OK;
}

/* Counts the replies to all of `moves`, which the lister hears of at once. */
static ct_status count_replies(lister_backend *self, const ct_shown_board *board,
                               const ct_move_list *moves, uint64_t *nodes, ct_error *error) {
    for (unsigned i = 0; i < moves->count; i++)
        CT_TRY(play_listed(self, board, moves->moves[i], &self->leaves[i], error));
    if (self->lister->expect)
        self->lister->expect(self->lister, self->leaves, moves->count);
    for (unsigned i = 0; i < moves->count; i++) {
        ct_move_list replies;
        CT_TRY(list_in_perft(self, &self->leaves[i], &replies, error));
        *nodes += replies.count;
    }
    return CT_OK;
}

static ct_status walk(lister_backend *self, const ct_shown_board *board, unsigned depth, bool bulk,
                      uint64_t *nodes, ct_error *error) {
    if (!depth) {
        ++*nodes;
        return CT_OK;
    }
    ct_move_list list;
    CT_TRY(list_in_perft(self, board, &list, error));
    if (bulk && depth == 1) {
        *nodes += list.count;
        return CT_OK;
    }
    if (bulk && depth == 2)
        return count_replies(self, board, &list, nodes, error);
    for (unsigned i = 0; i < list.count; i++) {
        ct_shown_board child;
        CT_TRY(play_listed(self, board, list.moves[i], &child, error));
        CT_TRY(walk(self, &child, depth - 1, bulk, nodes, error));
    }
    return CT_OK;
}

static ct_status perft(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                       ct_error *error) {
    lister_backend *self = self_of(backend);
    *nodes = 0;
    self->found_wrong_list = false;
    CT_TRY(walk(self, &self->board, depth, bulk, nodes, error));
    if (self->found_wrong_list)
        return CT_FAIL(error, CT_DIFFERENCE, "the design lists an illegal move, or one twice");
    return CT_OK;
}

static ct_status set_weights(ct_backend *backend, const ct_weights *weights, ct_error *error) {
    (void)backend, (void)weights;
    return CT_FAIL(error, CT_BAD_INPUT, "a design only lists moves, and gives no score");
}

static ct_status evaluate(ct_backend *backend, int *score, ct_error *error) {
    *score = 0;
    return set_weights(backend, NULL, error);
}

static ct_board_figures figures(const ct_backend *backend) {
    const ct_lister *lister = ((const lister_backend *)backend)->lister;
    return lister->figures(lister);
}

static uint64_t cycles(const ct_backend *backend) {
    return figures(backend).cycles;
}

static void release(ct_backend *backend) {
    lister_backend *self = self_of(backend);
    self->lister->close(self->lister);
    free(self->earlier);
    free(self);
}

ct_status ct_lister_backend_open(ct_lister *lister, ct_backend **backend, ct_error *error) {
    static const ct_backend_driver driver = {
        load, read_back, status, next,  list_after,  list_captures, is_legal, make,
        pass, unmake,    count,  perft, set_weights, evaluate,      cycles,   release};
    lister_backend *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->base = (ct_backend){&driver, figures};
    self->lister = lister;
    ct_start_position(&self->board.position);
    self->board.passed = CT_NO_SQUARE;
    *backend = &self->base;
    return CT_OK;
}

static const lister_backend *lister_or_null(const ct_backend *backend) {
    return backend->driver->close == release ? (const lister_backend *)backend : NULL;
}

ct_backend_traits ct_backend_traits_of(const ct_backend *backend) {
    const lister_backend *self = lister_or_null(backend);
    return self ? self->lister->traits : (ct_backend_traits){0};
}

void ct_backend_check_lists(ct_backend *backend) {
    if (lister_or_null(backend))
        self_of(backend)->checks_lists = true;
}

uint8_t ct_passed_square_of(const ct_setup *setup) {
    const ct_position *position = &setup->position;
    const uint8_t passed = setup->passed_square;
    const bool in_vain = position->en_passant == CT_NO_SQUARE && passed < CT_NO_SQUARE &&
                         ct_could_have_passed(position, passed) &&
                         !ct_en_passant_capturers(position, passed);
    return in_vain ? passed : position->en_passant;
}

static ct_shown_board board_of(const ct_setup *setup) {
    return (ct_shown_board){setup->position, ct_passed_square_of(setup)};
}

ct_status ct_backend_load_setup(ct_backend *backend, const ct_setup *setup, ct_error *error) {
    CT_TRY(ct_backend_load(backend, &setup->position, error));
    if (lister_or_null(backend))
        self_of(backend)->board = board_of(setup);
    return CT_OK;
}

ct_design_failure ct_backend_failure(const ct_backend *backend) {
    const lister_backend *self = lister_or_null(backend);
    return self ? self->lister->failure : CT_FAILURE_CRASH;
}

ct_status ct_backend_save_waveform(ct_backend *backend, const ct_setup *setup, char path[PATH_MAX],
                                   ct_error *error) {
    const lister_backend *self = lister_or_null(backend);
    *path = '\0';
    if (!self || !self->lister->save_waveform)
        return CT_OK;
    const ct_shown_board board = board_of(setup);
    return self->lister->save_waveform(self->lister, &board, path, error);
}
