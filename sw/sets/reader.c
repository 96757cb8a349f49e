/* Reading a set of any version in its file's order. */
#include "base/error.h"
#include "sets/cursor.h"
#include "sets/version_1.h"

#include <stdlib.h>

struct ct_set_reader {
    const ct_set *set;
    ct_cursor cursor;
    ct_version_1_cursor version_1;
};

ct_status ct_set_reader_open(const ct_set *set, ct_set_reader **reader, ct_error *error) {
    ct_set_reader *self = *reader = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->set = self->version_1.set = set;
    ct_cursor_start(&self->cursor, set, 0, UINT64_MAX);
    return CT_OK;
}

void ct_set_reader_close(ct_set_reader *reader) {
    if (!reader)
        return;
    ct_cursor_free(&reader->cursor);
    ct_version_1_free(&reader->version_1);
    free(reader);
}

ct_status ct_set_reader_seek(ct_set_reader *reader, uint64_t index, ct_error *error) {
    if (reader->set->header.info.version == 1)
        return ct_version_1_seek(&reader->version_1, index, error);
    if (index != reader->cursor.next)
        ct_cursor_start(&reader->cursor, reader->set, index, UINT64_MAX);
    return CT_OK;
}

ct_status ct_set_reader_next(ct_set_reader *reader, ct_position *position, uint64_t *paths,
                             ct_error *error) {
    if (reader->set->header.info.version == 1) {
        CT_TRY(ct_version_1_next(&reader->version_1, error));
        *paths = reader->version_1.paths;
        if (*paths)
            *position = reader->version_1.position;
        return CT_OK;
    }
    CT_TRY(ct_cursor_next(&reader->cursor, error));
    *paths = reader->cursor.entry.paths;
    return *paths ? ct_cursor_position(&reader->cursor, position, error) : CT_OK;
}

ct_status ct_set_visit(const ct_set *set, ct_set_visitor *visit, void *context, ct_error *error) {
    ct_set_reader *reader;
    ct_position position;
    uint64_t paths;
    ct_status status = ct_set_reader_open(set, &reader, error);
    while (status == CT_OK &&
           (status = ct_set_reader_next(reader, &position, &paths, error)) == CT_OK && paths)
        status = visit(context, &position, paths, error);
    ct_set_reader_close(reader);
    return status;
}
