#include "regress/testbench.h"

#include "base/error.h"
#include "chip_probing.h"
#include "csim/pins.h"
#include "link/pins/link.h"
#include "registry/registry.h"

#include <string.h>

const char *ct_side_name(ct_side side) {
    static const char *const names[] = {"none", "model", "rtl", "both"};
    return names[side & CT_SIDE_BOTH];
}

_Static_assert((int)CT_FAULT_IN_MODEL == CT_SIDE_MODEL && (int)CT_FAULT_IN_RTL == CT_SIDE_RTL,
               "sides");

static bool is_planted(const ct_testbench *bench, ct_side side) {
    return ct_fault_side(bench->fault) & side;
}

ct_status ct_testbench_open_side(const ct_testbench *bench, ct_side side, uint32_t power_up_seed,
                                 ct_chip **chip, ct_error *error) {
    if (side == CT_SIDE_MODEL)
        return is_planted(bench, side)
                   ? ct_chip_open_faulty_model(bench->fault, &bench->rtl.config, chip, error)
                   : ct_chip_open_model(&bench->rtl.config, chip, error);
    return is_planted(bench, side)
               ? ct_chip_open_faulty_rtl(bench->fault, power_up_seed, chip, error)
               : bench->rtl.open(power_up_seed, chip, error);
}

/* ---- At the pins ---- */

static ct_status open_sides(const ct_testbench *bench, ct_side sides, uint32_t power_up_seed,
                            ct_chip **chip, ct_error *error) {
    if (sides != CT_SIDE_BOTH)
        return ct_testbench_open_side(bench, sides, power_up_seed, chip, error);
    ct_chip *model, *rtl;
    CT_TRY(ct_testbench_open_side(bench, CT_SIDE_MODEL, power_up_seed, &model, error));
    const ct_status status = ct_testbench_open_side(bench, CT_SIDE_RTL, power_up_seed, &rtl, error);
    if (status == CT_OK && bench->pins_only)
        rtl->probe = NULL;
    if (status == CT_OK)
        return ct_chip_open_lockstep(model, rtl, chip, error);
    ct_chip_close(model);
    return status;
}

/* ---- Over a link ---- */

/* `responses` has room for one to each command, and a second to a SEARCH. */
static ct_status exchange(ct_link *link, const ct_command *commands, size_t count,
                          ct_response *responses, ct_error *error) {
    return link->exchange(link, &(ct_batch){commands, count, responses, .capacity = count + 1},
                          error);
}

/* A board cannot be powered up again, so commands undo what the script has done to it. */
static ct_status restore_device(ct_link *device, const ct_script *script, ct_error *error) {
    enum { BATCH = 64 };
    ct_command commands[BATCH];
    ct_response responses[BATCH + 1];
    ct_word_board start;
    ct_word_board_reset(&start);
    size_t count = 0;
    for (; count < CHIP_READ_WORDS; count++)
        commands[count] = (ct_command){(uint8_t)(CHIP_OP_LOAD_KIND0 + count), start.words[count]};
    commands[count++] = (ct_command){CHIP_OP_SEARCH, CT_FORGETTING_SEARCH};
    for (const ct_step *step = script->steps; step < script->steps + script->count; step++) {
        if (!ct_opcodes[step->op].changes_setting)
            continue;
        if (count == BATCH) {
            CT_TRY(exchange(device, commands, count, responses, error));
            count = 0;
        }
        commands[count++] = (ct_command){step->op, step->data & ct_opcodes[step->op].address_bits};
    }
    return exchange(device, commands, count, responses, error);
}

static ct_status open_link(ct_testbench *bench, ct_side side, uint32_t power_up_seed,
                           ct_link **link, ct_error *error) {
    if (side == CT_SIDE_RTL && bench->device) {
        *link = bench->device;
        return CT_OK;
    }
    ct_chip *chip;
    CT_TRY(ct_testbench_open_side(bench, side, power_up_seed, &chip, error));
    return ct_pins_link_open(chip, link, error);
}

static ct_status play_on_links(ct_testbench *bench, ct_side sides, const ct_playback *play,
                               ct_outcome *outcome, ct_error *error) {
    const uint32_t seed = play->script->power_up_seed;
    ct_link *links[2] = {NULL, NULL};
    ct_status status = open_link(bench, sides == CT_SIDE_RTL ? CT_SIDE_RTL : CT_SIDE_MODEL, seed,
                                 &links[0], error);
    if (status == CT_OK && sides == CT_SIDE_BOTH)
        status = open_link(bench, CT_SIDE_RTL, seed, &links[1], error);
    if (status == CT_OK)
        status = ct_play_on_links(links[0], links[1], play, outcome, error);
    if (status == CT_OK && bench->device && sides != CT_SIDE_MODEL)
        status = restore_device(bench->device, play->script, error);
    for (int i = 0; i < 2; i++)
        if (links[i] && links[i] != bench->device)
            links[i]->close(links[i]);
    return status;
}

/* The model is built to match what the board says of itself. */
static ct_status open_device(ct_testbench *bench, const ct_backend_spec *backend, ct_error *error) {
    ct_response responses[2];
    CT_TRY(ct_link_open(backend, &bench->device, error));
    CT_TRY(exchange(bench->device, &(ct_command){CHIP_OP_INFO, 0}, 1, responses, error));
    const uint64_t info = responses[0].data;
    bench->rtl.config = (ct_chip_config){.no_count = !(info >> CHIP_INFO_COUNT & 1),
                                         .no_perft = !(info >> CHIP_INFO_PERFT & 1),
                                         .no_chess960 = !(info >> CHIP_INFO_CHESS960 & 1),
                                         .no_eval = !(info >> CHIP_INFO_EVAL & 1),
                                         .no_search = !(info >> CHIP_INFO_SEARCH & 1),
                                         .cores = info >> CHIP_INFO_CORES & UINT8_MAX};
    return CT_OK;
}

/* ---- Either ---- */

ct_status ct_testbench_open(ct_testbench *bench, const ct_rtl_build *rtl,
                            const ct_regress_options *options, const ct_fault *fault,
                            ct_error *error) {
    static const ct_rtl_build usual = {{.cores = 1}, ct_chip_open_rtl, true};
    static const ct_rtl_build compact = {
        {.no_eval = true, .cores = 1, .no_search = true, .compact = true},
        .open = ct_chip_open_compact_rtl};
    const ct_backend_spec *backend = &options->backend;
    if (backend->compact && fault)
        return CT_FAIL(error, CT_BAD_INPUT, "faults can be planted only in the fast core");
    if (!rtl)
        rtl = backend->compact ? &compact : &usual;
    const char *name = backend->name ? backend->name : "lockstep";
    *bench = (ct_testbench){*rtl, fault, .linked = strcmp(name, "lockstep") != 0,
                            .pins_only = options->pins_only};
    if (!CT_CHIP_HAS_PROBES && !bench->linked && !bench->pins_only)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "this program was built with PINS_ONLY, and cannot look inside the RTL: "
                       "add --pins-only");
    if (!bench->linked || !strcmp(name, "rtl"))
        return CT_OK;
    if (strncmp(name, "serial:", strlen("serial:")) != 0)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a regression runs on lockstep, rtl or serial:DEVICE, not on '%.40s'", name);
    if (is_planted(bench, CT_SIDE_RTL))
        return CT_FAIL(error, CT_BAD_INPUT, "a fault cannot be planted in a board's RTL");
    bench->rtl.has_waveform = false;
    const ct_status status = open_device(bench, backend, error);
    if (status != CT_OK)
        ct_testbench_close(bench);
    return status;
}

void ct_testbench_close(ct_testbench *bench) {
    if (bench->device)
        bench->device->close(bench->device);
    bench->device = NULL;
}

static ct_status play_checked(ct_testbench *bench, ct_side sides, ct_playback play,
                              ct_coverage *coverage, ct_outcome *outcome, ct_error *error) {
    CT_CLEANUP(ct_reference_close) ct_reference reference;
    CT_TRY(ct_reference_open(&reference, &bench->rtl.config, coverage, error));
    play.reference = &reference;
    if (bench->linked)
        return play_on_links(bench, sides, &play, outcome, error);
    ct_chip *chip;
    CT_TRY(open_sides(bench, sides, play.script->power_up_seed, &chip, error));
    ct_play_on_pins(chip, &play, outcome);
    ct_chip_close(chip);
    return CT_OK;
}

ct_status ct_testbench_try(ct_testbench *bench, ct_side sides, const ct_script *script,
                           ct_outcome *outcome, ct_error *error) {
    return play_checked(bench, sides, (ct_playback){script, .most_cycles = UINT64_MAX}, NULL,
                        outcome, error);
}

ct_status ct_play_episode(ct_testbench *bench, ct_side sides, uint64_t seed, uint64_t cycles,
                          ct_script *script, ct_coverage *coverage, ct_outcome *outcome,
                          ct_error *error) {
    ct_stimulus stimulus;
    ct_stimulus_start(&stimulus, seed, !bench->linked, script);
    const ct_playback play = {script, &stimulus, .most_cycles = cycles};
    CT_TRY(play_checked(bench, sides, play, coverage, outcome, error));
    if (script->count > outcome->steps)
        script->count = outcome->steps + 1; /* that one may have been on offer */
    return CT_OK;
}
