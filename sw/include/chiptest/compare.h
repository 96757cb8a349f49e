#ifndef CHIPTEST_COMPARE_H
#define CHIPTEST_COMPARE_H

#include "chiptest/backend.h"

/* ==== Comparing move generators ====
 *
 * Each call opens backends and starts programs of its own, so threads may call at once. Each side
 * is held to the software generator, which so decides whose fault a difference is. */

typedef struct {
    ct_backend_spec backend;
    ct_backend_spec against; /* the other side, unless there is an engine or a script */
    const char *engine;      /* a shell command that starts a UCI engine with a perft command */
    unsigned timeout;        /* seconds for each answer; 0 for 10, and more for many nodes */
    bool chess960;
    const char *perft_command; /* the engine's, such as "divide"; NULL to find it by trying */
    const char *script;        /* a shell command that takes the arguments of a perftree script */
    /* What both sides leave out, of "castling,en-passant,promotion,underpromotion,chess960". */
    const char *without;
    bool ordered; /* lists must be in the chip's order too */
} ct_compare_options;

typedef struct {
    unsigned count;
    char moves[CT_MAX_MOVES][CT_MOVE_TEXT_SIZE]; /* in UCI */
} ct_move_texts;

typedef struct {
    bool equal;
    unsigned depth;                  /* the last that was compared: the least that differs */
    uint64_t nodes, reference_nodes; /* at that depth; 0 from a side that could not count */
    ct_position position;            /* the first that differs; if none does, the root */
    ct_move_texts path;              /* leads there */
    ct_move_texts missing;           /* there the reference has these moves and the backend not, */
    ct_move_texts extra;             /* and these the other way round */
    ct_board_figures board;          /* of `backend`; or of `against`, if only that is a chip */
} ct_comparison;

/* Compares the counts below each move, to ever greater depth, and follows a difference down.
 * CT_OK means that `result` is valid: look at `equal`. If no move differs, but a count does or an
 * engine crashes or hangs there, `missing` and `extra` are both empty. CT_BAD_INPUT for depth 0, or
 * one backend on both sides. CT_FAILED if an engine cannot count the start position, is too slow,
 * or gives an answer that cannot be read. */
ct_status ct_compare(const ct_position *position, unsigned depth, const ct_compare_options *options,
                     ct_comparison *result, ct_error *error);

/* A fault of one kind can look like those after it. */
typedef enum {
    CT_FINDING_NONE,
    CT_FINDING_MAKE,   /* a position is right from its FEN, and wrong after the move to it */
    CT_FINDING_UNMAKE, /* a move is right alone, and wrong after the moves before it in the list */
    CT_FINDING_STATE,  /* a position is right in a fresh engine, and wrong after other positions */
    CT_FINDING_CRASH,
    CT_FINDING_HANG,
    CT_FINDING_GENERATE, /* a list of moves is wrong */
    CT_FINDING_COUNT,    /* a count disagrees with the lists below it */
    CT_FINDING_ORDER
} ct_finding_kind;

/* "make", "unmake" and so on. */
const char *ct_finding_kind_name(ct_finding_kind kind);

enum { CT_WHY_SIZE = 512, CT_MAX_FINDINGS = 8, CT_WAVEFORM_NAME_SIZE = 4096 };

/* Its FENs keep an en passant square that allows no legal capture, since a fault may need it. */
typedef struct {
    ct_finding_kind kind;
    bool in_backend;       /* else in `against`, the engine or the script */
    char why[CT_WHY_SIZE]; /* what that side does: "omits en passant (e5d6)" */
    char fen[CT_FEN_SIZE]; /* shrunk until no man, nor pair of men, can be taken off */
    unsigned depth;        /* at which `fen` shows the fault, */
    uint64_t nodes;        /* and the count at that depth, by all the rules */
    ct_move_texts path;    /* from `fen` to where the lists differ */
    ct_move_texts omitted, illegal;
    uint64_t positions;                   /* how many failed in this way, */
    char found_in[CT_FEN_SIZE];           /* and the first of them */
    char previous[CT_FEN_SIZE];           /* for CT_FINDING_STATE, the one before that; or "" */
    char waveform[CT_WAVEFORM_NAME_SIZE]; /* of a design at `fen`; or "" */
} ct_finding;

/* Set one of the first three, or none for the built-in gauntlet. */
typedef struct {
    const ct_setup *setup;
    const char *suite; /* a perft suite, or FEN or EPD lines; "-" for standard input */
    uint64_t random;   /* so many positions that aim at the rare rules */
    uint64_t seed;
    unsigned depth;     /* 0 takes each position as deep as `max_nodes` and its suite allow */
    uint64_t max_nodes; /* 0 for the default */

    ct_progress progress;
    /* Either may be NULL. `finding` is NULL if the position passed. */
    void (*on_position)(void *context, const char *fen, unsigned depth, double seconds,
                        const ct_finding *finding);
    void (*on_warning)(void *context, const char *message);
    void *context;
} ct_check_job;

typedef struct {
    uint64_t positions, failed;
    uint64_t skipped;                /* a suite's Chess960 positions, for a side without Chess960 */
    uint64_t unreached_counts;       /* a suite's, beyond the depth or the nodes */
    bool stopped;                    /* early: at a hang, or after many failures */
    uint64_t nodes, reference_nodes; /* of `backend` and of the other side, over all positions */
    unsigned depth;                  /* the greatest */
    char without[64];       /* the rules that were left out, by an option or by a side; or "" */
    char perft_command[64]; /* the engine's; or "" */
    ct_board_figures board; /* as in ct_comparison */
    ct_comparison first;    /* the first position that failed, or else the last */
    unsigned finding_count;
    ct_finding findings[CT_MAX_FINDINGS]; /* each different, and sorted by kind */
} ct_check_result;

/* Compares on many positions, and shrinks and explains each different fault. CT_OK means that
 * `result` is valid: look at `failed`. It fails as ct_compare() does, and with CT_BAD_INPUT for a
 * suite that has a bad line, a wrong count or nothing to compare. */
ct_status ct_check_generator(const ct_check_job *job, const ct_compare_options *options,
                             ct_check_result *result, ct_error *error);

#endif
