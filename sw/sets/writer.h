/* Writes a set's segments in the order of their shards, whoever made them. */
#ifndef CT_SETS_WRITER_H
#define CT_SETS_WRITER_H

#include "base/output.h"
#include "base/workers.h"
#include "sets/resources.h"
#include "sets/segment.h"

/* Even a dense set takes so many, which serves to refuse a job that cannot fit the disk. */
enum { CT_FEW_BYTES_A_POSITION = 3 };

/* Start zeroed. */
typedef struct {
    enum { CT_WRITER_COUNTS, CT_WRITER_OUTPUT, CT_WRITER_WORK_FILE } kind;
    int descriptor;
    ct_output output;
    char name[CT_WORK_FILE_NAME_SIZE];
    ct_set_header header;
} ct_set_writer;

/* With a NULL path the writer only counts. */
ct_status ct_writer_open(ct_set_writer *writer, const ct_set_options *options, bool symmetry,
                         ct_error *error);
ct_status ct_writer_open_work_file(ct_set_writer *writer, const ct_resources *resources,
                                   bool symmetry, ct_error *error);

/* Adds a shard's entries to its segment. Called from several threads. */
typedef ct_status ct_segment_filler(void *context, const ct_worker *worker, ct_segment *segment,
                                    ct_error *error);

typedef struct {
    ct_shard_range range; /* the other shards stay empty */
    unsigned threads;
    double memory; /* for the bytes that wait for their turn; with less, the threads wait instead */
    ct_segment_filler *fill;
    void *context;
} ct_writing;

/* What each thread takes even if the writing's memory is 0. */
enum { CT_WRITING_MEMORY = 160 * 1024 };

/* Makes and writes the segments. Call it once. */
ct_status ct_writer_write(ct_set_writer *writer, const ct_writing *writing, ct_error *error);

/* The same for every shard, on as many threads as fit if `fill` takes so much memory on each. */
ct_status ct_writer_stream(ct_set_writer *writer, const ct_resources *resources, double memory,
                           ct_segment_filler *fill, void *context, ct_error *error);

/* For segments that were made elsewhere, and placed with ct_header_add(). */
ct_status ct_writer_write_at(const ct_set_writer *writer, uint64_t offset, const uint8_t *bytes,
                             size_t size, ct_error *error);

/* After the last shard: publishes the output, or opens the work file as a set. */
ct_status ct_writer_commit(ct_set_writer *writer, ct_set_info *info, ct_error *error);
ct_status ct_writer_reopen(ct_set_writer *writer, ct_set **set, ct_error *error);

/* Drops whatever was not committed or reopened. */
void ct_writer_close(ct_set_writer *writer);

#endif
