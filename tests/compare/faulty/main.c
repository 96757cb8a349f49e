/* faulty-engine FAULT[,FAULT...]                     is a UCI engine with `go perft`
 * faulty-engine FAULT[,FAULT...] DEPTH FEN [MOVES]   is a perftree script */
#include "compare/faulty/board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool planted[FAULTS];

enum { HASH_SIZE = 4093, NAME_SIZE = 16 };

static struct {
    board board;
    int depth;
    long nodes;
} table[HASH_SIZE];

static void plant(char *names) {
    static const char *const known[FAULTS] = {
        "none",
        "castles_onto_rook",
        "ignores_moves",
#define FAULT(name, ...) #name,
#include "compare/faulty/faults.inc"
    };
    for (const char *name; (name = strsep(&names, ","));) {
        int i = 0;
        while (strcmp(name, known[i]) != 0)
            if (++i == FAULTS)
                exit(2);
        planted[i] = true;
    }
}

static char *name_of(move m, char name[NAME_SIZE]) {
    const int to = !m.castling || !planted[castles_onto_rook] ? m.to
                   : m.to > m.from                            ? m.to + 1
                                                              : m.to - 2;
    snprintf(name, NAME_SIZE, "%c%c%c%c%c", 'a' + m.from % 8, '1' + m.from / 8, 'a' + to % 8,
             '1' + to / 8, planted[promotion_letter_lost] ? 0 : m.promotion);
    return name;
}

static long perft(board *b, int depth, const char *layout);

static bool hashes(void) {
    return planted[hash_ignores_en_passant] || planted[hash_ignores_rights];
}

static long hashed_perft(board *b, int depth) {
    unsigned slot = b->black;
    for (int square = 0; square < 64; square++)
        slot = (31 * slot + (unsigned)b->men[square]) % HASH_SIZE;
    const board *known = &table[slot].board;
    if (table[slot].depth == depth && !memcmp(known->men, b->men, sizeof b->men) &&
        known->black == b->black && (known->rights == b->rights || planted[hash_ignores_rights]) &&
        (known->passed == b->passed || planted[hash_ignores_en_passant]))
        return table[slot].nodes;
    table[slot].nodes = perft(b, depth, NULL);
    table[slot].board = *b;
    table[slot].depth = depth;
    return table[slot].nodes;
}

static bool has_bare_kings(const board *b) {
    int men = 0;
    for (int square = 0; square < 64; square++)
        men += b->men[square] != 0;
    return men == 2;
}

/* With a `layout`, this is the root: it plays and prints every move. */
static long perft(board *b, int depth, const char *layout) {
    move_list list;
    list_candidates(b, &list);
    if (planted[stops_at_bare_kings] && has_bare_kings(b))
        return 0;
    long nodes = 0;
    for (int i = 0; i < list.count; i++) {
        const move m = list.moves[i];
        if (!is_safe(b, m))
            continue;
        if (depth == 1 && !layout) {
            nodes += !planted[last_ply_counts_one_promotion] || !m.promotion || m.promotion == 'q';
            continue;
        }
        const undo u = make(b, m);
        const long below = depth == 1 ? 1
                           : hashes() ? hashed_perft(b, depth - 1)
                                      : perft(b, depth - 1, NULL);
        unmake(b, m, u);
        if (layout)
            printf("%s%s%ld\n", name_of(m, (char[NAME_SIZE]){0}), layout, below);
        nodes += below;
    }
    return nodes;
}

static void read_fen(board *b, const char *fen) {
    char men[72] = "", side = 'w', rights[5] = "", passed[3] = "-";
    if (planted[fen_is_ignored])
        fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    sscanf(fen, "%71s %c %4s %2s", men, &side, rights, passed);
    *b = (board){.black = side == 'b',
                 .rights = planted[fen_keeps_old_rights] ? b->rights : 0,
                 .passed = *passed == '-' ? NOWHERE : *passed - 'a' + 8 * (passed[1] - '1')};
    int square = 56;
    for (const char *letter = men; *letter; letter++)
        if (isalpha(*letter))
            b->men[square++] = *letter;
        else
            square += *letter == '/' ? -16 : *letter - '0';
    for (int i = 0; i < 4; i++)
        b->rights |= !!strchr(rights, "KQkq"[i]) << i;
    if (hashes())
        memset(table, 0, sizeof table);
}

static void play(board *b, char *line) {
    for (const char *name; !planted[ignores_moves] && (name = strsep(&line, " \n"));) {
        move_list list;
        list_candidates(b, &list);
        for (int i = 0; i < list.count; i++)
            if (!strcmp(name, name_of(list.moves[i], (char[NAME_SIZE]){0}))) {
                make(b, list.moves[i]);
                break;
            }
    }
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static void obey(board *b, char *line) {
    if (!strcmp(line, "uci\n")) {
        puts("uciok");
    } else if (!strcmp(line, "isready\n")) {
        puts("readyok");
    } else if (!strncmp(line, "position fen ", 13)) {
        read_fen(b, line + 13);
        play(b, strstr(line, "moves"));
    } else if (!strncmp(line, "go perft ", 9)) {
        printf("\nNodes searched: %ld\n", perft(b, number(line + 9), ": "));
    } else {
        puts("Unknown command");
    }
    fflush(stdout);
}

int main(int argc, char **argv) {
    board b = {0};
    plant(argv[1]);
    if (argc > 3) {
        read_fen(&b, argv[3]);
        play(&b, argv[4]);
        printf("\n%ld\n", perft(&b, number(argv[2]), " "));
        return 0;
    }
    for (char line[1024]; fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0;)
        obey(&b, line);
    return 0;
}
