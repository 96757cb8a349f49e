#include "endings/material.h"

#include "base/error.h"
#include "chess/notation.h"
#include "chiptest/endings.h"
#include "endings/placement.h"

#include <ctype.h>
#include <string.h>

enum { MOST_MEN = 32 };

ct_cast ct_material_cast(ct_material material) {
    return (ct_cast){.kinds = {(int)material / 14, (int)material / 2 % 7},
                     .colours = {CT_WHITE, (int)material % 2}};
}

bool ct_cast_place(const ct_cast *cast, ct_position *placement) {
    *placement = (ct_position){.en_passant = CT_NO_SQUARE};
    for (int man = 0; man < CT_TABLE_MEN; man++) {
        if (cast->kinds[man] == CT_NO_KIND)
            continue;
        if (ct_occupied(placement) >> cast->squares[man] & 1)
            return false;
        ct_toggle_man(placement, cast->colours[man], cast->kinds[man], cast->squares[man]);
    }
    return !(placement->kinds[CT_PAWN] & (CT_RANK_1 | CT_RANK_8));
}

void ct_material_name(ct_material material, char name[CT_MATERIAL_NAME_SIZE]) {
    const ct_cast cast = ct_material_cast(material);
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        *name++ = 'K';
        for (int man = 0; man < CT_TABLE_MEN; man++)
            if (cast.kinds[man] != CT_NO_KIND && cast.colours[man] == colour)
                *name++ = CT_MAN_LETTERS[cast.kinds[man]];
    }
    *name = '\0';
}

/* The men on a2 and b2, where they check no king on h1 or h7. */
static ct_placement sample_placement(ct_cast cast) {
    ct_placement placement;
    cast.squares[0] = 8;
    cast.squares[1] = 9;
    ct_cast_place(&cast, &placement);
    return placement;
}

static void mark(bool marks[CT_MATERIALS], ct_cast cast) {
    const ct_placement placement = sample_placement(cast);
    marks[ct_material_of(&placement)] = true;
}

void ct_material_successors(ct_material material, bool successors[CT_MATERIALS]) {
    const ct_cast cast = ct_material_cast(material);
    for (int man = 0; man < CT_TABLE_MEN; man++) {
        if (cast.kinds[man] == CT_NO_KIND)
            continue;
        ct_cast changed = cast;
        changed.kinds[man] = CT_NO_KIND;
        mark(successors, changed);
        for (int kind = CT_KNIGHT; cast.kinds[man] == CT_PAWN && kind <= CT_QUEEN; kind++) {
            changed.kinds[man] = kind;
            ct_cast capturing = changed;
            if (cast.colours[0] != cast.colours[1] && cast.kinds[!man] != CT_PAWN)
                capturing.kinds[!man] = CT_NO_KIND;
            mark(successors, changed);
            mark(successors, capturing);
        }
    }
}

static ct_status refuse_name(const char *name, ct_error *error) {
    return CT_FAIL(error, CT_BAD_INPUT,
                   "'%.40s' names no ending: write white's king and men, then black's, as in KRKP "
                   "(a position goes after --fen)",
                   name);
}

ct_status ct_ending_material(const char *material, ct_position *position, ct_error *error) {
    ct_cast cast = {.kinds = {CT_NO_KIND, CT_NO_KIND}};
    int kings = 0, men = 0;
    double positions = 2 * 64 * 64;
    for (const char *next = material; *next; next++) {
        const int letter = toupper((unsigned char)*next);
        if (letter == 'V' && kings == 1 && toupper((unsigned char)next[1]) == 'K')
            continue;
        const char *found = memchr(CT_MAN_LETTERS, letter, CT_KING + 1);
        if (!found || (!kings && letter != 'K') || kings + men == MOST_MEN)
            return refuse_name(material, error);
        if (letter == 'K') {
            kings++;
            continue;
        }
        if (men < CT_TABLE_MEN) {
            cast.kinds[men] = (int)(found - CT_MAN_LETTERS);
            cast.colours[men] = kings > 1;
        }
        men++;
        positions *= letter == 'P' ? 48 : 64;
    }
    if (kings != 2)
        return refuse_name(material, error);
    if (men > CT_TABLE_MEN)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "%s is too large: it has %d men and about %.2g positions, and whole endings "
                       "are solved up to 4 men (a larger pawn ending is solved from a position)",
                       material, men + 2, positions);
    const ct_placement placement = sample_placement(cast);
    *position = ct_placement_with_kings(&placement, 7, 55);
    return CT_OK;
}
