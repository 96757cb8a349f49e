#include "chess/random_position.h"
#include "chiptest/codes.h"
#include "codes/list.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdlib.h>

#define PAWN_ENDING "4k3/8/8/8/8/8/4P3/4K3 w - -"
#define EN_PASSANT "rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b KQkq e3"
#define CHESS960 "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -"
#define FULL_BOARD "qqqqqqqk/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ w - -"

static ct_code code_of(const ct_position *position, ct_scheme scheme) {
    ct_code code;
    ASSERT_OK(ct_encode(position, scheme, &code, &error));
    return code;
}

static ct_code code_of_fen(const char *fen, ct_scheme scheme) {
    const ct_position position = position_of(fen);
    return code_of(&position, scheme);
}

static void assert_round_trip(const ct_position *position, ct_scheme scheme) {
    const ct_code code = code_of(position, scheme);
    ct_position decoded;
    ASSERT_OK(ct_decode(code.bytes, ct_code_size(&code), scheme, &decoded, &error));
    if (!ct_position_equal(position, &decoded))
        cr_assert_fail("%s came back changed", ct_fen_write(position, (char[CT_FEN_SIZE]){0}));
}

/* `make check-codes` raises the count. */
static void assert_seeded_round_trips(ct_scheme scheme) {
    const char *wanted = getenv("CHIPTEST_ROUND_TRIPS");
    ct_random random = {scheme};
    ct_position position = position_of(FULL_BOARD);
    assert_round_trip(&position, scheme);
    for (long left = wanted ? strtol(wanted, NULL, 10) : 5000; left > 0; left--) {
        ct_random_position(&random, &position);
        assert_round_trip(&position, scheme);
    }
}

Test(codes, every_position_comes_back_from_huffman) {
    assert_seeded_round_trips(CT_SCHEME_HUFFMAN);
}

Test(codes, every_position_comes_back_from_list) {
    assert_seeded_round_trips(CT_SCHEME_LIST);
}

Test(codes, every_position_comes_back_from_compact) {
    assert_seeded_round_trips(CT_SCHEME_COMPACT);
}

Test(codes, the_bytes_never_change) {
    static const struct {
        const char *fen;
        ct_scheme scheme;
        unsigned bits;
        const char *hex;
    } pinned[] = {
        {CT_START_FEN, CT_SCHEME_HUFFMAN, 169, "ffff00000000ffff00ffff000000ffff3c3c9999ea01"},
        {PAWN_ENDING, CT_SCHEME_LIST, 32, "02c0103c"},
        {EN_PASSANT, CT_SCHEME_LIST, 258,
         "ff6debdfb69044591ae7e1024328806320363896e9dabe735feff17fe7c38b5f02"},
        {CT_START_FEN, CT_SCHEME_COMPACT, 25, "7e8db080"},
        {KIWIPETE, CT_SCHEME_COMPACT, 82, "51d60a8f29c0f65bc74f40"},
        {EN_PASSANT, CT_SCHEME_COMPACT, 33, "faf0d79100"},
        {CHESS960, CT_SCHEME_COMPACT, 163, "404bfd5eb9fea7f87951883e20f6ed61ac6f19d560"},
        {PAWN_ENDING, CT_SCHEME_COMPACT, 40, "fe02c0103c"},
    };
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        const ct_code code = code_of_fen(pinned[i].fen, pinned[i].scheme);
        const char *hex = "";
        for (size_t at = 0; at < ct_code_size(&code); at++)
            hex = formatted("%s%02x", hex, code.bytes[at]);
        cr_assert_str_eq(hex, pinned[i].hex);
        cr_assert_eq(code.bits, pinned[i].bits);
    }
}

/* A failure here means that stored codes no longer decode. Give a new model a new scheme. */
Test(codes, the_compact_model_never_changes) {
    ct_random random = {2};
    uint64_t digest = 0;
    for (int round = 0; round < 2000; round++) {
        ct_position position;
        ct_random_game_position(&random, &position);
        const ct_code code = code_of(&position, CT_SCHEME_COMPACT);
        for (size_t i = 0; i < ct_code_size(&code); i++)
            digest = ct_mix64(digest + code.bytes[i] + code.bits);
    }
    cr_assert_eq(digest, 0x274fb6be630c7f43, "the digest is 0x%016" PRIx64, digest);
}

Test(codes, lengths_are_as_documented) {
    ct_random random = {3};
    for (int round = 0; round < 2000; round++) {
        ct_position position;
        ct_random_position(&random, &position);
        const unsigned list = code_of(&position, CT_SCHEME_LIST).bits;
        const unsigned compact = code_of(&position, CT_SCHEME_COMPACT).bits;
        cr_assert_eq(list, ct_list_bits(&position));
        cr_assert_leq(compact, list + 8);
        cr_assert_leq(compact, code_of(&position, CT_SCHEME_HUFFMAN).bits + 8);
    }
}

static size_t damage(ct_random *random, ct_code *code) {
    const size_t size = ct_code_size(code);
    switch (ct_random_below(random, 4)) {
    case 0:
        return ct_random_below(random, (uint32_t)size);
    case 1:
        for (size_t i = ct_random_below(random, (uint32_t)size); i < sizeof code->bytes; i++)
            code->bytes[i] = (uint8_t)ct_random_bits(random);
        return 1 + ct_random_below(random, sizeof code->bytes);
    default:
        code->bytes[ct_random_below(random, (uint32_t)size)] ^= 1 << ct_random_below(random, 8);
        return size;
    }
}

Test(codes, damaged_bytes_are_refused_or_are_exactly_another_code) {
    ct_random random = {4};
    for (ct_scheme scheme = CT_SCHEME_HUFFMAN; scheme <= CT_SCHEME_COMPACT; scheme++) {
        int accepted = 0, refused = 0;
        for (int round = 0; round < 3000; round++) {
            ct_position position;
            ct_random_position(&random, &position);
            ct_code code = code_of(&position, scheme);
            const size_t size = damage(&random, &code);
            uint8_t *fitted = malloc(size + !size); /* so that ASan sees a read past the end */
            memcpy(fitted, code.bytes, size);
            const ct_status status = ct_decode(fitted, size, scheme, &position, NULL);
            free(fitted);
            refused += status == CT_BAD_INPUT;
            if (status != CT_OK)
                continue;
            accepted++;
            const ct_code proper = code_of(&position, scheme);
            cr_assert(ct_code_size(&proper) == size && !memcmp(proper.bytes, code.bytes, size));
        }
        cr_assert(accepted > 50 && refused > 50 && accepted + refused == 3000);
    }
}

Test(codes, padding_and_wrong_lengths_are_refused_and_leave_the_position) {
    const ct_position before = position_of(KIWIPETE);
    ct_position position = before;
    for (ct_scheme scheme = CT_SCHEME_HUFFMAN; scheme <= CT_SCHEME_COMPACT; scheme++) {
        ct_code code = code_of_fen(EN_PASSANT, scheme);
        const size_t size = ct_code_size(&code);
        ASSERT_FAILS(ct_decode(code.bytes, size + 1, scheme, &position, &error), CT_BAD_INPUT,
                     "ends after");
        ASSERT_FAILS(ct_decode(code.bytes, size - 1, scheme, &position, &error), CT_BAD_INPUT,
                     "ends early");
        ASSERT_FAILS(ct_decode(NULL, 0, scheme, &position, &error), CT_BAD_INPUT, "not 0");
        code.bytes[size - 1] |= scheme == CT_SCHEME_COMPACT ? 0x01 : 0x80;
        ASSERT_FAILS(ct_decode(code.bytes, size, scheme, &position, &error), CT_BAD_INPUT,
                     "stray bits");
    }
    cr_assert(ct_position_equal(&position, &before));
}

Test(codes, a_marker_is_refused_where_the_model_is_shorter) {
    const ct_code huffman = code_of_fen(CT_START_FEN, CT_SCHEME_HUFFMAN);
    uint8_t marked[1 + CT_MAX_CODE_SIZE] = {0xff};
    memcpy(marked + 1, huffman.bytes, sizeof huffman.bytes);
    ct_position position;
    ASSERT_FAILS(
        ct_decode(marked, 1 + ct_code_size(&huffman), CT_SCHEME_COMPACT, &position, &error),
        CT_BAD_INPUT, "no position's code");
}

Test(codes, an_impossible_position_or_an_unknown_scheme_is_refused) {
    ct_position position = position_of(CT_START_FEN);
    ct_code code = {0};
    ASSERT_FAILS(ct_encode(&position, 3, &code, &error), CT_BAD_INPUT, "no scheme 3");
    ASSERT_FAILS(ct_decode(code.bytes, 1, 3, &position, &error), CT_BAD_INPUT, "no scheme 3");
    ct_toggle_man(&position, CT_WHITE, CT_KING, 27);
    ASSERT_FAILS(ct_encode(&position, CT_SCHEME_LIST, &code, &error), CT_BAD_INPUT, "2 kings");
}
