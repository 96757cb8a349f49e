// Both wrappers under random accesses, against docs/reference/registers.md. The chip's outputs are
// new in every cycle, so that each bit of each register is seen.
#include "bench.h"

namespace {

constexpr unsigned CYCLES = 30000;

struct Access {
    bool happens, writes;
    unsigned offset, lanes;
    uint32_t data;
};

class Registers {
    enum Offset {
        ID = 0x00,
        VERSION = 0x04,
        CAPABILITIES = 0x08,
        STATUS = 0x0c,
        IRQ_ENABLE = 0x10,
        CONTROL = 0x14,
        OPERAND_LOW = 0x18,
        OPERAND_HIGH = 0x1c,
        COMMAND = 0x20,
        RESULT_LOW = 0x24,
        RESULT_HIGH = 0x28,
        RESPONSE = 0x2c,
        NODES_LOW = 0x30,
        NODES_HIGH = 0x34,
        END = 0x40
    };
    enum Bit { RESET = 1, STOP = 2, TAKE = 4, HOLD = 0x100 };

    uint32_t kept[END / 4] = {};
    bool stops = false, irq = false;

    uint32_t read(const VARIANT &chip, unsigned offset) const {
        switch (offset) {
        case ID:
            return 0x43484950;
        case VERSION:
            return 1;
        case CAPABILITIES:
            return 0x1011f;
        case STATUS:
            return chip.cmd_ready_i | chip.rsp_valid_i << 1;
        case IRQ_ENABLE:
            return kept[offset / 4] & 3;
        case OPERAND_LOW:
        case OPERAND_HIGH:
        case NODES_HIGH:
            return kept[offset / 4];
        case RESULT_LOW:
        case RESULT_HIGH:
            return chip.rsp_data_i >> 8 * (offset - RESULT_LOW);
        case RESPONSE:
            return chip.rsp_valid_i ? 1U << 31 | chip.rsp_last_i << 30 | chip.rsp_code_i << 16 |
                                          (chip.rsp_data_i & 0xffff)
                                    : 0;
        case NODES_LOW:
            return chip.nodes_i;
        default:
            return 0;
        }
    }

    // `written` and `fetched` are the offsets that this cycle writes and reads, or END.
    void check_chip(const VARIANT &pins, unsigned written, unsigned fetched, uint32_t word) const {
        const uint32_t control = written == CONTROL ? word : 0;
        Bench::expect("irq_o", pins.irq_o, irq);
        Bench::expect("the chip's stop_i", pins.stop_o, stops);
        Bench::expect("the chip's rst_i", pins.rst_o, control & RESET);
        Bench::expect("the chip's cmd_valid_i", pins.cmd_valid_o, written == COMMAND);
        Bench::expect("the chip's rsp_ready_i", pins.rsp_ready_o,
                      kept[COMMAND / 4] & HOLD ? (control & TAKE) != 0 : fetched == RESPONSE);
        if (written != COMMAND)
            return;
        Bench::expect("the chip's cmd_op_i", pins.cmd_op_o, word & 31);
        Bench::expect("the chip's cmd_data_i", pins.cmd_data_o,
                      uint64_t{kept[OPERAND_HIGH / 4]} << 32 | kept[OPERAND_LOW / 4]);
    }

public:
    uint32_t data = 0; // the latest access's outcome
    bool error = false;

    // Checks the pins before an edge, and then takes that edge.
    void step(const VARIANT &pins, Access access) {
        if (pins.rst_i) {
            Bench::expect("the chip's rst_i", pins.rst_o, 1);
            *this = {};
            return;
        }
        const unsigned at = access.offset;
        const bool writable = at >= IRQ_ENABLE && at <= COMMAND && access.lanes == 15 &&
                              (at != COMMAND || pins.cmd_ready_i);
        const unsigned written = access.happens && access.writes && writable ? at : unsigned{END};
        const unsigned fetched = access.happens && !access.writes ? at : unsigned{END};
        check_chip(pins, written, fetched, access.data);
        irq = read(pins, STATUS) & read(pins, IRQ_ENABLE);
        stops = written == CONTROL && access.data & STOP ? true : stops && written != COMMAND;
        if (access.happens) {
            data = read(pins, fetched);
            error = at >= END || (access.writes && access.lanes && !writable);
        }
        if (written != END)
            kept[written / 4] = access.data;
        if (fetched == NODES_LOW)
            kept[NODES_HIGH / 4] = pins.nodes_i >> 32;
    }
};

void shake_chip(Bench &bench, unsigned cycle) {
    VARIANT &pins = bench.pins;
    pins.rst_i = cycle == 0 || bench.one_in(300);
    pins.cmd_ready_i = bench.one_in(2);
    pins.rsp_valid_i = bench.one_in(2);
    pins.rsp_last_i = bench.one_in(2);
    pins.rsp_code_i = bench.below(8);
    pins.rsp_data_i = bench.bits();
    pins.nodes_i = bench.bits();
}

unsigned any_offset(Bench &bench) {
    return bench.below(bench.one_in(8) ? 256 : 64);
}

unsigned any_lanes(Bench &bench) {
    return !bench.one_in(4) ? 15 : bench.one_in(3) ? 0 : bench.below(16);
}

// A channel keeps its offer until it is taken. Gives whether its other signals may change.
bool offer_anew(Bench &bench, CData &valid, bool was_taken) {
    const bool free = !valid || was_taken;
    if (free)
        valid = !bench.pins.rst_i && bench.one_in(2);
    return free;
}

void drive_axil(Bench &bench, bool wrote, bool read) {
    VARIANT &pins = bench.pins;
    if (offer_anew(bench, pins.s_axil_awvalid, wrote))
        pins.s_axil_awaddr = any_offset(bench);
    if (offer_anew(bench, pins.s_axil_arvalid, read))
        pins.s_axil_araddr = any_offset(bench);
    if (offer_anew(bench, pins.s_axil_wvalid, wrote)) {
        pins.s_axil_wdata = bench.bits();
        pins.s_axil_wstrb = any_lanes(bench);
    }
    pins.s_axil_awprot = bench.below(8);
    pins.s_axil_arprot = bench.below(8);
    pins.s_axil_bready = bench.one_in(2);
    pins.s_axil_rready = bench.one_in(2);
}

// What an AXI4-Lite slave that serves one access at a time, and takes turns, does next.
struct AxilTurns {
    bool writes = false, reads = false, owes_write = false, owes_read = false, wrote_last = false;

    void check(const VARIANT &pins, const Registers &registers) const {
        constexpr unsigned SLVERR = 2;
        Bench::expect("awready", pins.s_axil_awready, writes);
        Bench::expect("wready", pins.s_axil_wready, writes);
        Bench::expect("arready", pins.s_axil_arready, reads);
        Bench::expect("bvalid", pins.s_axil_bvalid, owes_write);
        Bench::expect("rvalid", pins.s_axil_rvalid, owes_read);
        if (owes_write || owes_read)
            Bench::expect("bresp or rresp", owes_write ? pins.s_axil_bresp : pins.s_axil_rresp,
                          registers.error ? SLVERR : 0);
        if (owes_read)
            Bench::expect("rdata", pins.s_axil_rdata, registers.data);
    }

    void step(const VARIANT &pins) {
        owes_write = writes || (owes_write && !pins.s_axil_bready);
        owes_read = reads || (owes_read && !pins.s_axil_rready);
        const bool free = !owes_write && !owes_read;
        writes = free && pins.s_axil_awvalid && pins.s_axil_wvalid &&
                 !(pins.s_axil_arvalid && wrote_last);
        reads = free && pins.s_axil_arvalid && !writes;
        wrote_last = free ? writes : wrote_last;
        if (pins.rst_i)
            *this = {};
    }
};

} // namespace

void check_wishbone(Bench &bench) {
    VARIANT &pins = bench.pins;
    Registers registers;
    bool answers = false;
    for (unsigned cycle = 0; cycle < CYCLES; cycle++) {
        shake_chip(bench, cycle);
        pins.wb_cyc_i = !bench.one_in(8);
        pins.wb_stb_i = !bench.one_in(4);
        pins.wb_we_i = bench.one_in(2);
        pins.wb_adr_i = any_offset(bench) / 4;
        pins.wb_sel_i = any_lanes(bench);
        pins.wb_dat_i = bench.bits();
        bench.settle();
        if (cycle) {
            Bench::expect("wb_stall_o", pins.wb_stall_o, answers);
            Bench::expect("wb_ack_o", pins.wb_ack_o, answers && pins.wb_cyc_i && !registers.error);
            Bench::expect("wb_err_o", pins.wb_err_o, answers && pins.wb_cyc_i && registers.error);
            Bench::expect("wb_dat_o", pins.wb_dat_o, registers.data);
        }
        answers = pins.wb_cyc_i && pins.wb_stb_i && !answers && !pins.rst_i;
        registers.step(
            pins, {answers, pins.wb_we_i != 0, 4U * pins.wb_adr_i, pins.wb_sel_i, pins.wb_dat_i});
        bench.edge();
    }
}

void check_axil(Bench &bench) {
    VARIANT &pins = bench.pins;
    Registers registers;
    AxilTurns turns, earlier;
    for (unsigned cycle = 0; cycle < CYCLES; cycle++) {
        shake_chip(bench, cycle);
        drive_axil(bench, earlier.writes || !cycle, earlier.reads || !cycle);
        bench.settle();
        if (cycle)
            turns.check(pins, registers);
        const unsigned address = turns.writes ? pins.s_axil_awaddr : pins.s_axil_araddr;
        registers.step(pins, {turns.writes || turns.reads, turns.writes, address & ~3U,
                              pins.s_axil_wstrb, pins.s_axil_wdata});
        earlier = turns;
        turns.step(pins);
        bench.edge();
    }
}
