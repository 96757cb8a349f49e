#include "compare/pair.h"

#include "backend/traits.h"
#include "base/error.h"
#include "base/spelling.h"

#include <stdio.h>

static const struct {
    const char *name;
    unsigned rule;
} RULES[] = {{"castling", CT_RULE_CASTLING},
             {"en-passant", CT_RULE_EN_PASSANT},
             {"promotion", CT_RULE_PROMOTION},
             {"underpromotion", CT_RULE_UNDERPROMOTION},
             {"chess960", CT_RULE_CHESS960}};

static ct_status read_rule(const char *name, unsigned *rules, ct_error *error) {
    ct_spelling spelling = {.typed = name};
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        if (!strcasecmp(name, RULES[i].name)) {
            *rules |= RULES[i].rule;
            return CT_OK;
        }
        ct_spelling_offer(&spelling, RULES[i].name);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "no rule '%s' can be left out; did you mean '%s'?", name,
                   spelling.nearest);
}

static ct_status read_rules(const char *text, unsigned *rules, ct_error *error) {
    *rules = 0;
    while (text && *text) {
        char name[40];
        const size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        CT_TRY(read_rule(name, rules, error));
        text += length + strspn(text + length, ", ");
    }
    return CT_OK;
}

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
    return read_rules(options->without, &(unsigned){0}, error);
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
    unsigned rules;
    ct_side **other = &pair->sides[CT_OTHER_SIDE];
    *pair = (ct_pair){0};
    CT_TRY(read_rules(options->without, &rules, error));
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

void ct_pair_name_left_out(const ct_pair *pair, char *text, size_t size) {
    *text = '\0';
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        const size_t used = strlen(text);
        if (pair->rules->left_out & RULES[i].rule)
            snprintf(text + used, size - used, "%s%s", used ? "," : "", RULES[i].name);
    }
}
