#include "regress/vectors.h"

#include "base/error.h"
#include "base/output.h"
#include "regress/playback.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each step can be undone, so one wrong number always shows. A Verilog bench does it in a line. */
static uint64_t add_to_checksum(uint64_t sum, uint64_t number) {
    return (sum ^ sum >> 32 ^ number) * 0x9e3779b97f4a7c15;
}

void ct_vectors_add(void *context, const ct_chip_inputs *in, const ct_chip_outputs *out) {
    ct_vector_file *file = context;
    fprintf(file->out,
            "%d %d %02x %016" PRIx64 " %d %d  %d %d %x %d %016" PRIx64 " %016" PRIx64 "\n", in->rst,
            in->cmd_valid, in->cmd_op, in->cmd_data, in->rsp_ready, in->stop, out->cmd_ready,
            out->rsp_valid, out->rsp_code, out->rsp_last, out->rsp_data, out->nodes);
    const uint64_t fields[] = {in->rst,       in->cmd_valid, in->cmd_op,     in->cmd_data,
                               in->rsp_ready, in->stop,      out->cmd_ready, out->rsp_valid,
                               out->rsp_code, out->rsp_last, out->rsp_data,  out->nodes};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        file->checksum = add_to_checksum(file->checksum, fields[i]);
}

static void write_first_line(const ct_vector_file *file) {
    char mark[CT_TEXT_MARK_SIZE];
    fprintf(file->out, "%s cycles %" PRIu64 " seed %" PRIu64 " checksum %016" PRIx64 "\n",
            (char *)ct_stored_mark(CT_FORMAT_VECTORS, mark), file->cycles, file->seed,
            file->checksum);
}

ct_vector_file ct_vectors_begin(FILE *out, uint64_t cycles, uint64_t seed) {
    const ct_vector_file file = {out, cycles, seed, add_to_checksum(cycles, seed)};
    write_first_line(&file);
    return file;
}

ct_status ct_vectors_end(const ct_vector_file *file, const char *path, ct_error *error) {
    if (fseek(file->out, 0, SEEK_SET) != 0)
        return CT_FAIL(error, CT_FAILED, "cannot write %s: %s", path, strerror(errno));
    write_first_line(file);
    return CT_OK;
}

/* One model serves all the episodes, as one chip will in the other simulator. */
static ct_status write_episodes(const ct_regress_options *options, ct_chip *model, FILE *out,
                                ct_error *error) {
    ct_script *script = malloc(sizeof *script);
    if (!script)
        return CT_OUT_OF_MEMORY(error);
    ct_vector_file file = ct_vectors_begin(out, options->cycles, options->seed);
    ct_outcome outcome = {0};
    for (uint64_t episode = 0;
         episode < ct_episode_count(options->cycles) && !outcome.finding && !ferror(out);
         episode++) {
        ct_stimulus stimulus;
        ct_stimulus_start(&stimulus, ct_episode_seed(options->seed, episode), true, script);
        const ct_playback play = {
            script, &stimulus,      ct_episode_cycles(options->cycles, episode),
            NULL,   ct_vectors_add, &file};
        ct_play_on_pins(model, &play, &outcome);
    }
    free(script);
    CT_TRY(ct_vectors_end(&file, options->vectors, error));
    return outcome.finding ? CT_FAIL(error, CT_FAILED, "the model gives no vectors: %.200s",
                                     outcome.report.message)
                           : CT_OK;
}

ct_status ct_write_vectors(const ct_regress_options *options, const ct_chip_config *config,
                           ct_error *error) {
    CT_CLEANUP(ct_output_discard) ct_output output = {0};
    ct_chip *model;
    CT_TRY(ct_output_open_as(&output, options->vectors, CT_FORMAT_VECTORS, options->force, error));
    CT_TRY(ct_chip_open_model(config, &model, error));
    const ct_status status = write_episodes(options, model, output.file, error);
    ct_chip_close(model);
    return status == CT_OK ? ct_output_commit(&output, error) : status;
}
