// The UART at one board's clock, as an echo, with a host whose rate is up to 3% off.
#include "line.h"

void check_uart(Bench &bench) {
    Line line(bench);
    bench.pins.rst_i = bench.pins.rx_i = 1;
    bench.settle();
    bench.edge();
    bench.pins.rst_i = 0;
    for (unsigned round = 0; round < 24; round++) {
        const auto byte = static_cast<uint8_t>(bench.bits());
        line.pace = round % 2 ? 1.03 : 0.97;
        line.hold(true, 1);
        if (bench.one_in(4))
            line.send_glitch();
        if (bench.one_in(4))
            line.send_without_stop_bit(static_cast<uint8_t>(~byte));
        line.send(byte);
        line.hold(true, 11);
        while (line.is_sending()) {
            bench.pins.rx_i = line.next_level();
            bench.settle();
            bench.edge();
            line.listen(bench.pins.tx_o);
        }
        Bench::expect("the number of bytes that came back", line.received.size(), 1);
        Bench::expect("the byte that came back", line.received.front(), byte);
        line.received.clear();
    }
}
