/* A batch's poll, on every link. */
#include "backend/chip.h"
#include "serial/rig.h"

static const ct_command ENDLESS_SEARCH = {CHIP_OP_SEARCH, 0x8001ULL << CHIP_SEARCH_ALPHA |
                                                              0x7fffULL << CHIP_SEARCH_BETA |
                                                              30ULL << CHIP_SEARCH_DEPTH};

static bool third_time(void *context, uint64_t nodes) {
    (void)nodes;
    return ++*(unsigned *)context >= 3;
}

static void assert_stops(const char *name, int rounds) {
    ct_backend *backend = open_backend(name);
    const ct_command commands[] = {
        ENDLESS_SEARCH, {CHIP_OP_PERFT, 20}, ENDLESS_SEARCH, {CHIP_OP_COUNT, 0}};
    for (int round = 0; round < rounds; round++) {
        ct_response responses[6];
        unsigned asked = 0;
        ct_batch batch = {commands, COUNT_OF(commands), responses, COUNT_OF(responses),
                          .poll = {third_time, &asked}};
        ASSERT_OK(ct_chip_backend_exchange(backend, &batch, &error));
        cr_assert(asked == 3 && batch.response_count == 6, "%s", name);
        for (int i = 0; i < 5; i++)
            cr_assert_eq(responses[i].code, CHIP_RSP_STOPPED, "%s", name);
        cr_assert_eq(responses[5].data, 20, "%s", name);
    }
    uint64_t nodes;
    ASSERT_OK(ct_backend_perft(backend, 4, true, &nodes, &error));
    cr_assert_eq(nodes, 197281, "%s: the stop outlived its batch", name);
    ct_backend_close(backend);
}

Test(serial_stop, a_poll_stops_a_walk_whose_pages_never_end) {
    enum { ROOM = 1 << 20 };
    static ct_response responses[ROOM];
    const char *names[] = {"rtl", start_board("--corrupt 2000").backend};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ct_backend *backend = open_backend(names[i]);
        unsigned asked = 0;
        ct_batch batch = {&(ct_command){CHIP_OP_WALK, 20}, 1, responses, ROOM,
                          .poll = {third_time, &asked}};
        ASSERT_OK(ct_chip_backend_exchange(backend, &batch, &error));
        cr_assert_eq(responses[batch.response_count - 1].code, CHIP_RSP_STOPPED);
        ct_backend_close(backend);
    }
}

Test(serial_stop, a_poll_stops_a_batch_at_the_pins) {
    assert_stops("model", 2);
    assert_stops("rtl", 2);
    assert_stops("lockstep", 2);
}

Test(serial_stop, a_poll_stops_a_batch_under_systemc) {
    if (run_shell("command -v chiptest-systemc").status)
        cr_skip_test("SystemC is not installed");
    assert_stops("systemc", 2);
}

Test(serial_stop, a_poll_stops_a_batch_on_a_clean_and_a_very_noisy_line) {
    assert_stops(start_board("").backend, 2);
    assert_stops(start_board("--corrupt 100 --lose 100").backend, 30);
}
