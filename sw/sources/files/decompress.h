/* The bytes of a file or a pipe, with gzip or zstd undone. Any other bytes pass as they are. */
#ifndef CT_SOURCES_FILES_DECOMPRESS_H
#define CT_SOURCES_FILES_DECOMPRESS_H

#include "chiptest/status.h"

#include <stdbool.h>
#include <stdint.h>
#include <zlib.h>
#include <zstd.h>

enum { CT_READ_SIZE = 256 << 10 };

typedef struct {
    gzFile gzip;
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer frames;
    bool inside_frame, last_read_gave_bytes;
    uint64_t total_read, memory;
} ct_decompressor;

/* True of every pipe, whose first bytes cannot be looked at ahead. */
bool ct_may_be_compressed(int file);

/* Reads a copy of the descriptor. `memory` bounds zstd's window. */
ct_status ct_decompressor_open(ct_decompressor *self, int file, uint64_t memory, ct_error *error);

/* Sets `*size` to 0 only at the end. A message gives the cause alone, without the file's name. */
ct_status ct_decompress(ct_decompressor *self, char bytes[CT_READ_SIZE], size_t *size,
                        ct_error *error);

/* How much of the file itself has been read. */
uint64_t ct_decompressor_offset(const ct_decompressor *self);

/* Does nothing on one that is zeroed. */
void ct_decompressor_close(ct_decompressor *self);

#endif
