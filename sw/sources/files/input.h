/* Cuts a list of files into parts that threads can read apart. */
#ifndef CT_SOURCES_FILES_INPUT_H
#define CT_SOURCES_FILES_INPUT_H

#include "sources/files/list.h"
#include "sources/files/stream.h"
#include "sources/pgn/pgn.h"

typedef enum {
    CT_PART_PGN,
    CT_PART_PACKED,  /* one block, without its header */
    CT_PART_LIST,    /* whole lines of FEN or EPD, which `chunk` spans */
    CT_PART_FOREIGN, /* another file in an archive or a folder, such as a README */
    CT_PART_FILE_END,
    CT_PART_NONE /* all the files have ended */
} ct_input_part_kind;

/* Start zeroed, and free `bytes`. */
typedef struct {
    ct_input_part_kind kind;
    ct_buffer bytes;
    ct_pgn_chunk chunk;
    uint64_t first_line;
    uint32_t version; /* of a packed block */
    bool may_be_foreign;
    char name[sizeof((ct_stream *)0)->name];
    double done; /* the share of all the files that has been read */
} ct_input_part;

/* Start as {.memory, .takes_lists}, and fill `files`. */
typedef struct {
    ct_file_list files;
    uint64_t memory; /* for a zstd file's window, and for the parts if it takes lists */
    bool takes_lists;
    size_t files_opened;
    uint64_t finished_size;
    uint64_t line;    /* where the next chunk starts */
    uint32_t version; /* of the packed file that is open */
    ct_stream stream;
    enum { CT_BETWEEN_MEMBERS, CT_IN_PGN, CT_IN_LIST, CT_IN_PACK } state;
    ct_buffer carried; /* the start of a game or a line that the last chunk did not finish */
    bool inside_game;
} ct_input;

ct_status ct_input_next(ct_input *input, ct_input_part *part, ct_error *error);
void ct_input_close(ct_input *input);

uint64_t ct_count_newlines(const char *from, const char *to);

#endif
