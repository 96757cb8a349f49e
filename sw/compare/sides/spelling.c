#include "compare/sides/spelling.h"

#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char PROMOTIONS[] = "?nbrqkp?";

enum { FILE_HINT = 1, RANK_HINT = 2, BOTH_HINTS = 3 };

static bool take_file(const char **text, uint64_t *squares) {
    const int file = tolower((unsigned char)**text) - 'a';
    if (file < 0 || file > 7)
        return false;
    *squares &= CT_FILE_A << file;
    ++*text;
    return true;
}

static bool take_rank(const char **text, uint64_t *squares) {
    if (**text < '1' || **text > '8')
        return false;
    *squares &= CT_RANK_1 << 8 * (*(*text)++ - '1');
    return true;
}

typedef struct {
    uint64_t sources;
    int target;
} squares_named;

static const char *read_squares(const char *text, int hints, squares_named *named) {
    uint64_t sources = ~UINT64_C(0), targets = ~UINT64_C(0);
    const bool capitals = isupper((unsigned char)*text);
    if ((hints & FILE_HINT && !take_file(&text, &sources)) ||
        (hints & RANK_HINT && !take_rank(&text, &sources)))
        return NULL;
    text += *text == 'x' || (*text == '-' && hints);
    /* B1C3 names two squares, and B1c3 a bishop. */
    if (capitals != !!isupper((unsigned char)*text) || (capitals && hints != BOTH_HINTS) ||
        !take_file(&text, &targets) || !take_rank(&text, &targets))
        return NULL;
    *named = (squares_named){sources, ct_first_square(targets)};
    return text;
}

static const char *read_promotion(const char *text, int *promotion) {
    const char *letter = text + (*text == '=');
    *promotion = 0;
    if (!strspn(letter, "nbrqkpNBRQKP"))
        return text;
    *promotion = (int)(strchr(PROMOTIONS, tolower((unsigned char)*letter)) - PROMOTIONS);
    return letter + 1;
}

static const char *skip_marks(const char *text) {
    text += strncmp(text, "e.p.", 4) ? strncmp(text, " e.p.", 5) ? 0 : 5 : 4;
    return text + strspn(text, "+#");
}

/* With the rook that has the right, or else as the king's way. */
static ct_move castling_towards(const ct_position *position, bool king_side) {
    const int king = ct_king_square(position, position->side);
    const uint64_t rooks = position->castling & position->colours[position->side] &
                           (king_side ? ~(ct_bit(king) - 1) : ct_bit(king) - 1);
    return ct_move_of(king, rooks ? ct_first_square(rooks) : (king & 56) | (king_side ? 6 : 2), 0);
}

static const char *read_castling(const ct_position *position, const char *text, ct_move *move) {
    int rings = strspn(text, "Oo0") == 1;
    while (rings && text[2 * rings - 1] == '-' && text[2 * rings] == *text)
        rings++;
    if (rings != 2 && rings != 3)
        return NULL;
    *move = castling_towards(position, rings == 2);
    return skip_marks(text + 2 * rings - 1);
}

static bool takes_castling_rook(const ct_position *position, ct_move move) {
    return ct_move_source(move) == ct_king_square(position, position->side) &&
           (position->castling & position->colours[position->side] & ct_bit(ct_move_target(move)));
}

static ct_listed_move by_coordinates(const ct_position *position, ct_move move) {
    const int source = ct_move_source(move), target = ct_move_target(move);
    const bool onto_rook = takes_castling_rook(position, move);
    if (!onto_rook && source == ct_king_square(position, position->side) && source != target &&
        !(ct_lines_of[source].king & ct_bit(target))) {
        const ct_move castling = castling_towards(position, target > source);
        if (target == ct_castled_king(source, ct_move_target(castling)))
            move = castling;
    }
    return (ct_listed_move){move, .onto_rook = onto_rook};
}

/* If no man can legally make the move, it is given to the one that comes nearest. */
static ct_listed_move by_san(const ct_position *position, int kind, squares_named named,
                             int promotion) {
    const int target = named.target, us = position->side;
    uint64_t men = ct_men(position, us, kind) & named.sources, legal = 0;
    if (kind == CT_PAWN && !~named.sources)
        men &= ct_lines_of[target].file;
    for (uint64_t rest = men; rest;) {
        const int source = ct_pop_square(&rest);
        if (ct_is_legal(position, ct_move_of(source, target, promotion)))
            legal |= ct_bit(source);
    }
    const uint64_t behind = ct_forward(!us, CT_RANK_1 << (target & 56));
    const uint64_t choices[] = {
        legal,
        men & (kind == CT_PAWN ? behind : ct_piece_attacks(kind, target, ct_occupied(position))),
        men & (kind == CT_PAWN ? ct_forward(!us, behind) : ct_piece_attacks(kind, target, 0)), men,
        ct_bit(target)};
    const uint64_t *sources = choices;
    while (!*sources)
        sources++;
    return (ct_listed_move){ct_move_of(ct_first_square(*sources), target, promotion),
                            .ambiguous = ct_count_squares(legal) > 1};
}

const char *ct_read_listed_move(const ct_position *position, const char *text,
                                ct_listed_move *listed) {
    *listed = (ct_listed_move){0};
    const char *rest = read_castling(position, text, &listed->move);
    if (rest)
        return rest;

    squares_named named;
    int kind = CT_PAWN, promotion;
    rest = read_squares(text, BOTH_HINTS, &named);
    if (!rest && strspn(text, "PNBRQK"))
        kind = (int)(strchr(CT_MAN_LETTERS, *text++) - CT_MAN_LETTERS);
    for (int hints = BOTH_HINTS; !rest && hints >= 0; hints--)
        rest = read_squares(text, hints, &named);
    if (!rest)
        return NULL;
    rest = read_promotion(rest, &promotion);
    const ct_move move = ct_move_of(ct_first_square(named.sources), named.target, promotion);
    *listed = ct_count_squares(named.sources) == 1 ? by_coordinates(position, move)
                                                   : by_san(position, kind, named, promotion);
    return skip_marks(rest);
}

char *ct_listed_move_uci(const ct_setup *setup, ct_move move, char text[CT_MOVE_TEXT_SIZE]) {
    if (takes_castling_rook(&setup->position, move))
        return ct_move_uci(&setup->position, move, setup->chess960, text);
    snprintf(text, CT_MOVE_TEXT_SIZE, "%.2s%.2s%.*s", ct_square_name(ct_move_source(move)),
             ct_square_name(ct_move_target(move)), !!ct_move_promotion(move),
             &PROMOTIONS[ct_move_promotion(move)]);
    return text;
}

char *ct_path_uci(const ct_setup *root, const ct_path *path, char text[CT_PATH_TEXT_SIZE]) {
    ct_setup setup = *root;
    char *end = stpcpy(text, "");
    for (unsigned ply = 0; ply < path->count; ply++) {
        end = stpcpy(end, ply ? " " : "");
        end += strlen(ct_listed_move_uci(&setup, path->moves[ply], end));
        ct_setup_play_move(&setup, path->moves[ply]);
    }
    return text;
}

char *ct_fen_with_passed_square(const ct_setup *setup, char text[CT_FEN_SIZE]) {
    ct_setup shown = *setup;
    shown.position.en_passant = setup->passed_square;
    return ct_setup_fen(&shown, text);
}
