// A chip that keeps the handshake, and answers anything at any time. It notes the records that the
// link must make of its answers.
#ifndef CT_TESTS_INTERFACES_RANDOM_CHIP_H
#define CT_TESTS_INTERFACES_RANDOM_CHIP_H

#include "bench.h"
#include "link_defs.h"

#include <deque>

using Bytes = std::deque<uint8_t>;

// A command or a record.
inline void append_item(Bytes &bytes, unsigned fields, uint64_t data) {
    unsigned count = 0;
    while (count < 8 && data >> 8 * count)
        count++;
    const unsigned size = std::min(count, unsigned{CHIP_LINK_WIDEST});
    bytes.push_back(size << CHIP_LINK_SIZE | fields);
    for (unsigned i = 0; i < (size == CHIP_LINK_WIDEST ? 8 : size); i++)
        bytes.push_back(data >> 8 * i);
}

// Of any length, often with zero bytes in it, or bytes that need an escape.
inline uint64_t any_word(Bench &bench) {
    uint64_t word = 0;
    for (unsigned bytes = bench.below(9); bytes; bytes--) {
        const unsigned usual = bench.one_in(2) ? bench.below(256) : 1U << bench.below(8);
        word = word << 8 | (bench.one_in(4)   ? 0
                            : bench.one_in(8) ? CHIP_LINK_ESCAPE + bench.below(2)
                                              : usual);
    }
    return word;
}

class RandomChip {
    Bench &bench;
    unsigned owed = 0;
    bool valid = false, skips = false;
    uint64_t cycles = 0;

    void offer_response() {
        VARIANT &pins = bench.pins;
        valid = true;
        pins.rsp_last_i = owed == 1;
        pins.rsp_code_i = bench.below(8);
        pins.rsp_data_i = any_word(bench);
        append_item(records, pins.rsp_last_i << CHIP_LINK_RECORD_LAST | pins.rsp_code_i,
                    pins.rsp_data_i);
    }

    void take_command() {
        Bench::expect("commands left in the batch", commands.empty(), 0);
        Bench::expect("cmd_op", bench.pins.cmd_op_o, commands.front().op);
        Bench::expect("cmd_data", bench.pins.cmd_data_o, commands.front().data);
        owed = commands.front().responses;
        commands.pop_front();
    }

    void end_batch_if_answered() {
        ended = !owed && commands.empty();
        if (ended)
            append_item(records, 1U << CHIP_LINK_RECORD_CYCLES, cycles % (uint64_t{1} << 48));
    }

public:
    struct Command {
        unsigned op;
        uint64_t data;
        unsigned responses;
    };

    std::deque<Command> commands; // that must come
    Bytes records;                // that have not been seen in a page
    bool ended = true, hangs = false;
    unsigned resets = 0, stops = 0; // cycles with those pins high

    explicit RandomChip(Bench &own_bench) : bench(own_bench) {}

    void begin_batch() {
        cycles = 0;
        skips = bench.one_in(2);
        end_batch_if_answered();
    }

    void drive() {
        VARIANT &pins = bench.pins;
        // The count of cycles rests while a response waits. It jumps to just below a power of two.
        const bool jumps = skips && valid && !pins.rsp_ready_o;
        pins.skip_i =
            jumps ? ((uint64_t{1} << (8 + bench.below(41))) - 1 - cycles) % (uint64_t{1} << 48) : 0;
        cycles += pins.skip_i;
        skips = skips && !jumps;
        if (owed && !valid && !hangs && bench.one_in(2))
            offer_response();
        pins.rsp_valid_i = valid;
        pins.cmd_ready_i = !owed && bench.one_in(2);
    }

    // Before the edge.
    void sample() {
        const VARIANT &pins = bench.pins;
        resets += pins.rst_o;
        stops += pins.stop_o;
        if (pins.rst_o) {
            commands.clear();
            records.clear();
            owed = valid = hangs = false;
            ended = true;
            return;
        }
        Bench::expect("an offer while a response is owed", pins.cmd_valid_o && owed, 0);
        Bench::expect("rsp_ready without a response", pins.rsp_ready_o && !valid, 0);
        cycles += pins.cmd_valid_o || (owed && !valid) || (pins.rsp_ready_o && owed > 1);
        if (pins.cmd_valid_o && pins.cmd_ready_i)
            take_command();
        if (pins.rsp_ready_o) {
            valid = false;
            owed--;
            end_batch_if_answered();
        }
    }
};

#endif
