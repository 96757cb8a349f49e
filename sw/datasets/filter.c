/* The positions of a set that meet some conditions. The cheap ones are asked first. */
#include "base/buffer.h"
#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"
#include "datasets/job.h"
#include "datasets/scorer.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    uint8_t men[2][CT_KING];
} material;

typedef struct {
    const ct_set_conditions *conditions;
    ct_buffer materials;
    ct_scorer *scorers; /* one for each thread */
} filter;

/* Reads up to a comma or the end. False unless that is two kings, each with its men after it. */
static bool read_material(const char **cursor, material *read) {
    *read = (material){0};
    int kings = 0, men = 0;
    for (; **cursor && **cursor != ','; ++*cursor) {
        const int letter = toupper((unsigned char)**cursor);
        if (letter == ' ' || (letter == 'V' && kings == 1 && toupper((uint8_t)(*cursor)[1]) == 'K'))
            continue;
        const char *found = memchr(CT_MAN_LETTERS, letter, CT_KING + 1);
        kings += letter == 'K';
        if (!found || kings < 1 || kings > 2 || ++men > 64)
            return false;
        if (letter != 'K')
            read->men[kings - 1][found - CT_MAN_LETTERS]++;
    }
    return kings == 2;
}

static ct_status read_materials(const char *text, bool either_colour, ct_buffer *materials,
                                ct_error *error) {
    const char *cursor = text;
    do {
        material read;
        if (!read_material(&cursor, &read))
            return CT_FAIL(error, CT_BAD_INPUT,
                           "'%.80s' names no material: write white's king and men, then black's, "
                           "as in KRPKR",
                           text);
        ct_buffer_add(materials, &read, sizeof read);
        if (either_colour) {
            ct_buffer_add(materials, read.men[CT_BLACK], sizeof *read.men);
            ct_buffer_add(materials, read.men[CT_WHITE], sizeof *read.men);
        }
    } while (*cursor++);
    return ct_buffer_check(materials, error);
}

static bool is_material(const ct_position *position, const material *wanted) {
    for (int kind = CT_PAWN; kind < CT_KING; kind++)
        for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
            if (ct_count_squares(ct_men(position, colour, kind)) != wanted->men[colour][kind])
                return false;
    return true;
}

static bool has_material(const filter *self, const ct_position *position) {
    for (size_t i = 0; i < CT_ITEMS(self->materials, material); i++)
        if (is_material(position, (const material *)self->materials.data + i))
            return true;
    return !self->materials.size;
}

static unsigned count_moves(const ct_position *position) {
    ct_move_list moves;
    ct_generate(position, &moves);
    return moves.count;
}

static ct_status choose(void *context, const ct_set_member *member, bool *keep, ct_error *error) {
    const filter *self = context;
    const ct_set_conditions *wanted = self->conditions;
    const ct_position *position = &member->position;
    *keep = ct_in_range(wanted->side, position->side) &&
            ct_in_range(wanted->paths, (int64_t)member->paths) &&
            ct_in_range(wanted->men, ct_count_squares(ct_occupied(position))) &&
            has_material(self, position) &&
            (!wanted->check.given || ct_in_range(wanted->check, ct_in_check(position))) &&
            (!wanted->legal_moves.given || ct_in_range(wanted->legal_moves, count_moves(position)));
    if (!*keep || !wanted->score.given)
        return CT_OK;
    ct_scored scored;
    CT_TRY(ct_score_position(&self->scorers[member->thread], position, &scored, error));
    *keep = ct_in_range(wanted->score, scored.score);
    return CT_OK;
}

static ct_status select_on_threads(filter *self, const ct_set *set, const ct_set_options *options,
                                   ct_set_info *info, ct_error *error) {
    const unsigned depth = self->conditions->search_depth;
    ct_thread_plan plan;
    CT_TRY(ct_plan_threads(options, ct_scorer_bytes(depth), "the search", &plan, error));
    self->scorers = calloc(plan.threads, sizeof *self->scorers);
    if (!self->scorers)
        return CT_OUT_OF_MEMORY(error);
    for (unsigned i = 0; i < plan.threads; i++)
        self->scorers[i].depth = depth;
    ct_set_options selecting = *options;
    selecting.threads = plan.threads;
    selecting.memory = plan.left;
    const ct_status status = ct_set_select(set, choose, self, &selecting, info, error);
    for (unsigned i = 0; i < plan.threads; i++)
        ct_scorer_close(&self->scorers[i]);
    free(self->scorers);
    return status;
}

ct_status ct_set_filter(const ct_set *set, const ct_set_conditions *conditions,
                        const ct_set_options *options, ct_set_info *info, ct_error *error) {
    const bool symmetry = ct_set_describe(set).symmetry;
    if (symmetry && conditions->side.given)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a set with symmetry has no side to move, since each class holds both");
    CT_TRY(ct_scorer_check(conditions->search_depth, error));
    filter self = {.conditions = conditions};
    ct_status status = conditions->material
                           ? read_materials(conditions->material, symmetry, &self.materials, error)
                           : CT_OK;
    if (status == CT_OK)
        status = select_on_threads(&self, set, options, info, error);
    ct_buffer_free(&self.materials);
    return status;
}
