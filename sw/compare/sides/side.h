/* One side of a comparison: something that divides a perft count by the first move. */
#ifndef CT_COMPARE_SIDES_SIDE_H
#define CT_COMPARE_SIDES_SIDE_H

#include "chiptest/compare.h"

typedef struct {
    unsigned count;
    ct_move moves[CT_MAX_PERFT_DEPTH];
} ct_path;

typedef struct {
    const ct_setup *root;
    ct_path path;   /* legal moves, which the side plays itself, so that a wrong make shows */
    unsigned depth; /* 1 or more */
    uint64_t likely_nodes;
    unsigned patience; /* wait only so many times what an answer should take; 0 for the time-out */
    bool again;        /* count on the board that the last request left, and set up none */
} ct_divide_request;

typedef enum {
    CT_ANSWERED,
    CT_CRASHED,
    CT_HUNG,
    CT_GARBLED /* a design listed what cannot be written as a move */
} ct_outcome;

enum { CT_QUOTE_SIZE = 201 };

typedef struct {
    ct_outcome outcome;
    char how[CT_QUOTE_SIZE];       /* it failed to answer */
    char complaint[CT_QUOTE_SIZE]; /* a line of its own that sounds like one; or "" */
    bool total_only;               /* it does not tell its moves */
    bool uncounted;                /* it failed below some move, so `total` is no count */
    ct_move_list list;             /* as it gave them, legal or not */
    uint64_t nodes[CT_MAX_MOVES];
    uint64_t total;
} ct_division;

/* The first member of every side's own struct. */
typedef struct ct_side ct_side;
struct ct_side {
    /* `division` comes zeroed. A crash or a hang is CT_OK, and the side can be asked again. */
    ct_status (*divide)(ct_side *, const ct_divide_request *, ct_division *, ct_error *);
    void (*close)(ct_side *);
    /* NULL unless it keeps a board from one request to the next, and so can count `again`. */
    void (*restart)(ct_side *);

    ct_backend *backend;       /* NULL for a program */
    const char *perft_command; /* NULL unless it is an engine */
    unsigned left_out;         /* CT_RULE_... */
    bool lists_only;           /* the host plays its moves */
    bool foreign;              /* not ours, so it need not take what no game can reach */
};

/* On failure there is nothing to close. */
ct_status ct_backend_side_open(const ct_backend_spec *spec, ct_side **side, ct_error *error);
ct_status ct_engine_side_open(const ct_compare_options *options, ct_side **side, ct_error *error);
ct_status ct_script_side_open(const ct_compare_options *options, ct_side **side, ct_error *error);

static inline ct_setup ct_setup_after(const ct_setup *root, const ct_path *path) {
    ct_setup setup = *root;
    for (unsigned ply = 0; ply < path->count; ply++)
        ct_setup_play_move(&setup, path->moves[ply]);
    return setup;
}

#endif
