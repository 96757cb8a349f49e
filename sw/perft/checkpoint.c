#include "perft/checkpoint.h"

#include "base/output.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { WITH_STATS = 1, WITHOUT_BULK = 2 };

/* Numbers are little-endian, and text is padded with NULs. */
typedef struct {
    uint32_t depth, flags, unit_depth, units, units_checksum;
    char backend[16], fen[92];
} job_fields;

typedef struct {
    char mark[CT_BINARY_MARK_SIZE];
    job_fields job;
    uint32_t checksum; /* of `job`; 0 in version 1 */
} header;

_Static_assert(sizeof(header) == 144, "the format has no padding");

/* Before version 3, a record had no discovered and double checks, and no lesser depth had one. */
enum { FIRST_WITH_TABLE = 3, OLD_FIELDS = 7 };

/* The counts, then a word with the task's number and the checksum. */
typedef union {
    uint64_t words[CT_PERFT_FIELDS + 1];
    uint32_t halves[2 * (CT_PERFT_FIELDS + 1)];
} record;

static size_t record_size(const ct_checkpoint *checkpoint) {
    return (checkpoint->fields + 1) * sizeof(uint64_t);
}

static uint32_t checksum_of_units(const ct_perft_plan *plan) {
    uLong checksum = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const uint64_t key = htole64(ct_edwards_key(&plan->units[i].position));
        checksum = crc32(checksum, (const Bytef *)&key, sizeof key);
    }
    return (uint32_t)checksum;
}

static uint32_t checksum_of(const void *bytes, size_t size) {
    return htole32((uint32_t)crc32(0, bytes, (uInt)size));
}

/* The backend is part of the job, so that a chip's count never rests on another's work. */
static header header_of(const ct_perft_plan *plan, const ct_perft_options *options) {
    header head = {
        .job = {.depth = htole32(plan->depth),
                .flags = htole32(WITH_STATS * options->stats | WITHOUT_BULK * options->no_bulk),
                .unit_depth = htole32(plan->unit_depth),
                .units = htole32((uint32_t)plan->count),
                .units_checksum = htole32(checksum_of_units(plan))}};
    const char *backend = options->backend.name ? options->backend.name : "sw";
    snprintf(head.job.backend, sizeof head.job.backend, "%.*s", (int)strcspn(backend, ":"),
             backend);
    memccpy(head.job.fen, ct_fen_write(&plan->root, (char[CT_FEN_SIZE]){0}), 0,
            sizeof head.job.fen);
    ct_stored_mark(CT_FORMAT_CHECKPOINT, head.mark);
    head.checksum = checksum_of(&head.job, sizeof head.job);
    return head;
}

/* In version 1 nothing confirms the flags. */
static ct_status refuse_other_job(const char *path, uint32_t version, const job_fields *job,
                                  job_fields wanted, ct_error *error) {
    const uint32_t flags = le32toh(job->flags);
    wanted.flags = job->flags;
    const bool unsure = version == 1 && !memcmp(job, &wanted, sizeof wanted);
    const int position = (int)(strnlen(job->fen, sizeof job->fen) - strlen(" 0 1"));
    return CT_FAIL(error, CT_BAD_INPUT,
                   "the checkpoint %s %s: depth %u of '%.*s' on %.16s%s%s, in %u units", path,
                   unsure ? "is damaged, or was made with other options" : "belongs to another job",
                   le32toh(job->depth), position, job->fen, job->backend,
                   flags & WITH_STATS ? ", with stats" : "",
                   flags & WITHOUT_BULK ? ", without bulk" : "", le32toh(job->units));
}

/* Version 1 has no checksum, but its fields must agree with the units that they describe. */
static bool version_1_is_sound(const header *head) {
    const job_fields *job = &head->job;
    char fen[sizeof job->fen + 1] = "", backend[sizeof job->backend + 1] = "";
    memcpy(fen, job->fen, sizeof job->fen);
    memcpy(backend, job->backend, sizeof job->backend);
    const uint32_t depth = le32toh(job->depth), flags = le32toh(job->flags);
    const ct_perft_options options = {.backend.name =
                                          strcmp(backend, "serial") ? backend : "serial:",
                                      .divide = job->unit_depth != job->depth,
                                      .stats = flags & WITH_STATS,
                                      .no_bulk = flags & WITHOUT_BULK};
    ct_setup setup;
    ct_perft_plan plan = {0};
    header rebuilt = {0};
    if (ct_fen_read(fen, &setup, NULL) == CT_OK &&
        ct_backend_check_threads(&options.backend, 1, NULL) == CT_OK &&
        ct_perft_plan_make(&plan, &setup.position, depth, &options, &(ct_perft_counter){0}, NULL) ==
            CT_OK)
        rebuilt = header_of(&plan, &options);
    free(plan.units);
    return *rebuilt.mark && !head->checksum && !memcmp(&rebuilt.job, job, sizeof *job);
}

static ct_status check_header(ct_checkpoint *checkpoint, const header *wanted, ct_error *error) {
    const char *path = checkpoint->path;
    header found = {0};
    const size_t size = fread(&found, 1, sizeof found, checkpoint->file);
    if (ferror(checkpoint->file))
        return ct_fail_errno(error, "read", path);
    uint32_t version = 0;
    const bool same_job = !memcmp(&found.job, &wanted->job, sizeof found.job);
    bool sound = found.checksum == checksum_of(&found.job, sizeof found.job);
    /* A sound rest shows that a wrong mark is damage, and not another format. */
    if (sound || same_job)
        ct_stored_check(CT_FORMAT_CHECKPOINT, &found, size, path, &version, NULL);
    else
        CT_TRY(ct_stored_check(CT_FORMAT_CHECKPOINT, &found, size, path, &version, error));
    if (size < sizeof found)
        return CT_FAIL(error, CT_BAD_INPUT, "the checkpoint %s is damaged: it is truncated", path);
    if (version == 1)
        sound = same_job ? !found.checksum : version_1_is_sound(&found);
    if (!version || !sound)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the checkpoint %s is damaged: its header fails its check", path);
    if (!same_job)
        return refuse_other_job(path, version, &found.job, wanted->job, error);
    if (version < FIRST_WITH_TABLE) {
        checkpoint->fields = OLD_FIELDS;
        checkpoint->numbers = le32toh(found.job.units);
        checkpoint->lacks_check_kinds = le32toh(found.job.flags) & WITH_STATS;
    }
    return CT_OK;
}

static ct_status start_afresh(ct_checkpoint *checkpoint, const header *head, ct_error *error) {
    rewind(checkpoint->file);
    if (ftruncate(fileno(checkpoint->file), 0) ||
        fwrite(head, sizeof *head, 1, checkpoint->file) != 1 || fflush(checkpoint->file))
        return ct_fail_errno(error, "write", checkpoint->path);
    return CT_OK;
}

ct_status ct_checkpoint_open(ct_checkpoint *checkpoint, const ct_perft_plan *plan,
                             const ct_perft_options *options, ct_error *error) {
    const char *path = options->checkpoint;
    const header wanted = header_of(plan, options);
    *checkpoint = (ct_checkpoint){.path = path,
                                  .fields = CT_PERFT_FIELDS,
                                  .numbers = plan->levels * ct_perft_plan_level_size(plan)};
    if (ct_backend_is_design(&options->backend))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a design takes no checkpoint, since it may be rebuilt");
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0) {
        CT_TRY(ct_check_ending(CT_FORMAT_CHECKPOINT, path, error));
        CT_TRY(ct_write_file(path, &wanted, sizeof wanted, error));
    }
    checkpoint->file = fopen(path, "r+be");
    if (!checkpoint->file)
        return ct_fail_errno(error, "open", path);
    /* Some cluster file systems have no locks; only a lock that is held is a reason to stop. */
    if (flock(fileno(checkpoint->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return CT_FAIL(error, CT_BAD_INPUT, "another job is using the checkpoint %s", path);
    const ct_status status = check_header(checkpoint, &wanted, error);
    if (status != CT_BAD_INPUT || !options->force)
        return status;
    CT_TRY(ct_check_ending(CT_FORMAT_CHECKPOINT, path, error));
    return start_afresh(checkpoint, &wanted, error);
}

static uint32_t checksum_of_record(const ct_checkpoint *checkpoint, const record *entry) {
    return checksum_of(entry, record_size(checkpoint) - sizeof(uint32_t));
}

ct_status ct_checkpoint_read(ct_checkpoint *checkpoint, const ct_task_queue *queue,
                             ct_error *error) {
    const int fields = checkpoint->fields;
    const size_t whole = record_size(checkpoint);
    record entry;
    size_t size;
    while ((size = fread(&entry, 1, whole, checkpoint->file)) == whole) {
        ct_perft_report report = {.number = le32toh(entry.halves[2 * fields])};
        for (int i = 0; i < fields; i++)
            report.tally.fields[i] = le64toh(entry.words[i]);
        if (entry.halves[2 * fields + 1] == checksum_of_record(checkpoint, &entry) &&
            report.number < checkpoint->numbers)
            CT_TRY(queue->deliver(queue->context, &report, error));
        else
            checkpoint->damaged_records++;
    }
    /* The next record overwrites one that a kill or a full disk cut short. */
    if (ferror(checkpoint->file) || fseek(checkpoint->file, -(long)size, SEEK_CUR) != 0)
        return ct_fail_errno(error, "read", checkpoint->path);
    return CT_OK;
}

ct_status ct_checkpoint_append(ct_checkpoint *checkpoint, const ct_perft_report *report,
                               ct_error *error) {
    if (report->number >= checkpoint->numbers)
        return CT_OK;
    const int fields = checkpoint->fields;
    record entry;
    for (int i = 0; i < fields; i++)
        entry.words[i] = htole64(report->tally.fields[i]);
    entry.halves[2 * fields] = htole32((uint32_t)report->number);
    entry.halves[2 * fields + 1] = checksum_of_record(checkpoint, &entry);
    if (fwrite(&entry, record_size(checkpoint), 1, checkpoint->file) != 1 ||
        fflush(checkpoint->file) != 0)
        return ct_fail_errno(error, "write", checkpoint->path);
    return CT_OK;
}

void ct_checkpoint_close(ct_checkpoint *checkpoint) {
    if (checkpoint->file)
        fclose(checkpoint->file);
}
