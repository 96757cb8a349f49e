#include "games/graph/import.h"

#include "games/graph/duplicates.h"
#include "games/graph/merge.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* What a thread needs to read or to replay games. */
enum { THREAD_MEMORY = 12 << 20 };

/* The loading threads put one of these before each record. */
typedef struct {
    ct_fingerprint print;
    size_t size;
} prefix;

typedef struct {
    const ct_import_options *options;
    ct_resources resources;
    ct_store old; /* closed if there is none */
    ct_store_writer writer;
    ct_known_games known;
    uint64_t duplicates;
    double step_start, step_share; /* of the whole import's progress */
} importer;

static void report(void *context, double done) {
    const importer *self = context;
    ct_show_progress(self->options->load.progress, self->step_start + done * self->step_share);
}

static ct_progress next_step(importer *self, double share) {
    self->step_start += self->step_share;
    self->step_share = share;
    return (ct_progress){report, self};
}

static ct_status add_record(void *context, const ct_game *game, ct_buffer *games, ct_error *error) {
    (void)context;
    const size_t start = games->size;
    const ct_record head = {(uint16_t)game->plies,
                            {game->elo[CT_WHITE], game->elo[CT_BLACK]},
                            game->result,
                            game->chess960};
    ct_buffer_extend(games, sizeof(prefix));
    ct_buffer_add(games, &head, sizeof head);
    ct_buffer_add(games, game->moves, game->plies * sizeof(ct_move));
    for (int tag = 0; tag < CT_TEXT_TAGS; tag++)
        ct_buffer_add(games, game->tags[tag], strlen(game->tags[tag]) + 1);
    if (games->size % 2)
        ct_buffer_byte(games, 0);
    CT_TRY(ct_buffer_check(games, error));
    char *place = (char *)games->data + start;
    const size_t size = games->size - start - sizeof(prefix);
    const prefix front = {ct_fingerprint_of((const ct_record *)(place + sizeof front), size), size};
    memcpy(place, &front, sizeof front);
    return CT_OK;
}

static ct_status check_memory(const importer *self, double games, ct_error *error) {
    return ct_require_memory(&self->resources,
                             (double)self->resources.threads * THREAD_MEMORY +
                                 games * CT_KNOWN_GAME_SIZE + (double)self->known.matches.room,
                             "this import", error);
}

static ct_status store_records(void *context, const char *bytes, size_t size, ct_error *error) {
    importer *self = context;
    prefix front;
    for (size_t at = 0; at < size; at += sizeof front + front.size) {
        memcpy(&front, bytes + at, sizeof front);
        bool is_new;
        CT_TRY(ct_known_games_add(&self->known, &front.print, &is_new, error));
        self->duplicates += !is_new;
        if (is_new)
            CT_TRY(ct_store_writer_add_game(&self->writer, bytes + at + sizeof front, front.size,
                                            error));
    }
    return check_memory(self, (double)self->writer.store.facts.games, error);
}

static ct_status store_games(importer *self, ct_load_counts *counts, ct_error *error) {
    ct_load_options load = self->options->load;
    load.threads = self->resources.threads;
    load.memory = self->resources.memory;
    load.progress = next_step(self, 0.4);
    if (self->old.env)
        CT_TRY(ct_known_games_load(&self->known, &self->old, &self->writer, error));
    CT_TRY(ct_load_games(
        &load, &(ct_game_sink){.encode = add_record, .deliver = store_records, .context = self},
        counts, error));
    counts->games -= self->duplicates;
    counts->skipped[CT_SKIP_DUPLICATE] = self->duplicates;
    if (!self->writer.store.facts.games)
        return CT_NOTHING_KEPT(error);
    CT_TRY(ct_known_games_save(&self->known, &self->writer, error));
    return ct_store_writer_flush(&self->writer, error);
}

static ct_status index_games(importer *self, const ct_store *indexed, ct_error *error) {
    ct_known_games_free(&self->known); /* its memory is needed */
    CT_CLEANUP(ct_visit_file_free) ct_visit_file visit_file;
    CT_TRY(ct_collect_visits(&self->writer.store, indexed ? (uint32_t)indexed->facts.games : 0,
                             &self->resources, next_step(self, 0.15), &visit_file, error));
    return ct_merge(&visit_file, indexed, &self->writer, &self->resources, next_step(self, 0.45),
                    error);
}

/* Threads may have half of the memory, and the games the rest. */
static ct_status plan(importer *self, ct_error *error) {
    const ct_import_options *options = self->options;
    const ct_set_options wanted = {
        .path = self->old.path, .threads = options->load.threads, .memory = options->memory};
    ct_resources *resources = &self->resources;
    CT_TRY(ct_resources_of(&wanted, resources, error));
    const uint64_t affordable = resources->memory / 2 / THREAD_MEMORY;
    if (resources->threads > affordable)
        resources->threads = affordable ? (unsigned)affordable : 1;
    return check_memory(self, (double)self->old.facts.games, error);
}

static ct_status import_locked(importer *self, ct_import_result *result, ct_error *error) {
    const ct_import_options *options = self->options;
    ct_store *old = &self->old;
    CT_TRY(ct_store_name(old, options->folder, error));
    if (!access(old->path, F_OK))
        CT_TRY(ct_store_open(old, options->folder, error));
    const unsigned old_plies = old->env ? old->facts.plies : CT_DEFAULT_PLIES;
    const unsigned plies = options->plies == CT_KEEP_PLIES ? old_plies : options->plies;
    const ct_store *indexed = old->env && plies == old_plies ? old : NULL;
    CT_TRY(plan(self, error));
    CT_TRY(ct_store_writer_open(&self->writer, options->folder, plies, error));
    CT_TRY(store_games(self, &result->counts, error));
    result->facts = old->facts;
    if (result->counts.games || self->known.matches.size > self->known.old_matches || !indexed) {
        CT_TRY(index_games(self, indexed, error));
        CT_TRY(ct_store_writer_publish(&self->writer, error));
        result->facts = self->writer.store.facts;
    }
    struct stat file;
    result->bytes = stat(old->path, &file) ? 0 : (uint64_t)file.st_size;
    return CT_OK;
}

static ct_status lock_folder(const ct_import_options *options, int folder, ct_error *error) {
    if (!flock(folder, LOCK_EX | LOCK_NB))
        return CT_OK;
    if (errno == EWOULDBLOCK)
        options->load.warn(options->load.warn_context,
                           "waiting for another import into this database");
    return flock(folder, LOCK_EX) ? ct_fail_errno(error, "lock", options->folder) : CT_OK;
}

ct_status ct_import(const ct_import_options *options, ct_import_result *result, ct_error *error) {
    *result = (ct_import_result){0};
    const bool made = access(options->folder, F_OK);
    CT_TRY(ct_make_folders(options->folder, error));
    const int folder = open(options->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return ct_fail_errno(error, "open the database's folder", options->folder);
    importer self = {.options = options};
    ct_status status = lock_folder(options, folder, error);
    if (status == CT_OK)
        status = import_locked(&self, result, error);
    ct_store_writer_close(&self.writer);
    ct_store_close(&self.old);
    ct_known_games_free(&self.known);
    if (status == CT_OK)
        fsync(folder);
    else if (made)
        rmdir(options->folder);
    close(folder);
    return status;
}
