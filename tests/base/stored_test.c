#include "base/stored.h"
#include "support/support.h"

#define BYTES(literal) literal, sizeof(literal) - 1

Test(stored, the_first_version_of_every_format_is_read_and_so_is_the_newest) {
    static const char first[CT_STORED_FORMATS][CT_TEXT_MARK_SIZE] = {
        "\211CTSET\r\n\1",
        "CTPERFT\n\1",
        "CTENDING\1",
        "\211CTGAMES\1",
        "CTGRAPH\0\1",
        "chiptest-replay 1\r\n",
        "// chiptest-vectors 1 cycles 5",
        "chiptest-coverage 1\n",
        "chiptest-design 1\n"};
    for (ct_format format = 0; format < CT_STORED_FORMATS; format++) {
        char mark[CT_TEXT_MARK_SIZE] = "";
        uint32_t version = 0;
        ASSERT_OK(ct_stored_check(format, first[format], sizeof mark, "f", &version, &error));
        cr_assert_eq(version, 1);
        ct_stored_mark(format, mark);
        ASSERT_OK(ct_stored_check(format, mark, sizeof mark, "f", NULL, &error));
    }
}

Test(stored, a_foreign_a_damaged_and_a_newer_file_are_told_apart) {
    static const struct {
        ct_format format;
        const char *bytes;
        size_t size;
        const char *cause;
    } cases[] = {
        {CT_FORMAT_SET, BYTES(""), "f is not a position set: it is empty"},
        {CT_FORMAT_SET, BYTES("[Event \"?\"]\n1. e4"), "f is not a position set"},
        {CT_FORMAT_SET, BYTES("CTPERFT\n\1\0\0\0"), "not a position set, but a perft checkpoint"},
        {CT_FORMAT_SET, BYTES("\211CTSET\r\n\1"), "f is damaged"},
        {CT_FORMAT_SET, BYTES("\211CTSET\r\n\1\0\4\0"), "f is damaged"},
        {CT_FORMAT_SET, BYTES("\211CTSET\r\n\40\0\0\0"), "newer ChipTest: it has version 32"},
        {CT_FORMAT_REPLAY, BYTES("chiptest-replay 1x"), "f is damaged"},
        {CT_FORMAT_REPLAY, BYTES("chiptest-replay 32"), "newer ChipTest: it has version 32"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_FAILS(
            ct_stored_check(cases[i].format, cases[i].bytes, cases[i].size, "f", NULL, &error),
            CT_BAD_INPUT, cases[i].cause);
}
