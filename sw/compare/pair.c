#include "compare/pair.h"

#include "backend/traits.h"
#include "base/error.h"

static const char *name_of(const ct_backend_spec *backend) {
    return backend->name ? backend->name : "sw";
}

ct_status ct_pair_check(const ct_compare_options *options, ct_error *error) {
    if (options->engine && options->script)
        return CT_FAIL(error, CT_BAD_INPUT, "name an engine or a script, not both");
    if (options->perft_command && !options->engine)
        return CT_FAIL(error, CT_BAD_INPUT, "a perft command needs an engine");
    if (!options->engine && !options->script &&
        !strcmp(name_of(&options->backend), name_of(&options->against)) &&
        (options->backend.compact == options->against.compact ||
         ct_backend_is_software(&options->backend)))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "comparing %s with itself checks nothing: name another backend or an engine",
                       name_of(&options->backend));
    return ct_read_rules(options->without, &(unsigned){0}, error);
}

static ct_status open_backend(const ct_backend_spec *spec, ct_side **side, ct_error *error) {
    if (ct_backend_is_software(spec))
        return ct_backend_check_threads(spec, 1, error);
    return ct_backend_side_open(spec, side, error);
}

/* A foreign side is held to its word: a move that it is said to leave out is a fault. */
static ct_status leave_out(ct_side *side, unsigned rules, ct_error *error) {
    if (!side || side->foreign)
        return CT_OK;
    side->left_out = rules;
    CT_TRY(ct_backend_leave_out(&side->backend, rules, error));
    side->lists_only = ct_backend_traits_of(side->backend).lists_only;
    return CT_OK;
}

ct_status ct_pair_open(ct_pair *pair, const ct_compare_options *options, ct_error *error) {
    unsigned rules = 0;
    ct_side **other = &pair->sides[CT_OTHER_SIDE];
    *pair = (ct_pair){0};
    CT_TRY(ct_read_rules(options->without, &rules, error));
    CT_TRY(ct_backend_side_open(&(ct_backend_spec){0}, &pair->rules, error));
    CT_TRY(open_backend(&options->backend, &pair->sides[CT_BACKEND_SIDE], error));
    CT_TRY(options->engine   ? ct_engine_side_open(options, other, error)
           : options->script ? ct_script_side_open(options, other, error)
                             : open_backend(&options->against, other, error));
    for (int i = 0; i < CT_SIDES; i++)
        rules |= pair->sides[i] ? pair->sides[i]->left_out : 0;
    for (int i = 0; i < CT_SIDES; i++)
        CT_TRY(leave_out(pair->sides[i], rules, error));
    return leave_out(pair->rules, rules, error);
}

static void close_side(ct_side *side) {
    if (side)
        side->close(side);
}

void ct_pair_close(ct_pair *pair) {
    for (int i = 0; i < CT_SIDES; i++)
        close_side(pair->sides[i]);
    close_side(pair->rules);
}

ct_position_range ct_pair_range(const ct_pair *pair) {
    ct_position_range range = {!(pair->rules->left_out & CT_RULE_CHESS960), true};
    for (int i = 0; i < CT_SIDES; i++)
        range.unreachable &= !pair->sides[i] || !pair->sides[i]->foreign;
    return range;
}

ct_board_figures ct_pair_figures(const ct_pair *pair) {
    const ct_side *side =
        pair->sides[pair->sides[CT_BACKEND_SIDE] ? CT_BACKEND_SIDE : CT_OTHER_SIDE];
    return ct_backend_figures(side ? side->backend : NULL);
}
