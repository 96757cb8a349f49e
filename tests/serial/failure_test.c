/* Devices that are no board, and boards that misbehave: each gets its own message. */
#include "chiptest/chip.h"
#include "link/serial/encoding.h"
#include "link/serial/link.h"
#include "serial/rig.h"

#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

static void reply(int line, const ct_frame *request, uint8_t kind, const void *body, size_t size) {
    send_frame(line, (ct_frame){CHIP_LINK_VERSION, kind, request->number, body, size});
}

static bool answer_opening(int line, const ct_frame *request) {
    if (request->kind == CHIP_LINK_RESET)
        reply(line, request, CHIP_LINK_READY, NULL, 0);
    if (request->kind == CHIP_LINK_ASK_CLOCK)
        reply(line, request, CHIP_LINK_UNKNOWN, NULL, 0);
    return request->kind != CHIP_LINK_RUN;
}

static void assert_host_says(fake_answer *answer, const char *cause) {
    assert_refused(
        run_shell("chiptest perft --depth 1 --backend %s", start_fake_board(answer).backend), 3,
        cause);
}

static void say_nothing(int line, const ct_frame *request) {
    (void)line, (void)request;
}

static void fall_silent(int line, const ct_frame *request) {
    answer_opening(line, request);
}

static void echo(int line, const ct_frame *request) {
    send_frame(line, *request);
}

static void speak_version_2(int line, const ct_frame *request) {
    send_frame(line, (ct_frame){2, CHIP_LINK_UNKNOWN, request->number, NULL, 0});
}

static void babble(int line, const ct_frame *request) {
    (void)request;
    for (;;)
        send_bytes(line, "no frame here\r\n", 15);
}

static void stay_busy(int line, const ct_frame *request) {
    /* Unasked replies spare the test the host's pauses between polls. */
    if (!answer_opening(line, request))
        for (int i = 0; i < 50; i++)
            reply(line, request, CHIP_LINK_BUSY, "12345678", 8);
}

static void forget_the_responses(int line, const ct_frame *request) {
    if (!answer_opening(line, request))
        reply(line, request, CHIP_LINK_LAST_PAGE, "\x10", 1);
}

static void refuse_loads(int line, const ct_frame *request) {
    if (answer_opening(line, request))
        return;
    const bool info = request->body[0] == CHIP_OP_INFO;
    reply(line, request, CHIP_LINK_LAST_PAGE, info ? "\x68\x07\x01\x01" : "\x0a\x08\x08\x08", 4);
}

/* The host repeats its first request often. The replies to those repeats come only with its second,
 * and every other one is damaged. */
static void fall_behind(int line, const ct_frame *request) {
    enum { REPEATS = 150 };
    static unsigned seen;
    static uint8_t first;
    if (answer_opening(line, request))
        return;
    if (!seen++)
        first = request->number;
    const ct_frame busy = {CHIP_LINK_VERSION, CHIP_LINK_BUSY, first, (uint8_t[8]){(uint8_t)seen},
                           8};
    if (request->number == first && seen <= REPEATS) {
        send_frame(line, busy);
        reply(line, request, CHIP_LINK_DAMAGED, NULL, 0);
        return;
    }
    for (unsigned i = 0; request->number != first && seen < 2 * REPEATS && i < REPEATS; i++) {
        send_frame(line, busy);
        send_bytes(line, "\x7e damaged \x7e", 11);
    }
    seen = request->number == first ? REPEATS : 2 * REPEATS;
    reply(line, request, CHIP_LINK_LAST_PAGE, "\x08\x10", 2);
}

static void repeat_the_past(int line, const ct_frame *request) {
    if (answer_opening(line, request))
        return;
    send_frame(line, (ct_frame){CHIP_LINK_VERSION, CHIP_LINK_LAST_PAGE,
                                (uint8_t)(request->number - 1), NULL, 0});
    reply(line, request, CHIP_LINK_DAMAGED, NULL, 0);
}

/* Every command gets the answer to INFO, or 0 if it is a load. */
static void play_an_old_board(int line, const ct_frame *request) {
    if (answer_opening(line, request))
        return;
    uint8_t records[CHIP_LINK_PAGE_BYTES], *next = records;
    for (size_t i = 0; i < request->size;
         i += 1 + ct_data_bytes(request->body[i] >> CHIP_LINK_SIZE))
        next = (request->body[i] & 31) >= CHIP_OP_LOAD_KIND0 ? mempcpy(next, "\x08", 1)
                                                             : mempcpy(next, "\x68\x07\x01\x01", 4);
    next = mempcpy(next, "\x30\x05", 2);
    reply(line, request, CHIP_LINK_LAST_PAGE, records, (size_t)(next - records));
}

Test(serial_failure, the_time_is_unknown_on_a_board_that_does_not_tell_its_clock) {
    const char *perft = formatted("chiptest perft --depth 1 --backend %s",
                                  start_fake_board(play_an_old_board).backend);
    const json_t *result = run_json("%s --json", perft);
    cr_assert(json_is_null(json_object_get(result, "board_seconds")));
    cr_assert_gt(integer_field(result, "link_bytes"), 0);
    assert_contains(run_shell("%s", perft).err, "an unknown time");
}

Test(serial_failure, nothing_answers) {
    assert_host_says(say_nothing, "nothing answers");
}

Test(serial_failure, the_board_falls_silent) {
    assert_host_says(fall_silent, "has stopped answering");
}

Test(serial_failure, the_port_echoes) {
    assert_host_says(echo, "only echoes");
}

Test(serial_failure, the_protocol_has_another_version) {
    assert_host_says(speak_version_2, "speaks protocol version 2");
}

Test(serial_failure, the_device_talks_of_something_else) {
    assert_host_says(babble, "only damaged frames");
}

Test(serial_failure, a_board_that_works_through_old_repeats_is_not_given_up) {
    ct_link *link;
    ct_response response;
    ASSERT_OK(ct_serial_link_open(start_fake_board(fall_behind).device, 0, &link, &error));
    ct_batch batch = {&(ct_command){CHIP_OP_INFO, 0}, 1, &response, .capacity = 1};
    ASSERT_OK(link->exchange(link, &batch, &error));
    cr_assert_geq(link->traffic->repeats, 300);
    link->close(link);
}

Test(serial_failure, replies_to_the_past_do_not_keep_the_host_for_ever) {
    assert_host_says(repeat_the_past, "only damaged frames");
}

Test(serial_failure, the_chip_hangs) {
    assert_host_says(stay_busy, "makes no progress");
}

Test(serial_failure, a_response_is_missing) {
    assert_host_says(forget_the_responses, "unanswered");
}

Test(serial_failure, a_command_that_was_held_back_is_still_checked) {
    assert_host_says(refuse_loads, "wrongly");
}

Test(serial_failure, the_device_is_missing_or_no_port) {
    assert_refused(run_shell("chiptest moves --backend serial:absent"), 3, "no device absent");
    assert_refused(run_shell("chiptest moves --backend serial:"), 2, "name the board's device");
    const char *file = scratch_file("notes", "kept");
    assert_refused(run_shell("chiptest moves --backend serial:notes"), 2, "not a serial port");
    cr_assert_str_eq(file_content(file, NULL), "kept");
    assert_refused(run_shell("chiptest moves --backend serial:notes --baud 12345"), 2, "115200");
}

/* A terminal whose speed is locked ignores a new one, as an adapter does one that it cannot make.
 */
Test(serial_failure, the_port_keeps_another_speed) {
    const test_board board = start_fake_board(say_nothing);
    ct_port port;
    ASSERT_OK(ct_port_open(board.device, 9600, &port, &error));
    if (ioctl(port.descriptor, TIOCSLCKTRMIOS, &(struct termios){.c_cflag = CBAUD}))
        cr_skip_test("only root may lock a terminal's speed");
    flock(port.descriptor, LOCK_UN);
    assert_refused(run_shell("chiptest moves --baud 4000000 --backend %s", board.backend), 2,
                   "cannot run at 4000000 baud");
    ct_port_close(&port);
}

Test(serial_failure, permission_is_missing) {
    const test_board board = start_fake_board(say_nothing);
    cr_assert_eq(chmod(board.device, 0), 0);
    const bool root = geteuid() == 0;
    if (root && seteuid(65534))
        cr_skip_test("root may open anything, and cannot become another user here");
    ct_port port;
    ASSERT_FAILS(ct_port_open(board.device, CT_DEFAULT_BAUD, &port, &error), CT_FAILED,
                 "no permission");
    cr_assert(!root || seteuid(0) == 0);
}
