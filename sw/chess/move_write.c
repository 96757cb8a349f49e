#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"

#include <string.h>

char *ct_move_uci(const ct_position *position, ct_move move, bool chess960,
                  char text[CT_MOVE_TEXT_SIZE]) {
    const int source = ct_move_source(move);
    int target = ct_move_target(move);
    if (!chess960 && ct_is_castling(position, move) && !ct_needs_chess960(position))
        target = ct_castled_king(source, target);
    char *out = stpcpy(stpcpy(text, ct_square_name(source)), ct_square_name(target));
    if (ct_move_promotion(move))
        *out++ = "?nbrq???"[ct_move_promotion(move)];
    *out = '\0';
    return text;
}

/* The least that tells this piece from the others of its kind that can reach the target. */
static char *write_origin(const ct_position *position, int kind, ct_move move, char *out) {
    const int source = ct_move_source(move);
    ct_move_list others;
    ct_generate_between(position, position->kinds[kind] ^ ct_bit(source),
                        ct_bit(ct_move_target(move)), &others);
    uint64_t rivals = 0;
    for (unsigned i = 0; i < others.count; i++)
        rivals |= ct_bit(ct_move_source(others.moves[i]));
    const bool shares_file = (rivals & ct_lines_of[source].file) != 0;
    if (rivals && (!shares_file || (rivals & ct_lines_of[source].rank)))
        *out++ = ct_square_name(source)[0];
    if (shares_file)
        *out++ = ct_square_name(source)[1];
    return out;
}

static char *write_plain_move(const ct_position *position, ct_move move, char *out) {
    const int kind = ct_kind_at(position, ct_move_source(move));
    const bool captures = ct_victim(position, move) != CT_NO_KIND;
    if (kind != CT_PAWN) {
        *out++ = CT_MAN_LETTERS[kind];
        out = write_origin(position, kind, move, out);
    } else if (captures) {
        *out++ = ct_square_name(ct_move_source(move))[0];
    }
    if (captures)
        *out++ = 'x';
    out = stpcpy(out, ct_square_name(ct_move_target(move)));
    if (ct_move_promotion(move)) {
        *out++ = '=';
        *out++ = CT_MAN_LETTERS[ct_move_promotion(move)];
    }
    return out;
}

char *ct_move_san(const ct_position *position, ct_move move, char text[CT_MOVE_TEXT_SIZE]) {
    char *out = ct_is_castling(position, move)
                    ? stpcpy(text, ct_move_target(move) > ct_move_source(move) ? "O-O" : "O-O-O")
                    : write_plain_move(position, move, text);
    ct_position after = *position;
    ct_play(&after, move);
    if (ct_in_check(&after)) {
        ct_move_list replies;
        ct_generate(&after, &replies);
        *out++ = replies.count ? '+' : '#';
    }
    *out = '\0';
    return text;
}
