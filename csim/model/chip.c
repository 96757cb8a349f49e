/* The C model at its pins. Every core gets every command; a response waits for all of them, and is
 * their sum. */
#include "csim/compact/chip.h"
#include "csim/fail.h"
#include "csim/model/core.h"
#include "csim/pins.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CORES = 16 };

typedef struct {
    ct_chip pins;
    ct_chip_config config;
    bool cmd_ready, rsp_valid; /* the outputs as they stand */
    uint64_t probes[CHIP_PROBES];
    model_offer chain[MOST_CORES]; /* the best offer of the cores up to each, a cycle a core late */
    model_geometry geometry;
    model_core cores[];
} model_chip;

/* What the cores see of each other in this cycle. It also clocks the chain in which they meet. */
static void connect_cores(model_chip *model, model_peers *peers) {
    const unsigned cores = model->config.cores;
    model_offer *chain = model->chain;
    chain[0] = ct_model_search_offer(model->cores);
    *peers = (model_peers){.lead_hints = model->cores->search.hints,
                           .any_halted = model->cores->search.halted,
                           .agreed = chain[cores - 1]};
    for (unsigned i = cores - 1; i > 0; i--) {
        const model_offer own = ct_model_search_offer(&model->cores[i]), earlier = chain[i - 1];
        peers->any_halted |= model->cores[i].search.halted;
        chain[i] = own.alpha > earlier.alpha ? own : earlier;
        chain[i].made = own.made && earlier.made && !peers->agreed.made;
        chain[i].gave_up = own.gave_up || earlier.gave_up;
        chain[i].out_of_stack = own.out_of_stack || earlier.out_of_stack;
    }
}

static ct_status clock_model(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                             ct_error *error) {
    (void)error;
    model_chip *model = (model_chip *)chip;
    ct_chip_inputs to_cores = *inputs;
    to_cores.cmd_valid = inputs->cmd_valid && model->cmd_ready;
    to_cores.rsp_ready = inputs->rsp_ready && model->rsp_valid;

    model_peers peers;
    if (inputs->rst)
        memset(model->chain, 0, model->config.cores * sizeof *model->chain);
    else if (model->cores->control.state == CHIP_CONTROL_SEARCH)
        connect_cores(model, &peers);

    ct_chip_outputs all = {.cmd_ready = true, .rsp_valid = true, .rsp_last = true};
    for (model_core *core = model->cores; core < model->cores + model->config.cores; core++) {
        if (inputs->rst)
            ct_model_core_reset(core);
        else
            ct_model_core_clock(core, &to_cores, &peers);
        all.cmd_ready &= core->control.state == CHIP_CONTROL_IDLE;
        all.rsp_valid &= core->control.response.valid;
        all.rsp_last &= core->control.response.last;
        /* Any core may have been stopped; all else is the first core's to say. */
        all.rsp_code |= core->control.response.code & (core->index ? CHIP_RSP_STOPPED : UINT8_MAX);
        all.rsp_data += core->control.response.data;
        all.nodes += core->nodes;
    }
    model->cmd_ready = all.cmd_ready;
    model->rsp_valid = all.rsp_valid;
    *outputs = all;
    return CT_OK;
}

/* The same for a lone core, which needs neither the handshakes nor the sum. */
static ct_status clock_one_core(ct_chip *chip, const ct_chip_inputs *inputs,
                                ct_chip_outputs *outputs, ct_error *error) {
    (void)error;
    model_core *core = ((model_chip *)chip)->cores;
    model_peers peers;
    if (core->control.state == CHIP_CONTROL_SEARCH) {
        peers.lead_hints = core->search.hints;
        peers.any_halted = core->search.halted;
        if (core->search.state == CHIP_SEARCHING_PREPARE ||
            core->search.state == CHIP_SEARCHING_MEET)
            peers.agreed = ct_model_search_offer(core);
    }
    if (inputs->rst)
        ct_model_core_reset(core);
    else
        ct_model_core_clock(core, inputs, &peers);
    const model_control *control = &core->control;
    *outputs = (ct_chip_outputs){control->state == CHIP_CONTROL_IDLE,
                                 control->response.valid,
                                 control->response.last,
                                 control->response.code,
                                 control->response.data,
                                 core->nodes};
    return CT_OK;
}

static const uint64_t *probe_model(ct_chip *chip) {
    model_chip *model = (model_chip *)chip;
    ct_model_probe(&model->cores[0], model->probes);
    return model->probes;
}

static void close_model(ct_chip *chip) {
    free(chip);
}

ct_status ct_chip_open_model(const ct_chip_config *config, ct_chip **chip, ct_error *error) {
    ct_chip_config chosen = config ? *config : (ct_chip_config){0};
    if (!chosen.cores)
        chosen.cores = 1;
    if (chosen.cores > (chosen.no_perft ? 1 : MOST_CORES) || (chosen.no_count && !chosen.no_perft))
        return CT_CHIP_FAIL(
            error, CT_BAD_INPUT,
            "perft needs the count, and only a chip with perft may have 2 to %d cores", MOST_CORES);
    if (chosen.compact)
        return ct_compact_model_open(&chosen, chip, error);
    model_chip *model = calloc(1, sizeof *model + chosen.cores * sizeof(model_core));
    if (!model)
        return CT_CHIP_OUT_OF_MEMORY(error);
    model->pins =
        (ct_chip){chosen.cores == 1 ? clock_one_core : clock_model, probe_model, close_model, NULL};
    model->config = chosen;
    ct_model_wire_up(&model->geometry);
    for (unsigned i = 0; i < chosen.cores; i++) {
        model_core *core = &model->cores[i];
        core->geometry = &model->geometry;
        core->config = &model->config;
        core->index = i;
        core->has_eval = i == 0 && !chosen.no_eval;
    }
    *chip = &model->pins;
    return CT_OK;
}
