// The host's end of the serial line, bit by bit.
#ifndef CT_TESTS_INTERFACES_LINE_H
#define CT_TESTS_INTERFACES_LINE_H

#include "bench.h"

#include <cmath>
#include <deque>

class Line {
    std::deque<bool> levels; // one for each cycle to come
    double owed = 0;         // a fraction of a cycle
    bool was_high = true;
    unsigned age = 0, samples = 0, frame = 0; // of the byte that is arriving

public:
    const double cycles_a_bit;
    double pace = 1; // the length of the host's bits, in the board's
    std::deque<uint8_t> received;

    explicit Line(const Bench &bench) : cycles_a_bit(bench.pins.clock_hz_o / 1e6) {}

    void hold(bool level, double bits) {
        for (owed += bits * cycles_a_bit * pace; owed >= 1; owed--)
            levels.push_back(level);
    }

    void send(uint8_t byte, bool stop_bit = true) {
        const unsigned bits = unsigned{stop_bit} << 9 | unsigned{byte} << 1;
        for (int bit = 0; bit < 10; bit++)
            hold(bits >> bit & 1, 1);
    }

    // Too short for a start bit.
    void send_glitch() {
        hold(false, 0.25);
        hold(true, 1.5);
    }

    void send_without_stop_bit(uint8_t byte) {
        send(byte, false);
        hold(true, 1.5);
    }

    bool is_sending() const {
        return !levels.empty();
    }

    bool next_level() {
        const bool level = levels.empty() || levels.front();
        if (!levels.empty())
            levels.pop_front();
        return level;
    }

    // Each of the board's edges must be within 0.4% and a cycle of its place.
    void listen(bool level) {
        if (age) {
            const double bits = age / cycles_a_bit;
            if (level != was_high)
                Bench::expect("an edge's being in time",
                              std::abs(bits - std::round(bits)) <= 0.004 * bits + 1 / cycles_a_bit,
                              1);
            if (bits >= samples + 0.5)
                frame |= unsigned{level} << samples++;
        }
        age += age || !level;
        was_high = level;
        if (samples < 10)
            return;
        Bench::expect("the start bit", frame & 1, 0);
        Bench::expect("the stop bit", frame >> 9, 1);
        received.push_back(static_cast<uint8_t>(frame >> 1));
        age = samples = frame = 0;
    }
};

#endif
