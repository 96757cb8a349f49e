/* Chess without some of its rules, as a reference for a design that leaves them out. */
#include "backend/lister.h"
#include "base/error.h"
#include "chess/position.h"

#include <stdlib.h>

static unsigned rules_of(const ct_position *position, ct_move move) {
    const int promotion = ct_move_promotion(move);
    if (promotion)
        return CT_RULE_PROMOTION | (promotion == CT_QUEEN ? 0 : CT_RULE_UNDERPROMOTION);
    if (ct_is_castling(position, move))
        return CT_RULE_CASTLING;
    return ct_is_en_passant(position, move) ? CT_RULE_EN_PASSANT : 0;
}

void ct_leave_out_moves(const ct_position *position, unsigned rules, ct_move_list *list) {
    unsigned kept = 0;
    for (unsigned i = 0; i < list->count; i++)
        if (!(rules_of(position, list->moves[i]) & rules))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

typedef struct {
    ct_lister base;
    ct_backend *whole;
} fewer_rules;

static ct_status list_fewer(ct_lister *lister, const ct_shown_board *board, ct_move_list *list,
                            ct_error *error) {
    ct_backend *whole = ((fewer_rules *)lister)->whole;
    const ct_setup setup = {.position = board->position, .passed_square = board->passed};
    CT_TRY(ct_backend_load_setup(whole, &setup, error));
    const ct_status status = ct_backend_list(whole, CT_NO_MOVE, list, error);
    lister->failure = ct_backend_failure(whole);
    CT_TRY(status);
    ct_leave_out_moves(&board->position, lister->traits.left_out, list);
    return CT_OK;
}

static ct_board_figures figures(const ct_lister *lister) {
    return ct_backend_figures(((const fewer_rules *)lister)->whole);
}

static ct_status save_waveform(ct_lister *lister, const ct_shown_board *board, char path[PATH_MAX],
                               ct_error *error) {
    const ct_setup setup = {.position = board->position, .passed_square = board->passed};
    return ct_backend_save_waveform(((fewer_rules *)lister)->whole, &setup, path, error);
}

static void release(ct_lister *lister) {
    ct_backend_close(((fewer_rules *)lister)->whole);
    free(lister);
}

ct_status ct_backend_leave_out(ct_backend **backend, unsigned rules, ct_error *error) {
    ct_backend_traits traits = ct_backend_traits_of(*backend);
    if (!(rules & ~traits.left_out & ~(unsigned)CT_RULE_CHESS960))
        return CT_OK;
    fewer_rules *self = malloc(sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    *self = (fewer_rules){{traits, list_fewer, figures, .close = release}, *backend};
    self->base.save_waveform = traits.lists_only ? save_waveform : NULL;
    self->base.traits.lists_only = true;
    self->base.traits.left_out |= rules;
    const ct_status status = ct_lister_backend_open(&self->base, backend, error);
    if (status != CT_OK)
        free(self);
    return status;
}
