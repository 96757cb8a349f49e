#include "sources/files/load.h"

#include "base/memory.h"
#include "base/turns.h"
#include "base/workers.h"
#include "registry/registry.h"
#include "sources/files/input.h"
#include "sources/files/pack.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_REMARKS = 10 };

typedef struct {
    const ct_load_options *options;
    const ct_game_sink *sink;
    pthread_mutex_t reading; /* guards the next three */
    ct_input input;
    uint64_t parts_taken;
    bool input_failed;
    ct_turns delivering; /* guards the rest */
    ct_load_counts *counts;
    uint64_t found_in_file, remarks;
} loader;

typedef struct {
    loader *load;
    ct_backend *chip;
    ct_input_part part;
    ct_packer packer; /* other encodings use only its `blocks` */
    ct_load_counts counts;
    ct_buffer warnings; /* each a byte that says whether it is a remark, and a string */
    ct_game_space space;
    const char *counted_to;
    uint64_t line; /* at `counted_to` */
} loading_thread;

static uint64_t line_of(loading_thread *self, const char *at) {
    self->line += ct_count_newlines(self->counted_to, at) - ct_count_newlines(at, self->counted_to);
    self->counted_to = at;
    return self->line;
}

static void take_fault(void *context, const char *at, ct_skip_reason reason, const char *cause) {
    loading_thread *self = context;
    const bool skipped = reason < CT_SKIP_REASONS;
    if (skipped)
        self->counts.skipped[reason]++;
    ct_error warning;
    ct_error_set(&warning, "%s:%" PRIu64 ": %s%s", self->part.name, line_of(self, at),
                 skipped ? "game skipped: " : "", cause);
    ct_buffer_byte(&self->warnings, reason == CT_REMARK);
    ct_buffer_add(&self->warnings, warning.message, strlen(warning.message) + 1);
}

static ct_status play_on_chip(ct_backend *chip, const ct_game *game, ct_error *error) {
    CT_TRY(ct_backend_load(chip, &game->positions[0], error));
    for (unsigned ply = 0; ply < game->plies; ply++) {
        ct_undo undo;
        const ct_status status = ct_backend_make(chip, game->moves[ply], &undo, error);
        if (status != CT_OK) {
            ct_error_prefix(error, "the chip at ply %u", ply + 1);
            return status == CT_BAD_INPUT ? CT_DIFFERENCE : status;
        }
    }
    ct_position last;
    CT_TRY(ct_backend_read(chip, &last, error));
    if (!ct_position_equal(&last, &game->positions[game->plies]))
        return CT_FAIL(error, CT_DIFFERENCE, "the chip ends on another position");
    return CT_OK;
}

static ct_status take_game(void *context, const ct_game *game, ct_error *error) {
    loading_thread *self = context;
    const ct_load_options *options = self->load->options;
    if (game->elo[CT_WHITE] < options->min_elo || game->elo[CT_BLACK] < options->min_elo) {
        self->counts.skipped[CT_SKIP_LOW_ELO]++;
        return CT_OK;
    }
    if (game->plies / 2 < options->min_moves) {
        self->counts.skipped[CT_SKIP_SHORT]++;
        return CT_OK;
    }
    const ct_status status = self->chip ? play_on_chip(self->chip, game, error) : CT_OK;
    if (status != CT_OK) {
        ct_error_prefix(error, "%s - %s, %s", game->tags[CT_TAG_WHITE], game->tags[CT_TAG_BLACK],
                        game->tags[CT_TAG_DATE]);
        return status;
    }
    self->counts.games++;
    const ct_game_sink *sink = self->load->sink;
    return sink->encode ? sink->encode(sink->context, game, &self->packer.blocks, error)
                        : ct_packer_add(&self->packer, game, error);
}

static void take_line(void *context, const ct_list_line *line) {
    loading_thread *self = context;
    self->counts.lines++;
    self->load->sink->encode_line(line, &self->packer.blocks);
}

static void take_remark(void *context, const char *at, const char *warning) {
    take_fault(context, at, CT_REMARK, warning);
}

static ct_status read_list(loading_thread *self, ct_error *error) {
    const ct_list_listener listener = {self, take_line, take_remark};
    const char *stop;
    const ct_status status =
        ct_list_read(self->part.bytes.data, self->part.chunk.size, &listener, &stop, error);
    if (status != CT_OK)
        ct_error_prefix(error, "%s:%" PRIu64, self->part.name, line_of(self, stop));
    return status;
}

static ct_status read_part(loading_thread *self, ct_error *error) {
    const ct_input_part *part = &self->part;
    const ct_game_listener listener = {self, take_game, take_fault};
    self->counts = (ct_load_counts){0};
    self->warnings.size = self->packer.blocks.size = 0;
    self->counted_to = part->chunk.text;
    self->line = part->first_line;
    ct_status status = CT_OK;
    if (part->kind == CT_PART_LIST)
        CT_TRY(read_list(self, error));
    else if (part->kind == CT_PART_PGN)
        status = ct_pgn_read(&part->chunk, &self->space, &listener, error);
    else if (part->kind == CT_PART_PACKED && part->bytes.size)
        status = ct_unpack_block(part->bytes.data, part->bytes.size, part->version, &self->space,
                                 &listener, error);
    if (status != CT_OK) {
        ct_error_prefix(error, "%s", part->name);
        return status;
    }
    CT_TRY(ct_buffer_check(&self->warnings, error));
    CT_TRY(ct_packer_flush(&self->packer, error));
    CT_TRY(ct_buffer_check(&self->packer.blocks, error));
    const ct_game_sink *sink = self->load->sink;
    return sink->finish ? sink->finish(sink->context, &self->packer.blocks, error) : CT_OK;
}

CT_PRINTF(2) static void warn(const ct_load_options *options, const char *format, ...) {
    char message[CT_MESSAGE_SIZE + 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (options->warn)
        options->warn(options->warn_context, message);
}

static void give_warnings(const loading_thread *self) {
    loader *load = self->load;
    const char *all = self->warnings.data;
    if (self->part.kind == CT_PART_FOREIGN)
        warn(load->options, "%s is not %s, and was passed over", self->part.name,
             load->sink->encode_line ? "FEN, EPD or PGN" : "PGN");
    for (size_t at = 0; at < self->warnings.size; at += 2 + strlen(all + at + 1))
        if (!all[at] || load->remarks++ < MOST_REMARKS)
            warn(load->options, "%s", all + at + 1);
}

static ct_status deliver(const loading_thread *self, ct_error *error) {
    loader *load = self->load;
    const ct_input_part *part = &self->part;
    if (part->kind == CT_PART_FILE_END) {
        const bool empty = !load->found_in_file && !part->may_be_foreign;
        load->found_in_file = 0;
        return empty ? CT_FAIL(error, CT_BAD_INPUT, "%s holds no %s", part->name,
                               load->sink->encode_line ? "positions" : "games")
                     : CT_OK;
    }
    give_warnings(self);
    load->counts->games += self->counts.games;
    load->counts->lines += self->counts.lines;
    load->found_in_file += self->counts.games + self->counts.lines;
    for (int reason = 0; reason < CT_SKIP_REASONS; reason++) {
        load->counts->skipped[reason] += self->counts.skipped[reason];
        load->found_in_file += self->counts.skipped[reason];
    }
    ct_show_progress(load->options->progress, part->done);
    const ct_buffer *made = &self->packer.blocks;
    return made->size ? load->sink->deliver(load->sink->context, made->data, made->size, error)
                      : CT_OK;
}

/* A part's failure waits for its turn too, so the first fault in the files is the one named. */
static ct_status finish_in_turn(loading_thread *self, uint64_t turn, ct_status status, bool *go_on,
                                ct_error *error) {
    loader *load = self->load;
    const bool sound = ct_turn_begin(&load->delivering, turn);
    if (!sound)
        status = CT_OK;
    else if (status == CT_OK && self->part.kind != CT_PART_NONE)
        status = deliver(self, error);
    *go_on = sound && status == CT_OK && self->part.kind != CT_PART_NONE;
    ct_turn_end(&load->delivering, status);
    return status;
}

static ct_status take_part(loading_thread *self, bool *go_on, ct_error *error) {
    loader *load = self->load;
    pthread_mutex_lock(&load->reading);
    const uint64_t turn = load->parts_taken++;
    self->part.kind = CT_PART_NONE;
    ct_status status = load->input_failed ? CT_OK : ct_input_next(&load->input, &self->part, error);
    load->input_failed |= status != CT_OK;
    pthread_mutex_unlock(&load->reading);
    if (status == CT_OK)
        status = read_part(self, error);
    return finish_in_turn(self, turn, status, go_on, error);
}

static ct_status run_thread(void *context, const ct_worker *worker, ct_error *error) {
    loader *load = context;
    loading_thread *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->load = load;
    const ct_backend_spec *backend = &load->options->backend;
    ct_status status =
        ct_backend_is_software(backend) ? CT_OK : ct_backend_open(backend, &self->chip, error);
    for (bool go_on = true; status == CT_OK && go_on && !atomic_load(worker->abandoned);)
        status = take_part(self, &go_on, error);
    pthread_mutex_lock(&load->delivering.lock);
    ct_board_figures_add(&load->counts->board, ct_backend_figures(self->chip));
    pthread_mutex_unlock(&load->delivering.lock);
    ct_backend_close(self->chip);
    ct_buffer_free(&self->part.bytes);
    ct_buffer_free(&self->warnings);
    ct_packer_free(&self->packer);
    free(self);
    return status;
}

ct_status ct_load_games(const ct_load_options *options, const ct_game_sink *sink,
                        ct_load_counts *counts, ct_error *error) {
    *counts = (ct_load_counts){0};
    CT_TRY(ct_backend_check_trusted(&options->backend, options->threads, error));
    loader load = {.options = options,
                   .sink = sink,
                   .reading = PTHREAD_MUTEX_INITIALIZER,
                   .input.memory = options->memory ? options->memory : ct_memory_available(),
                   .input.takes_lists = sink->encode_line != NULL,
                   .delivering = CT_FIRST_TURN,
                   .counts = counts};
    ct_status status = ct_file_list_fill(&load.input.files, options->paths, error);
    if (status == CT_OK)
        status = ct_run_workers(options->threads, run_thread, &load, error);
    ct_input_close(&load.input);
    if (load.remarks > MOST_REMARKS)
        warn(options, "%" PRIu64 " more warnings were left out", load.remarks - MOST_REMARKS);
    if (status == CT_OK && !counts->games && !counts->lines && !counts->skipped[CT_SKIP_LOW_ELO] &&
        !counts->skipped[CT_SKIP_SHORT])
        return CT_FAIL(error, CT_BAD_INPUT, "no %s could be read",
                       sink->encode_line ? "positions or games" : "games");
    return status;
}
