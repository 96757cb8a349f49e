/* Looks up the positions of files in a set. The thread that has read a part also looks it up. */
#include "datasets/reading.h"
#include "datasets/text.h"

#include <stdlib.h>

enum { BATCH = 16384, FLUSH_AT = 64 << 10 };

/* A batch, and two copies of the paths of a part's half a million positions. */
enum { LOOK_UP_BYTES = 12 << 20 };

typedef struct {
    const ct_set *set;
    FILE *out;
    ct_set_answers *answers;
    ct_buffer text;
} finder;

static ct_status find_all(const finder *self, const ct_buffer *records, ct_position batch[BATCH],
                          ct_buffer *found, ct_error *error) {
    ct_part_cursor cursor = {.next = records->data,
                             .end = (const char *)records->data + records->size};
    for (size_t count = BATCH; count == BATCH;) {
        for (count = 0; count < BATCH && ct_part_next(&cursor); count++)
            batch[count] = cursor.at.position;
        uint64_t *paths = ct_buffer_extend(found, count * sizeof *paths);
        if (!paths)
            return CT_OUT_OF_MEMORY(error);
        CT_TRY(ct_set_find_many(self->set, batch, count, paths, error));
    }
    return CT_OK;
}

/* After the records come each position's paths, and then the size of those. */
static ct_status append_paths(void *context, ct_buffer *records, ct_error *error) {
    CT_CLEANUP(ct_buffer_free) ct_buffer found = {0};
    ct_position *batch = malloc(BATCH * sizeof *batch);
    if (!batch)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = find_all(context, records, batch, &found, error);
    free(batch);
    CT_TRY(status);
    ct_buffer_add(records, found.data, found.size);
    ct_buffer_add(records, &found.size, sizeof found.size);
    return ct_buffer_check(records, error);
}

static void write_answer(ct_buffer *text, const ct_list_line *asked, uint64_t paths) {
    char fen[CT_FEN_SIZE];
    ct_buffer_text(text, paths ? "found\t" : "missing\t");
    ct_write_count(text, paths);
    ct_buffer_byte(text, '\t');
    if (asked->text)
        ct_buffer_add(text, asked->text, asked->length);
    else
        ct_buffer_text(text, ct_fen_write(&asked->position, fen));
    ct_buffer_byte(text, '\n');
}

static ct_status take_answers(void *context, const char *bytes, size_t size, ct_error *error) {
    finder *self = context;
    size_t found_size;
    const char *end = bytes + size - sizeof found_size;
    memcpy(&found_size, end, sizeof found_size);
    ct_part_cursor cursor = {.next = bytes, .end = end - found_size};
    for (const char *at = cursor.end; at < end; at += sizeof(uint64_t)) {
        uint64_t paths;
        memcpy(&paths, at, sizeof paths);
        self->answers->found += paths > 0;
        self->answers->missing += !paths;
        if (self->out && ct_part_next(&cursor))
            write_answer(&self->text, &cursor.at, paths);
        if (self->text.size >= FLUSH_AT)
            CT_TRY(ct_flush_text(&self->text, self->out, "the answers", error));
    }
    return ct_flush_text(&self->text, self->out, "the answers", error);
}

ct_status ct_set_find_from(const ct_set *set, const ct_set_sources *sources,
                           const ct_set_options *options, FILE *out, ct_set_answers *answers,
                           ct_error *error) {
    *answers = (ct_set_answers){0};
    ct_thread_plan plan;
    CT_TRY(ct_plan_reading(options, LOOK_UP_BYTES, &plan, error));
    finder self = {.set = set, .out = out, .answers = answers};
    const ct_status status =
        ct_read_sources(sources, &plan, options->progress,
                        &(ct_part_sink){append_paths, take_answers, &self}, &answers->read, error);
    ct_buffer_free(&self.text);
    return status;
}
