// What the benches of the buses and the link share: the design's pins, chance, and checks.
#ifndef CT_TESTS_INTERFACES_BENCH_H
#define CT_TESTS_INTERFACES_BENCH_H

#ifndef VARIANT // for the linter
#define VARIANT Vinterfaces
#define VARIANT_HEADER "Vinterfaces.h"
#endif
#include VARIANT_HEADER

#include <random>
#include <stdexcept>
#include <string>

enum Device { WISHBONE, AXIL, SERIAL, FIRST_UART };

struct Bench {
    VARIANT &pins;
    std::mt19937_64 bits;
    uint64_t cycles = 0;

    unsigned below(size_t bound) {
        return static_cast<unsigned>(bits() % bound);
    }

    bool one_in(unsigned odds) {
        return !below(odds);
    }

    // Lets the inputs through, with the clock low.
    void settle() {
        pins.clk_i = 0;
        pins.eval();
    }

    void edge() {
        pins.clk_i = 1;
        pins.eval();
        cycles++;
    }

    // Throws std::runtime_error.
    static void expect(const char *what, uint64_t given, uint64_t expected) {
        if (given != expected)
            throw std::runtime_error(std::string(what) + " is " + std::to_string(given) +
                                     ", and should be " + std::to_string(expected));
    }
};

void check_wishbone(Bench &bench);
void check_axil(Bench &bench);
void check_link(Bench &bench);
void check_uart(Bench &bench);

#endif
