// The main program of a design's simulator, which `chiptest adapt` compiles with the design. It
// answers requests on descriptor 0 until that closes. Usage: simulator [--waveform FILE]
#include "Vdesign.h"
#include "protocol.h"
#include "verilated_vcd_c.h"

#include <csignal>
#include <cstddef>
#include <cstring>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

namespace {

constexpr int CHANNEL = 0, RESET_CYCLES = 2, HALF_CYCLE = 5, LOOKS_A_SECOND = 4;

volatile std::sig_atomic_t looks_in_this_cycle;

void send_or_end(const void *bytes, size_t size) {
    if (send(CHANNEL, bytes, size, MSG_NOSIGNAL) != static_cast<ssize_t>(size))
        _exit(1);
}

void look_for_progress(int) {
    looks_in_this_cycle = looks_in_this_cycle + 1;
    if (looks_in_this_cycle <= CT_DESIGN_STUCK_SECONDS * LOOKS_A_SECOND)
        return;
    static const ct_design_reply stuck = {CT_DESIGN_STUCK, 0, 0, {}};
    send_or_end(&stuck, offsetof(ct_design_reply, moves));
    _exit(1);
}

// Processor time, so that a busy machine is not taken for a loop without an end.
void start_watchdog() {
    const timeval interval = {0, 1000000 / LOOKS_A_SECOND};
    const itimerval timer = {interval, interval};
    std::signal(SIGVTALRM, look_for_progress);
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

class Bench {
public:
    Bench(VerilatedContext &shared, const char *waveform) : design(&shared), context(shared) {
        if (!waveform)
            return;
        design.trace(&trace, 99);
        trace.open(waveform);
    }

    void run(const ct_design_request &request, ct_design_reply &reply) {
        std::memcpy(design.board_i.data(), request.board, sizeof request.board);
        design.black_i = request.black;
        design.castling_i = request.castling;
        design.en_passant_i = request.en_passant;
        for (int cycle = 0; cycle <= RESET_CYCLES; cycle++)
            drive(cycle < RESET_CYCLES, false);
        drive(false, true);
        reply.cycles = 1;
        reply.count = 0;
        reply.outcome = collect(request.max_cycles, reply);
    }

private:
    void set_clock(bool high) {
        looks_in_this_cycle = 0;
        design.clk_i = high;
        design.eval();
        if (trace.isOpen()) {
            trace.dump(context.time());
            trace.flush(); // the next evaluation may never return
        }
        context.timeInc(HALF_CYCLE);
    }

    void drive(bool reset, bool load) {
        design.rst_i = reset;
        design.load_i = load;
        set_clock(false);
        set_clock(true);
    }

    ct_design_outcome collect(uint32_t max_cycles, ct_design_reply &reply) {
        design.load_i = false;
        for (bool done = false;; reply.cycles++) {
            if (context.gotError() || context.gotFinish())
                return context.gotError() ? CT_DESIGN_STOPPED : CT_DESIGN_FINISHED;
            if (done || reply.cycles >= max_cycles)
                return done ? CT_DESIGN_DONE : CT_DESIGN_OUT_OF_CYCLES;
            set_clock(false);
            if (design.valid_o && reply.count == CT_DESIGN_MOST_MOVES)
                return CT_DESIGN_TOO_MANY_MOVES;
            if (design.valid_o)
                reply.moves[reply.count++] = {design.from_o, design.to_o, design.promotion_o};
            done = design.done_o;
            set_clock(true);
        }
    }

    Vdesign design;
    VerilatedContext &context;
    VerilatedVcdC trace;
};

} // namespace

int main(int argc, char **argv) {
    const char *waveform = argc > 2 && !std::strcmp(argv[1], "--waveform") ? argv[2] : nullptr;
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    if (waveform && !freopen("/dev/null", "w", stdout)) // the first run has printed it all
        return 1;
    setvbuf(stdout, nullptr, _IOLBF, 0);
    start_watchdog();

    VerilatedContext context;
    context.threads(1);
    context.commandArgs(argc, argv);
    context.fatalOnError(false);
    context.traceEverOn(waveform != nullptr);
    Bench bench(context, waveform);

    send_or_end(CT_DESIGN_GREETING, sizeof CT_DESIGN_GREETING);
    ct_design_request request;
    while (recv(CHANNEL, &request, sizeof request, MSG_WAITALL) == sizeof request) {
        ct_design_reply reply;
        bench.run(request, reply);
        send_or_end(&reply, offsetof(ct_design_reply, moves) + reply.count * sizeof *reply.moves);
    }
    return 0;
}
