#include "base/error.h"
#include "sources/files/decompress.h"
#include "sources/files/members.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <unistd.h>

#define ZIP_END_MARK "PK\5\6"

/* A zip file ends with a record that starts with the mark, and a comment of any 16-bit length. */
enum { MARK_SIZE = 4, ZIP_END_SIZE = 22, TAIL = ZIP_END_SIZE + 0xffff };

struct ct_members {
    struct archive *archive;
    int file;
    ct_decompressor input; /* not open if libarchive reads the file itself, and can seek in it */
    ct_status failure;     /* of `input`, which libarchive may put in other words */
    ct_error cause;
    size_t last_read;
    char window[TAIL + CT_READ_SIZE]; /* the bytes before the last read, and that read's */
};

static la_ssize_t read_next(struct archive *archive, void *context, const void **next) {
    (void)archive;
    ct_members *self = context;
    memmove(self->window, self->window + self->last_read, TAIL);
    *next = self->window + TAIL;
    if (self->failure == CT_OK)
        self->failure =
            ct_decompress(&self->input, self->window + TAIL, &self->last_read, &self->cause);
    return self->failure == CT_OK ? (la_ssize_t)self->last_read : ARCHIVE_FATAL;
}

static ct_status refuse(const ct_members *self, ct_error *error) {
    if (self->failure != CT_OK)
        return CT_FAIL(error, self->failure, "%s", self->cause.message);
    const char *cause = archive_error_string(self->archive);
    const int code = archive_errno(self->archive);
    if (code == ENOMEM || code == EIO)
        return CT_FAIL(error, CT_FAILED, "%s", cause ? cause : strerror(code));
    return CT_FAIL(error, CT_BAD_INPUT, "%s", cause ? cause : "it ends early");
}

ct_status ct_members_open(int file, uint64_t memory, ct_members **members, ct_error *error) {
    ct_members *self = *members = calloc(1, sizeof *self);
    if (!self || !(self->archive = archive_read_new()))
        return CT_OUT_OF_MEMORY(error);
    self->file = file;
    if (ct_may_be_compressed(file))
        CT_TRY(ct_decompressor_open(&self->input, file, memory, error));
    struct archive *archive = self->archive;
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_empty(archive);
    archive_read_support_format_raw(archive);
    const int result = self->input.gzip ? archive_read_open(archive, self, NULL, read_next, NULL)
                                        : archive_read_open_fd(archive, file, CT_READ_SIZE);
    return result < ARCHIVE_WARN ? refuse(self, error) : CT_OK;
}

static bool has_zip_end(ct_members *self) {
    if (!self->input.gzip) {
        const off_t size = lseek(self->file, 0, SEEK_END), kept = size < TAIL ? size : TAIL;
        if (size < 0 ||
            pread(self->file, self->window + TAIL - kept, (size_t)kept, size - kept) != kept)
            return false;
    }
    return memmem(self->window, TAIL - ZIP_END_SIZE + MARK_SIZE, ZIP_END_MARK, MARK_SIZE);
}

/* For after the last member: libarchive does not look at a zip file's end. */
static ct_status check_end(ct_members *self, ct_error *error) {
    /* An archive's members end before the gzip around it does, and the CRC comes last. */
    const void *bytes;
    for (la_ssize_t size = self->input.gzip != NULL; size;) {
        size = read_next(self->archive, self, &bytes);
        if (size < 0)
            return refuse(self, error);
    }
    /* Inside any other compression, that one's own end has vouched for the bytes. */
    if (archive_format(self->archive) != ARCHIVE_FORMAT_ZIP ||
        archive_filter_count(self->archive) > 1 || has_zip_end(self))
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "it ends early");
}

ct_status ct_members_next(ct_members *self, ct_member *member, ct_error *error) {
    for (struct archive_entry *entry;;) {
        const int result = archive_read_next_header(self->archive, &entry);
        *member = (ct_member){.found = result != ARCHIVE_EOF};
        if (!member->found)
            return check_end(self, error);
        if (result < ARCHIVE_WARN)
            return refuse(self, error);
        if (archive_format(self->archive) == ARCHIVE_FORMAT_RAW)
            return CT_OK;
        const char *path = archive_entry_pathname(entry);
        member->path = path ? path : "?";
        member->encrypted = archive_entry_is_encrypted(entry);
        if (archive_entry_filetype(entry) == AE_IFREG && *basename(member->path) != '.')
            return CT_OK;
    }
}

ct_status ct_members_read(void *context, char *bytes, size_t room, size_t *size, ct_error *error) {
    const ct_members *self = context;
    for (*size = 0; *size < room;) {
        const la_ssize_t got = archive_read_data(self->archive, bytes + *size, room - *size);
        if (got < 0)
            return refuse(self, error);
        if (!got)
            break;
        *size += (size_t)got;
    }
    return CT_OK;
}

uint64_t ct_members_offset(const ct_members *self) {
    return self->input.gzip ? ct_decompressor_offset(&self->input)
                            : (uint64_t)archive_filter_bytes(self->archive, -1);
}

void ct_members_close(ct_members *self) {
    if (!self)
        return;
    archive_read_free(self->archive);
    ct_decompressor_close(&self->input);
    free(self);
}
