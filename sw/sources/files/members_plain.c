#include "base/error.h"
#include "sources/files/decompress.h"
#include "sources/files/members.h"

#include <stdlib.h>
#include <sys/param.h>

struct ct_members {
    ct_decompressor input;
    bool begun;
    size_t used, filled;
    char bytes[CT_READ_SIZE];
};

static ct_status refuse_archive(const ct_members *self, ct_error *error) {
    static const struct {
        const char *name, *magic;
        size_t offset;
    } formats[] = {{"zip", "PK\3\4", 0},
                   {"bzip2", "BZh", 0},
                   {"xz", "\3757zXZ", 0},
                   {"7z", "7z\xbc\xaf", 0},
                   {"tar", "ustar", 257}};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (!memcmp(self->bytes + formats[i].offset, formats[i].magic, strlen(formats[i].magic)))
            return CT_FAIL(error, CT_FAILED,
                           "%s needs libarchive, which this ChipTest was built without; unpack "
                           "the file, or run 'make deps' and build again",
                           formats[i].name);
    return CT_OK;
}

ct_status ct_members_open(int file, uint64_t memory, ct_members **members, ct_error *error) {
    ct_members *self = *members = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    CT_TRY(ct_decompressor_open(&self->input, file, memory, error));
    CT_TRY(ct_decompress(&self->input, self->bytes, &self->filled, error));
    return refuse_archive(self, error);
}

ct_status ct_members_next(ct_members *self, ct_member *member, ct_error *error) {
    (void)error;
    *member = (ct_member){.found = !self->begun && self->filled};
    self->begun = true;
    return CT_OK;
}

ct_status ct_members_read(void *context, char *bytes, size_t room, size_t *size, ct_error *error) {
    ct_members *self = context;
    for (*size = 0; *size < room && self->filled;) {
        const size_t taken = MIN(room - *size, self->filled - self->used);
        memcpy(bytes + *size, self->bytes + self->used, taken);
        *size += taken;
        self->used = (self->used + taken) % self->filled;
        if (!self->used)
            CT_TRY(ct_decompress(&self->input, self->bytes, &self->filled, error));
    }
    return CT_OK;
}

uint64_t ct_members_offset(const ct_members *self) {
    return ct_decompressor_offset(&self->input);
}

void ct_members_close(ct_members *self) {
    if (self)
        ct_decompressor_close(&self->input);
    free(self);
}
