/* A failure explains itself: in its report, and in its waveform. */
#include "support/support.h"

#include "csim/harness/describe.h"
#include "csim/harness/signals.h"

#include <string.h>

static run_result replay(const char *lines) {
    scratch_file("saved", formatted("chiptest-replay 2\n%s\nend edited\n", lines));
    return run_shell("chiptest regress --replay saved --out 'my files'");
}

Test(explain, a_hang_names_the_states_the_pins_and_the_command) {
    const run_result run = replay("fault rtl empty-list-hangs\nLIST 0x10000");
    cr_assert_eq(run.status, 1, "%s", run.err);
    assert_contains(run.out, "  control_state                 IDLE                  STREAM\n");
    assert_contains(run.out, "  rsp_code_o                    NO_MOVE               OK\n");
    assert_contains(run.out, "The RTL is wrong: time-out: the chip did nothing for 1024 cycles");
    assert_contains(run.out, "owed to  LIST (0x10000), after 0 responses");
}

Test(explain, a_response_that_is_dropped_says_after_how_long) {
    const char *fault = "fault rtl response-lost-after-a-long-stall";
    cr_assert_eq(replay(formatted("%s\nCOUNT 0 hold 256", fault)).status, 0);
    const run_result run = replay(formatted("%s\nCOUNT 0 hold 257", fault));
    assert_contains(run.out, "changed before it was taken, after 257 cycles");
    assert_contains(run.out, "before   OK 0x14, count 20, the last");
    assert_contains(run.out, "after    no response");
}

Test(explain, the_waveform_has_both_sides_and_no_parameter) {
    const run_result run = replay("fault rtl empty-list-hangs\nLIST 0x10000");
    assert_contains(run.out, "Open it: gtkwave 'my files/regress-0-rtl.fst' "
                             "'my files/regress-0-rtl.gtkw'\n");
    const char *view = file_content(scratch_path("my files/regress-0-rtl.gtkw"), NULL);
    assert_contains(view, "-The first to differ\n");
    cr_assert_lt(strstr(view, "beside.control_state_rtl"), strstr(view, "-Inputs"));

    const char *dump = run_shell("fst2vcd 'my files/regress-0-rtl.fst' | grep '^.var'").out;
    cr_assert_null(strstr(dump, " parameter "));
    cr_assert_null(strstr(dump, "OP_INFO"));
    const char *scope = "chiptest_compared.beside.";
    for (const char *name = view; (name = strstr(name, scope));) {
        name += strlen(scope);
        const int length = (int)strcspn(name, "[\n"), bits = (int)strcspn(name + length, "\n");
        assert_contains(dump, formatted(" %.*s %.*s", length, name, bits, name + length));
    }
}

static const char *described(const ct_chip *model, unsigned signal, uint64_t word) {
    char text[400] = "";
    FILE *out = fmemopen(text, sizeof text - 1, "w");
    ct_field field = ct_first_field(model, signal);
    do {
        fprintf(out, "%s=", field.name);
        ct_describe_field(out, &field, word);
        fputc(' ', out);
    } while (ct_next_field(&field));
    fclose(out);
    return formatted("%s", text);
}

Test(explain, fields_are_shown_in_their_forms) {
    ct_chip *model;
    ASSERT_OK(ct_chip_open_model(NULL, &model, &error));
    cr_assert_str_eq(described(model, CHIP_VALUE_LAST_MOVE, 0x294f34),
                     "last_move=e7e8q last_move_aggressor=PAWN last_move_victim=QUEEN "
                     "last_move_special=0 ");
    cr_assert_str_eq(described(model, CHIP_VALUE_VICTIM, 7 << 6 | 28),
                     "victim_square=e4 victim_kind=BEFORE_ALL victim_valid=0 ");
    cr_assert_str_eq(described(model, CHIP_VALUE_SCORE, 0xffdd), "score=-35 ");
    cr_assert_str_eq(described(model, CHIP_VALUE_OP, CHIP_OP_LOAD_OURS), "op=LOAD_OURS ");
    cr_assert_str_eq(described(model, CHIP_PLANE_OURS, 0xffff), "ours=0xffff ");
    ct_chip_close(model);
}

/* A probe that is packed anew must be described anew. */
Test(explain, the_fields_hold_every_bit_that_a_probe_shows) {
    for (int compact = 0; compact < 2; compact++) {
        ct_chip *model;
        ASSERT_OK(ct_chip_open_model(&(ct_chip_config){.compact = compact}, &model, &error));
        uint64_t seen[CHIP_PROBES] = {0}, random = 1;
        for (int cycle = 0; cycle < 100000; cycle++) {
            random = random * 6364136223846793005U + 1;
            const ct_chip_inputs inputs = {
                cycle % 2000 == 0,   true, true, cycle % 200 == 0, (uint8_t)(random >> 60),
                random >> cycle % 64};
            ct_chip_outputs outputs;
            ct_chip_clock(model, &inputs, &outputs, NULL);
            const uint64_t *probes = model->probe(model);
            for (unsigned probe = 0; probe < CHIP_PROBES; probe++)
                seen[probe] |= probes[probe];
        }
        for (unsigned probe = 0; probe < CHIP_PROBES; probe++) {
            ct_field field = ct_first_field(model, probe);
            while (ct_next_field(&field)) {
            }
            cr_assert_leq(seen[probe] >> (field.low + field.width - 1), 1, "%s", field.signal);
        }
        ct_chip_close(model);
    }
}

Test(explain, answers_are_decoded) {
    static const struct {
        unsigned op;
        uint64_t data;
        const char *text;
    } cases[] = {
        {CHIP_OP_STATUS, 3, "0x3, check, mate"},
        {CHIP_OP_WALK, 0x8000d70c, "0x8000d70c, e2e4 (allows en passant) (final), no move (final)"},
        {CHIP_OP_SEARCH, 0x070cffff, "0x70cffff, score -1, e2e4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100] = "";
        FILE *out = fmemopen(text, sizeof text - 1, "w");
        ct_describe_answer(out, cases[i].op, false, cases[i].data);
        fclose(out);
        cr_assert_str_eq(text, cases[i].text);
    }
}
