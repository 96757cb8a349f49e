/* A plain mailbox generator, as people first write one, in which faults can be switched on. It
 * shares nothing with the library. */
#ifndef CT_TESTS_COMPARE_FAULTY_BOARD_H
#define CT_TESTS_COMPARE_FAULTY_BOARD_H

#include <ctype.h>
#include <stdbool.h>

typedef enum {
    none,
    castles_onto_rook, /* no fault: it writes, and reads only, e1h1 */
    ignores_moves,     /* after the FEN, which a count alone cannot show */
#define FAULT(name, ...) name,
#include "compare/faulty/faults.inc"
#undef FAULT
    FAULTS
} fault;

extern bool planted[FAULTS];

enum { NOWHERE = -1, MOST_MOVES = 512 };

typedef struct {
    char men[64]; /* FEN's letters from a1, and 0 for none */
    bool black;
    int rights; /* white short 1, white long 2, black short 4, black long 8 */
    int passed;
} board;

typedef struct {
    int from, to;
    char promotion;
    bool castling, en_passant;
} move;

typedef struct {
    int count;
    move moves[MOST_MOVES];
} move_list;

typedef struct {
    char mover, victim;
    int rights, passed;
} undo;

static inline char kind_at(const board *b, int square) {
    return (char)(b->men[square] ? b->men[square] | ' ' : 0);
}

static inline bool is_of(const board *b, int square, bool black) {
    return b->men[square] && (b->men[square] >= 'a') == black;
}

static inline char man_of(char kind, bool black) {
    return (char)(black ? kind : toupper(kind));
}

/* The square so many files and ranks away, or NOWHERE. */
static inline int step(int square, int files, int ranks) {
    const int file = square % 8 + files, rank = square / 8 + ranks;
    return file < 0 || file > 7 || rank < 0 || rank > 7 ? NOWHERE : 8 * rank + file;
}

/* Four straight, four diagonal, and a knight's eight. */
extern const int WAYS[16][2];

/* How many men of a colour attack the square, of those whose kinds are named. */
int attackers(const board *b, int square, bool black, const char *kinds);

/* Legal but for the king's safety. */
void list_candidates(const board *b, move_list *list);
bool is_safe(const board *b, move m);

undo make(board *b, move m);
void unmake(board *b, move m, undo u);

#endif
