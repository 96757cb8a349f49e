/* One side of a comparison: a backend or a UCI engine that divides perft counts by first move. */
#ifndef CT_COMPARE_SIDE_H
#define CT_COMPARE_SIDE_H

#include "chiptest/compare.h"

/* Each side plays the path itself, so that a move which is made wrongly shows. */
typedef struct {
    const ct_position *root;
    const ct_move_texts *path;
    unsigned depth; /* 1 or more */
    bool chess960;
    uint64_t likely_nodes; /* the other side's total, if it has answered */
} ct_divide_request;

typedef struct {
    ct_move_texts names;
    uint64_t nodes[CT_MAX_MOVES];
    uint64_t total; /* their sum */
} ct_division;

typedef struct {
    ct_status (*divide)(void *context, const ct_divide_request *, ct_division *, ct_error *);
    void *context;
} ct_compare_side;

ct_compare_side ct_backend_side(ct_backend *backend);

/* ct_compare(), for two sides that are already open. */
ct_status ct_compare_sides(const ct_position *root, unsigned depth, bool chess960,
                           ct_compare_side subject, ct_compare_side reference,
                           ct_comparison *result, ct_error *error);

#endif
