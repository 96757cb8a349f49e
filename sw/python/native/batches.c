#include "python/native/batches.h"

#include "base/error.h"

#include <string.h>

ct_status ct_batch_read(ct_set_reader *reader, uint64_t first, size_t count, ct_position *positions,
                        uint64_t *paths, ct_error *error) {
    CT_TRY(ct_set_reader_seek(reader, first, error));
    for (size_t i = 0; i < count; i++) {
        CT_TRY(ct_set_reader_next(reader, &positions[i], &paths[i], error));
        if (!paths[i])
            return CT_FAIL(error, CT_BAD_INPUT, "the set has fewer positions than its header says");
    }
    return CT_OK;
}

ct_status ct_batch_add(ct_set_builder *builder, const ct_position *positions, size_t count,
                       ct_error *error) {
    for (size_t i = 0; i < count; i++)
        CT_TRY(ct_set_builder_add(builder, &positions[i], 1, error));
    return CT_OK;
}

size_t ct_batch_fens(const ct_position *positions, size_t count, char *text) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += strlen(ct_fen_write(&positions[i], text + length));
        text[length++] = '\n';
    }
    return length;
}

size_t ct_batch_uci(const ct_setup *setup, const ct_move *moves, size_t count, char *text) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += strlen(ct_move_uci(&setup->position, moves[i], setup->chess960, text + length));
        text[length++] = '\n';
    }
    return length;
}

static void write_bitboards(const ct_position *position, bool turned, uint64_t words[CT_PLANES]) {
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= CT_KING; kind++)
            words[CT_NO_KIND * colour + kind] =
                position->kinds[kind] & position->colours[colour ^ turned];
    words[CT_PLANE_BLACK_TO_MOVE] = position->side == CT_BLACK ? UINT64_MAX : 0;
    words[CT_PLANE_CASTLING] = position->castling;
    words[CT_PLANE_EN_PASSANT] =
        position->en_passant == CT_NO_SQUARE ? 0 : UINT64_C(1) << position->en_passant;
    for (int plane = 0; turned && plane < CT_PLANES; plane++)
        words[plane] = __builtin_bswap64(words[plane]);
}

void ct_batch_bitboards(const ct_position *positions, size_t count, bool relative,
                        uint64_t *words) {
    for (size_t i = 0; i < count; i++)
        write_bitboards(&positions[i], relative && positions[i].side == CT_BLACK,
                        words + CT_PLANES * i);
}
