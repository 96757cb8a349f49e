/* Not left to libarchive, which is optional, checks no gzip CRC, and refuses long zstd windows. */
#include "sources/files/decompress.h"

#include "base/error.h"

#include <endian.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <zstd_errors.h>

enum { MAGIC_SIZE = 4 };

static bool is_zstd(const char *start) {
    uint32_t magic;
    memcpy(&magic, start, sizeof magic);
    return le32toh(magic) == ZSTD_MAGICNUMBER ||
           (le32toh(magic) & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool ct_may_be_compressed(int file) {
    char magic[MAGIC_SIZE] = "";
    const off_t start = lseek(file, 0, SEEK_CUR);
    return start < 0 || (pread(file, magic, sizeof magic, start) > 0 &&
                         (!memcmp(magic, "\x1f\x8b", 2) || is_zstd(magic)));
}

ct_status ct_decompressor_open(ct_decompressor *self, int file, uint64_t memory, ct_error *error) {
    const int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return CT_FAIL(error, CT_FAILED, "%s", strerror(errno));
    *self = (ct_decompressor){.gzip = gzdopen(copy, "r"), .memory = memory};
    if (!self->gzip) {
        close(copy);
        return CT_OUT_OF_MEMORY(error);
    }
    gzbuffer(self->gzip, CT_READ_SIZE / 4);
    return CT_OK;
}

static ct_status read_through_zlib(ct_decompressor *self, void *bytes, size_t *size,
                                   ct_error *error) {
    /* zlib overlooks a cut where a read happens to end, unless it forgets that the file ended. */
    if (self->last_read_gave_bytes && !gzdirect(self->gzip))
        gzclearerr(self->gzip);
    const int got = gzread(self->gzip, bytes, CT_READ_SIZE), cause = errno;
    int code;
    gzerror(self->gzip, &code);
    *size = got > 0 ? (size_t)got : 0;
    if (code == Z_OK)
        return CT_OK;
    if (code == Z_ERRNO || code == Z_MEM_ERROR)
        return CT_FAIL(error, CT_FAILED, "%s", strerror(code == Z_ERRNO ? cause : ENOMEM));
    return CT_FAIL(error, CT_BAD_INPUT,
                   code == Z_BUF_ERROR ? "it ends early" : "gzip's check fails");
}

static ct_status read_through_zstd(ct_decompressor *self, void *bytes, size_t *size,
                                   ct_error *error) {
    ZSTD_inBuffer *frames = &self->frames;
    ZSTD_outBuffer out = {bytes, CT_READ_SIZE, 0};
    for (*size = 0; !*size; *size = out.pos) {
        if (frames->pos == frames->size) {
            frames->pos = 0;
            CT_TRY(read_through_zlib(self, (void *)frames->src, &frames->size, error));
            if (!frames->size)
                return self->inside_frame ? CT_FAIL(error, CT_BAD_INPUT, "it ends early") : CT_OK;
        }
        const size_t result = ZSTD_decompressStream(self->zstd, &out, frames);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            return CT_OUT_OF_MEMORY(error);
        if (ZSTD_isError(result))
            return CT_FAIL(error, CT_BAD_INPUT, "%s", ZSTD_getErrorName(result));
        self->inside_frame = result;
    }
    /* A window takes memory only as it fills. */
    if (self->total_read > self->memory && ZSTD_sizeof_DCtx(self->zstd) > self->memory)
        return CT_FAIL(error, CT_FAILED, "its zstd window needs more memory than this job may use");
    return CT_OK;
}

static ct_status begin_zstd(ct_decompressor *self, char *bytes, size_t *size, ct_error *error) {
    void *room = malloc(CT_READ_SIZE);
    self->zstd = ZSTD_createDCtx();
    self->frames = (ZSTD_inBuffer){room, *size, 0};
    if (!room || !self->zstd)
        return CT_OUT_OF_MEMORY(error);
    memcpy(room, bytes, *size);
    ZSTD_DCtx_setParameter(self->zstd, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return read_through_zstd(self, bytes, size, error);
}

ct_status ct_decompress(ct_decompressor *self, char bytes[CT_READ_SIZE], size_t *size,
                        ct_error *error) {
    CT_TRY((self->zstd ? read_through_zstd : read_through_zlib)(self, bytes, size, error));
    if (!self->zstd && !self->total_read && *size >= MAGIC_SIZE && is_zstd(bytes))
        CT_TRY(begin_zstd(self, bytes, size, error));
    self->last_read_gave_bytes = *size > 0;
    self->total_read += *size;
    return CT_OK;
}

uint64_t ct_decompressor_offset(const ct_decompressor *self) {
    const int64_t offset = gzoffset(self->gzip);
    return offset >= 0 ? (uint64_t)offset : self->total_read;
}

void ct_decompressor_close(ct_decompressor *self) {
    if (self->gzip)
        gzclose(self->gzip);
    ZSTD_freeDCtx(self->zstd);
    free((void *)self->frames.src);
    *self = (ct_decompressor){0};
}
