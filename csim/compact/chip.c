#include "csim/compact/chip.h"

#include "csim/compact/control.h"
#include "csim/fail.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ct_chip pins;
    compact_core core;
    uint64_t probes[CHIP_PROBES];
} compact_chip;

static ct_status clock_compact(ct_chip *chip, const ct_chip_inputs *inputs,
                               ct_chip_outputs *outputs, ct_error *error) {
    (void)error;
    compact_core *core = &((compact_chip *)chip)->core;
    ct_compact_clock(core, inputs);
    *outputs = core->pins;
    return CT_OK;
}

static void probe_order(const compact_order *order, uint64_t *probes) {
    if (order->state != CHIP_LISTING_DONE)
        probes[CHIP_VALUE_LISTING] = order->move.victim << 3 | order->state;
    if (order->state < CHIP_LISTING_SEEK)
        return;
    probes[CHIP_VALUE_OUR_KING] = (unsigned)order->king;
    probes[CHIP_VALUE_NEXT_TARGET] = order->next == NOWHERE ? 0 : 64U | (unsigned)order->next;
    probes[CHIP_PLANE_HEARD] = order->heard;
    if (order->state >= CHIP_LISTING_PICK)
        probes[CHIP_PLANE_UNTESTED] = order->sources;
    if (order->state == CHIP_LISTING_TEST)
        probes[CHIP_VALUE_CANDIDATE] = (uint64_t)(order->found << 6 | order->origin)
                                           << CHIP_UNDO_RIGHTS |
                                       pack_move(&order->move);
}

/* The model's side of rtl/sim/compact/chiptest_probed.v. */
static const uint64_t *probe_compact(ct_chip *chip) {
    const compact_core *core = &((compact_chip *)chip)->core;
    uint64_t *probes = ((compact_chip *)chip)->probes;
    memset(probes, 0, CHIP_COMPACT_PROBES * sizeof *probes);
    memcpy(probes + CHIP_PLANE_KIND0, core->board.words, sizeof core->board.words);
    probes[CHIP_VALUE_PLAYING] = core->board.step;
    probes[CHIP_VALUE_COMMAND] = core->op << 3 | core->state;
    if (core->state > CHIP_COMMAND_BEGIN)
        probes[CHIP_VALUE_TALLY] =
            core->count << 3 | (unsigned)(core->stopped << 2 | core->en_passant << 1 | core->any);
    if (core->state == CHIP_COMMAND_PLAY)
        probes[CHIP_VALUE_WORD] = (uint64_t)core->unmake << UNDO_BITS | core->word;
    if (core->state == CHIP_COMMAND_LIST) {
        probes[CHIP_VALUE_PLIES_LEFT] = core->left;
        probe_order(&core->order, probes);
    }
    return probes;
}

static void close_compact(ct_chip *chip) {
    free(chip);
}

ct_status ct_compact_model_open(const ct_chip_config *config, ct_chip **chip, ct_error *error) {
    if (config->cores > 1)
        return CT_CHIP_FAIL(error, CT_BAD_INPUT, "a compact chip has one core");
    compact_chip *model = calloc(1, sizeof *model);
    if (!model)
        return CT_CHIP_OUT_OF_MEMORY(error);
    model->pins = (ct_chip){clock_compact, probe_compact, close_compact, NULL};
    model->core.config = *config;
    ct_compact_clock(&model->core, &(ct_chip_inputs){.rst = true});
    *chip = &model->pins;
    return CT_OK;
}

const char *ct_compact_probe_name(const ct_chip *model, unsigned probe) {
    static const char *const names[CHIP_PROBES] = {
#include "chip_compact_probes.inc"
    };
    return model->clock == clock_compact ? names[probe] : NULL;
}
