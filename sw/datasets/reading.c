#include "datasets/reading.h"

#include "sets/resources.h"
#include "sources/replay.h"

#include <sys/param.h>

enum { PART_BYTES = 8 << 20 };

/* Its moves follow it. */
typedef struct {
    ct_list_line first;
    size_t moves;
} record;

typedef struct {
    ct_set_range plies;
    const ct_part_sink *sink;
    bool delivered;
} reading;

ct_status ct_plan_reading(const ct_set_options *options, uint64_t more, ct_thread_plan *plan,
                          ct_error *error) {
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    /* Where memory is short, so are the parts. */
    const uint64_t each = MIN(PART_BYTES + more, resources.memory / 2);
    return ct_plan_threads(options, each, "reading", plan, error);
}

bool ct_part_next(ct_part_cursor *cursor) {
    if (cursor->moves_left) {
        ct_move move;
        memcpy(&move, cursor->next, sizeof move);
        cursor->next += sizeof move;
        cursor->moves_left--;
        ct_replay(&cursor->at.position, move);
        return true;
    }
    if (cursor->next == cursor->end)
        return false;
    record head;
    memcpy(&head, cursor->next, sizeof head);
    cursor->next += sizeof head;
    cursor->at = head.first;
    cursor->moves_left = head.moves;
    return true;
}

static void encode_line(const ct_list_line *line, ct_buffer *out) {
    ct_buffer_add(out, &(record){.first = *line}, sizeof(record));
}

static ct_status encode_game(void *context, const ct_game *game, ct_buffer *out, ct_error *error) {
    const ct_set_range plies = ((const reading *)context)->plies;
    const int64_t first = plies.given ? MAX(plies.least, 0) : 0;
    const int64_t last = plies.given ? MIN(plies.most, (int64_t)game->plies) : game->plies;
    if (first > last)
        return CT_OK;
    const record head = {{.position = game->positions[first], .paths = 1}, (size_t)(last - first)};
    ct_buffer_add(out, &head, sizeof head);
    ct_buffer_add(out, game->moves + first, head.moves * sizeof(ct_move));
    return ct_buffer_check(out, error);
}

static ct_status finish(void *context, ct_buffer *records, ct_error *error) {
    const ct_part_sink *sink = ((const reading *)context)->sink;
    return sink->finish && records->size ? sink->finish(sink->context, records, error) : CT_OK;
}

static ct_status deliver(void *context, const char *bytes, size_t size, ct_error *error) {
    reading *self = context;
    self->delivered = true;
    return self->sink->deliver(self->sink->context, bytes, size, error);
}

ct_status ct_read_sources(const ct_set_sources *sources, const ct_thread_plan *plan,
                          ct_progress progress, const ct_part_sink *sink,
                          ct_set_source_counts *counts, ct_error *error) {
    reading self = {.plies = sources->plies, .sink = sink};
    const ct_load_options options = {.paths = sources->paths,
                                     .min_elo = sources->min_elo,
                                     .threads = plan->threads,
                                     .memory = plan->taken + plan->left,
                                     .progress = progress,
                                     .warn = sources->warn,
                                     .warn_context = sources->context};
    ct_load_counts loaded;
    CT_TRY(ct_load_games(&options,
                         &(ct_game_sink){encode_game, deliver, &self, encode_line, finish}, &loaded,
                         error));
    *counts = (ct_set_source_counts){.lines = loaded.lines, .games = loaded.games};
    for (int reason = 0; reason < CT_SKIP_REASONS; reason++)
        counts->skipped_games += loaded.skipped[reason];
    if ((sources->plies.given || sources->min_elo) && !counts->games && !counts->skipped_games)
        return CT_NO_GAMES_TO_CHOOSE(error);
    if (self.delivered)
        return CT_OK;
    return counts->games ? CT_FAIL(error, CT_BAD_INPUT, "no game reaches those plies")
                         : CT_NOTHING_KEPT(error);
}
