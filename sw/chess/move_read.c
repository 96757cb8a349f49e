/* UCI and SAN, as loosely as people write them. Both become a pattern for the legal moves. */
#include "base/error.h"
#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 24 };

typedef struct {
    uint64_t sources, targets;
    int promotion;
} pattern;

static bool is_file(char letter) {
    return letter >= 'a' && letter <= 'h';
}

static bool is_rank(char digit) {
    return digit >= '1' && digit <= '8';
}

/* The kind that a capital letter names, or CT_NO_KIND. */
static int kind_of_letter(int letter) {
    int kind = CT_PAWN;
    while (kind < CT_NO_KIND && CT_MAN_LETTERS[kind] != letter)
        kind++;
    return kind;
}

/* Copies the word without the marks that do not identify the move, and returns its length. */
static int strip_marks(const char *text, char bare[LONGEST_WORD + 1]) {
    int length = 0;
    for (; *text && strcmp(text, "e.p.") != 0 && length < LONGEST_WORD; text++)
        if (!strchr("x:-=+#!?", *text))
            bare[length++] = (char)(*text == '0' ? 'O' : *text);
    bare[length] = '\0';
    return *text && length == LONGEST_WORD ? 0 : length;
}

static pattern castling_pattern(const ct_position *position, bool king_side) {
    const uint64_t king = ct_men(position, position->side, CT_KING);
    const uint64_t rooks = position->castling & position->colours[position->side];
    return (pattern){king, rooks & (king_side ? ~(king - 1) : king - 1), 0};
}

static bool read_pattern(const ct_position *position, const char *text, pattern *wanted) {
    char bare[LONGEST_WORD + 1] = "";
    int end = strip_marks(text, bare), start = 0;
    if (!strcasecmp(bare, "OO") || !strcasecmp(bare, "OOO")) {
        *wanted = castling_pattern(position, end == 2);
        return true;
    }
    *wanted = (pattern){.sources = ~UINT64_C(0)};
    if (end > 2 && !is_rank(bare[end - 1])) {
        wanted->promotion = kind_of_letter(toupper((unsigned char)bare[--end]));
        if (wanted->promotion < CT_KNIGHT || wanted->promotion > CT_QUEEN)
            return false;
    }
    if (end < 2 || !is_file(bare[end - 2]) || !is_rank(bare[end - 1]))
        return false;
    const int target = 8 * (bare[end - 1] - '1') + bare[end - 2] - 'a';
    wanted->targets = ct_bit(target);
    end -= 2;

    const int kind = kind_of_letter(bare[0]);
    if (kind != CT_NO_KIND) {
        wanted->sources = position->kinds[kind];
        wanted->targets &= ~position->colours[position->side]; /* Kh1 never means castling */
        start++;
    } else if (end < 2) {
        wanted->sources =
            position->kinds[CT_PAWN] & (end ? ~UINT64_C(0) : ct_lines_of[target].file);
    }
    if (start < end && is_file(bare[start]))
        wanted->sources &= CT_FILE_A << (bare[start++] - 'a');
    if (start < end && is_rank(bare[start]))
        wanted->sources &= CT_RANK_1 << 8 * (bare[start++] - '1');
    return start == end;
}

/* UCI's e1g1 means castling only where the king's way is too long for a plain move. */
static void allow_castling_by_destination(const ct_position *position, pattern *wanted) {
    const int king = ct_king_square(position, position->side);
    if (wanted->sources != ct_bit(king) || (wanted->targets & ct_lines_of[king].king))
        return;
    for (uint64_t rooks = position->castling & position->colours[position->side]; rooks;) {
        const int rook = ct_pop_square(&rooks), goal = ct_castled_king(king, rook);
        if (goal != king && wanted->targets == ct_bit(goal)) {
            wanted->targets = ct_bit(rook);
            return;
        }
    }
}

ct_status ct_move_read(const ct_position *position, const char *text, ct_move *move,
                       ct_error *error) {
    pattern wanted;
    if (!read_pattern(position, text, &wanted))
        return CT_FAIL(error, CT_BAD_INPUT, "'%.24s' is not a move in UCI or SAN", text);
    allow_castling_by_destination(position, &wanted);

    ct_move_list candidates;
    ct_generate_between(position, wanted.sources, wanted.targets, &candidates);
    unsigned matches = 0;
    for (unsigned i = 0; i < candidates.count; i++)
        if (ct_move_promotion(candidates.moves[i]) == wanted.promotion) {
            *move = candidates.moves[i];
            matches++;
        }
    if (matches == 1)
        return CT_OK;
    char fen[CT_FEN_SIZE];
    const bool lacks_piece = candidates.count && !wanted.promotion;
    return CT_FAIL(error, CT_BAD_INPUT, "'%.24s' %s in %s", text,
                   matches       ? "is ambiguous"
                   : lacks_piece ? "is illegal without the piece to promote to"
                                 : "is illegal",
                   ct_fen_write(position, fen));
}

void ct_setup_play_move(ct_setup *setup, ct_move move) {
    ct_position *position = &setup->position;
    const bool irreversible = ct_victim(position, move) != CT_NO_KIND ||
                              ct_kind_at(position, ct_move_source(move)) == CT_PAWN;
    setup->halfmove_clock = irreversible ? 0 : setup->halfmove_clock + 1;
    setup->move_number += position->side;
    setup->passed_square = (uint8_t)ct_passed_square(position, move);
    ct_play(position, move);
}

static const char *skip_move_number(const char *word) {
    const char *dots = word + strspn(word, "0123456789");
    return *dots == '.' ? dots + strspn(dots, ".") : word;
}

ct_status ct_setup_play(ct_setup *setup, const char *line, ct_error *error) {
    static const char separators[] = " \t\r\n,";
    ct_setup played = *setup;
    unsigned plies = 0;
    while (*(line += strspn(line, separators))) {
        line = skip_move_number(line);
        const size_t length = strcspn(line, separators);
        char word[2 * LONGEST_WORD] = "";
        memcpy(word, line, length < sizeof word ? length : sizeof word - 1);
        line += length;
        if (!length || !strcmp(word, "e.p."))
            continue;
        ct_move move = CT_NO_MOVE;
        plies++;
        if (ct_move_read(&played.position, word, &move, error) != CT_OK) {
            ct_error_prefix(error, "move %u of the line", plies);
            return CT_BAD_INPUT;
        }
        ct_setup_play_move(&played, move);
    }
    *setup = played;
    return CT_OK;
}
