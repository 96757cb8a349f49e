#include "regress/vectors.h"

#include "base/error.h"
#include "base/output.h"
#include "regress/campaign.h"

#include <inttypes.h>
#include <stdlib.h>

void ct_write_vector(FILE *out, const ct_chip_inputs *inputs, const ct_chip_outputs *outputs) {
    fprintf(out, "%d %d %02x %016" PRIx64 " %d %d  %d %d %x %d %016" PRIx64 " %016" PRIx64 "\n",
            inputs->rst, inputs->cmd_valid, inputs->cmd_op, inputs->cmd_data, inputs->rsp_ready,
            inputs->stop, outputs->cmd_ready, outputs->rsp_valid, outputs->rsp_code,
            outputs->rsp_last, outputs->rsp_data, outputs->nodes);
}

/* One model serves all the episodes, as one chip will in the other simulator. */
static ct_status write_episodes(const ct_regress_options *options, ct_chip *model, FILE *out,
                                ct_error *error) {
    ct_script *script = malloc(sizeof *script);
    if (!script)
        return CT_OUT_OF_MEMORY(error);
    fprintf(out, "// chiptest-vectors 1 cycles %" PRIu64 " seed %" PRIu64 "\n", options->cycles,
            options->seed);
    ct_outcome outcome = {0};
    for (uint64_t episode = 0;
         episode < ct_episode_count(options->cycles) && !outcome.finding && !ferror(out);
         episode++) {
        ct_stimulus stimulus;
        ct_stimulus_start(&stimulus, ct_episode_seed(options->seed, episode), true, script);
        const ct_play_options play = {script, &stimulus,
                                      ct_episode_cycles(options->cycles, episode), NULL, out};
        ct_play_on_pins(model, &play, &outcome);
    }
    free(script);
    return outcome.finding ? CT_FAIL(error, CT_FAILED, "the model gives no vectors: %.200s",
                                     outcome.report.message)
                           : CT_OK;
}

ct_status ct_write_vectors(const ct_regress_options *options, const ct_chip_config *config,
                           ct_error *error) {
    ct_output output;
    ct_chip *model = NULL;
    CT_TRY(ct_output_open(&output, options->vectors, error));
    ct_status status = ct_chip_open_model(config, &model, error);
    if (status == CT_OK)
        status = write_episodes(options, model, output.file, error);
    if (status == CT_OK)
        status = ct_output_commit(&output, error);
    ct_output_discard(&output);
    ct_chip_close(model);
    return status;
}
