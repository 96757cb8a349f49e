// The serial design against docs/reference/link.md. Every byte that it sends is foreseen.
#include "line.h"
#include "random_chip.h"

extern "C" {
#include "link/serial/frame.h"
}

#include <vector>

namespace {

constexpr unsigned LONGEST_BODY = CHIP_LINK_REQUEST_BYTES - CT_FRAME_OVERHEAD;

Bytes on_the_wire(unsigned kind, unsigned number, const Bytes &body = {},
                  unsigned version = CHIP_LINK_VERSION) {
    const std::vector<uint8_t> plain(body.begin(), body.end());
    const ct_frame frame = {static_cast<uint8_t>(version), static_cast<uint8_t>(kind),
                            static_cast<uint8_t>(number), plain.data(), plain.size()};
    uint8_t wire[CT_FRAME_WIRE_BYTES];
    return {wire, wire + ct_frame_write(&frame, wire)};
}

Bytes bytes_of(uint64_t number, unsigned count) {
    Bytes bytes;
    for (unsigned i = 0; i < count; i++)
        bytes.push_back(number >> 8 * i);
    return bytes;
}

class Host {
    Bench &bench;
    Line line{bench};
    RandomChip chip{bench};
    // What the board should hold
    uint8_t number = 0;
    bool open = false, damaged = false;
    Bytes page; // as it goes on the wire
    unsigned resets = 0, stops = 0;

    // ---- Time ----

    void tick() {
        bench.pins.rx_i = line.next_level();
        chip.drive();
        bench.settle();
        chip.sample();
        bench.edge();
        line.listen(bench.pins.tx_o);
    }

    void rest(double bits) {
        line.hold(true, bits);
        while (line.is_sending())
            tick();
    }

    void await_byte(unsigned patience) {
        for (; line.received.empty(); patience -= !line.is_sending()) {
            Bench::expect("a reply's being late", !patience, 0);
            tick();
        }
    }

    // ---- Frames ----

    void send(const Bytes &wire) {
        line.pace = 0.98 + 0.02 * bench.below(3);
        for (const uint8_t byte : wire)
            line.send(byte);
    }

    void expect(const Bytes &wire) {
        for (const uint8_t byte : wire) {
            await_byte(200);
            Bench::expect("a reply's byte", line.received.front(), byte);
            line.received.pop_front();
            bench.pins.nodes_i = bench.bits(); // a reply keeps the count that it began with
        }
    }

    void expect_reply(unsigned kind, const Bytes &body = {}) {
        damaged |= kind == CHIP_LINK_DAMAGED;
        expect(on_the_wire(kind, number, body));
    }

    void expect_clock() {
        expect_reply(CHIP_LINK_CLOCK, bytes_of(bench.pins.clock_hz_o, CHIP_LINK_CLOCK_BYTES));
    }

    // Gives whether more follow.
    bool expect_page() {
        await_byte(20000);
        const bool last = chip.ended && chip.records.size() <= CHIP_LINK_PAGE_BYTES;
        Bench::expect("a page's being whole", last || chip.records.size() >= CHIP_LINK_PAGE_BYTES,
                      1);
        const auto end = last ? chip.records.end() : chip.records.begin() + CHIP_LINK_PAGE_BYTES;
        page = on_the_wire(last ? CHIP_LINK_LAST_PAGE : CHIP_LINK_PAGE, number,
                           {chip.records.begin(), end});
        chip.records.erase(chip.records.begin(), end);
        expect(page);
        return !last;
    }

    void expect_rest() {
        rest(14);
        Bench::expect("the number of bytes that came unasked", line.received.size(), 0);
        Bench::expect("the number of resets", chip.resets, resets);
        Bench::expect("the number of stops", chip.stops, stops);
        Bench::expect("leds_o", bench.pins.leds_o,
                      (bench.pins.nodes_i >> 20 & 0xf0) | damaged << 3 | chip.hangs << 2 |
                          open << 1 | 1);
    }

    Bytes any_bytes(unsigned count) {
        Bytes bytes;
        while (bytes.size() < count)
            bytes.push_back(bench.below(256));
        return bytes;
    }

    // ---- Requests that change nothing ----

    void send_damaged() {
        Bytes wire =
            on_the_wire(1 + bench.below(4), number + bench.below(2), any_bytes(bench.below(3)));
        uint8_t &byte = wire[1 + bench.below(wire.size() - 2)];
        if (bench.one_in(3) || byte >= 0x70)
            wire.insert(wire.end() - 1, CHIP_LINK_ESCAPE);
        else
            byte ^= 1U << bench.below(4);
        send(wire);
        expect_reply(CHIP_LINK_DAMAGED);
    }

    void send_unknown() {
        const unsigned flipped = 1U << bench.below(8), kind = 1 + bench.below(4);
        const bool is_known =
            (kind ^ flipped) >= CHIP_LINK_RESET && (kind ^ flipped) <= CHIP_LINK_ASK_CLOCK;
        if (is_known || bench.one_in(2))
            send(on_the_wire(kind, number + bench.below(2), {}, CHIP_LINK_VERSION ^ flipped));
        else
            send(on_the_wire(kind ^ flipped, number + bench.below(2)));
        expect_reply(CHIP_LINK_UNKNOWN);
    }

    void send_out_of_step() {
        const bool stop = bench.one_in(2);
        const unsigned ahead = !open             ? bench.below(2)
                               : bench.one_in(2) ? 2 - stop
                                                 : 2 + bench.below(254);
        send(on_the_wire(stop ? CHIP_LINK_STOP : CHIP_LINK_RUN, number + ahead));
        expect_reply(CHIP_LINK_OUT_OF_STEP);
    }

    void ask_clock_through_noise() {
        send(Bytes(bench.below(CT_FRAME_OVERHEAD), bench.below(CHIP_LINK_ESCAPE)));
        if (bench.one_in(2))
            line.send(CHIP_LINK_ESCAPE);
        for (const uint8_t byte : on_the_wire(CHIP_LINK_ASK_CLOCK, bench.below(256))) {
            line.send(byte);
            if (bench.one_in(8))
                line.send_glitch();
            if (bench.one_in(8))
                line.send_without_stop_bit(bench.below(256));
        }
        expect_clock();
    }

    void ask_again() {
        const bool stop = bench.one_in(2);
        const Bytes nodes = bytes_of(bench.pins.nodes_i, 8);
        stops += stop;
        send(on_the_wire(stop ? CHIP_LINK_STOP : CHIP_LINK_RUN, number, any_bytes(bench.below(3))));
        chip.hangs ? expect_reply(CHIP_LINK_BUSY, nodes) : expect(page);
    }

    // While the page goes out, one request waits, and the next is dropped whole.
    void ask_thrice() {
        send(on_the_wire(CHIP_LINK_RUN, number));
        send(on_the_wire(CHIP_LINK_ASK_CLOCK, 0));
        send(on_the_wire(CHIP_LINK_RESET, 0, any_bytes(bench.below(2) * page.size())));
        expect(page);
        expect_clock();
    }

    void disturb() {
        const unsigned choice = bench.below(6);
        const bool short_page = open && page.size() < 100;
        if (choice == 0)
            send_damaged();
        else if (choice == 1)
            send_unknown();
        else if (choice == 2)
            ask_clock_through_noise();
        else if (choice == 3 && (chip.hangs || short_page))
            ask_again();
        else if (choice == 4 && !chip.hangs && short_page && page.size() > 24)
            ask_thrice();
        else
            send_out_of_step();
        expect_rest();
    }

    // ---- Requests that do ----

    void reset() {
        number = bench.one_in(4) ? UINT8_MAX : bench.below(256);
        open = true;
        damaged = false;
        resets++;
        page = on_the_wire(CHIP_LINK_LAST_PAGE, number);
        send(on_the_wire(CHIP_LINK_RESET, number));
        expect_reply(CHIP_LINK_READY);
        expect_rest();
    }

    // A last command that does not fit in `size` is cut short.
    void start_batch(unsigned size, unsigned most_responses) {
        Bytes body;
        while (body.size() < size) {
            const RandomChip::Command command = {bench.below(32), any_word(bench),
                                                 1 + bench.below(most_responses)};
            append_item(body, command.op, command.data);
            if (body.size() <= size)
                chip.commands.push_back(command);
        }
        body.resize(size);
        chip.begin_batch();
        send(on_the_wire(CHIP_LINK_RUN, ++number, body));
    }

    void run_batch(unsigned size, unsigned most_responses) {
        start_batch(size, most_responses);
        while (expect_page()) {
            expect_rest();
            disturb();
            send(on_the_wire(CHIP_LINK_RUN, ++number));
        }
        expect_rest();
    }

    // The buffer was not free when this batch began to arrive, so it must not run.
    void send_batch_too_early() {
        send(on_the_wire(CHIP_LINK_RUN, number + 1, any_bytes(30)));
        for (unsigned cycle = 0; cycle < 400; cycle++)
            tick();
        chip.hangs = false;
        expect_page();
        expect_reply(CHIP_LINK_OUT_OF_STEP);
    }

    void run_slow_batch() {
        chip.hangs = true;
        start_batch(9, 1);
        expect_rest();
        ask_again();
        send(on_the_wire(CHIP_LINK_RUN, number + 1));
        expect_reply(CHIP_LINK_OUT_OF_STEP);
        disturb();
        if (bench.one_in(4)) {
            reset();
        } else if (bench.one_in(4)) {
            press_reset();
            reset();
        } else if (bench.one_in(2)) {
            send_batch_too_early();
        } else {
            chip.hangs = false;
            expect_page();
        }
        expect_rest();
    }

public:
    explicit Host(Bench &own_bench) : bench(own_bench) {}

    void press_reset() {
        VARIANT &pins = bench.pins;
        pins.rst_i = pins.rx_i = 1;
        pins.skip_i = 0;
        for (int cycle = 0; cycle < 6; cycle++) {
            bench.settle();
            bench.edge();
        }
        pins.rst_i = 0;
        chip.resets = resets = chip.stops = stops = 0;
        for (int cycle = 0; cycle < 300; cycle++)
            tick();
        Bench::expect("the length of reset, and of its three registers", chip.resets, 256 + 3);
        chip.resets = number = open = damaged = false;
        expect_rest();
        send_out_of_step();
        disturb();
    }

    void run() {
        reset();
        for (unsigned round = 0; round < 60; round++) {
            if (round % 4 == 0)
                run_slow_batch();
            else
                run_batch(bench.below(16), 3);
            disturb();
            disturb();
        }
        for (unsigned size = 16; size < LONGEST_BODY / 2; size += size / 2)
            run_batch(size, 5);
        run_batch(LONGEST_BODY, 4);
        send(on_the_wire(CHIP_LINK_RUN, number + 1, any_bytes(LONGEST_BODY + 1)));
        expect_reply(CHIP_LINK_DAMAGED);
        // It would be whole if the count of its bytes wrapped, or if its end were ignored.
        Bytes overlong = on_the_wire(CHIP_LINK_RUN, number + 1, any_bytes(LONGEST_BODY + 1));
        overlong.insert(overlong.end() - 1, 520, 0);
        send(overlong);
        expect_reply(CHIP_LINK_DAMAGED);
        run_batch(1, 1);
    }
};

} // namespace

void check_link(Bench &bench) {
    Host host(bench);
    host.press_reset();
    host.run();
}
