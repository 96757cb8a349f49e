#include "sources/files/stream.h"

#include "sources/pgn/words.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Puts the file's name to the cause of a failure. */
static ct_status named(const ct_stream *stream, ct_status status, const ct_error *cause,
                       ct_error *error) {
    if (status == CT_OK)
        return CT_OK;
    if (status == CT_FAILED)
        return CT_FAIL(error, status, "cannot read %s: %s", stream->name, cause->message);
    return CT_FAIL(error, status, "%s: the archive is cut off or damaged (%s)", stream->name,
                   cause->message);
}

ct_status ct_stream_open(ct_stream *stream, const char *path, uint64_t memory, ct_error *error) {
    const bool piped = !strcmp(path, "-");
    const int file = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return ct_fail_errno(error, "open", path);
    *stream = (ct_stream){.path = piped ? "standard input" : path, .file = file};
    snprintf(stream->name, sizeof stream->name, "%s", stream->path);
    ct_error cause;
    return named(stream, ct_members_open(file, memory, &stream->members, &cause), &cause, error);
}

static ct_status read_bytes(void *context, char *bytes, size_t room, size_t *size,
                            ct_error *error) {
    const ct_stream *stream = context;
    ct_error cause;
    const ct_status status = ct_members_read(stream->members, bytes, room, size, &cause);
    return named(stream, status, &cause, error);
}

ct_status ct_stream_next(ct_stream *stream, bool *found, ct_error *error) {
    ct_text_close(&stream->text);
    ct_member member;
    ct_error cause;
    CT_TRY(named(stream, ct_members_next(stream->members, &member, &cause), &cause, error));
    *found = member.found;
    if (!member.found)
        return CT_OK;
    stream->is_member = member.path != NULL;
    if (member.path) {
        char shown[200];
        ct_printable_text(member.path, strlen(member.path), shown, sizeof shown);
        snprintf(stream->name, sizeof stream->name, "%s(%s)", stream->path, shown);
    }
    if (member.encrypted)
        return CT_FAIL(error, CT_BAD_INPUT, "%s is encrypted", stream->name);
    return ct_text_open(&stream->text, read_bytes, stream, error);
}

uint64_t ct_stream_offset(const ct_stream *stream) {
    return ct_members_offset(stream->members);
}

void ct_stream_close(ct_stream *stream) {
    ct_text_close(&stream->text);
    ct_members_close(stream->members);
    if (stream->path)
        close(stream->file);
    *stream = (ct_stream){0};
}
