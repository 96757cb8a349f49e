/* Cuts a list of game files into pieces that threads can read apart. */
#ifndef CT_GAMES_READ_SOURCE_H
#define CT_GAMES_READ_SOURCE_H

#include "games/read/pgn.h"
#include "games/read/stream.h"

typedef enum {
    CT_PIECE_PGN,
    CT_PIECE_PACKED,  /* one block, without its header */
    CT_PIECE_FOREIGN, /* an archive's member that holds no games, such as a README */
    CT_PIECE_FILE_END,
    CT_PIECE_NONE /* all the files have ended */
} ct_piece_kind;

/* Start zeroed, and free `bytes`. */
typedef struct {
    ct_piece_kind kind;
    ct_buffer bytes;
    ct_pgn_chunk chunk;
    bool starts_member;
    char name[sizeof((ct_stream *)0)->name];
    double done; /* the share of all the files that has been read */
} ct_piece;

typedef struct {
    ct_buffer paths;
    size_t next_path;
    uint64_t total_size, finished_size;
    ct_stream stream;
    enum { CT_BETWEEN_MEMBERS, CT_IN_PGN, CT_IN_PACK } state;
    ct_buffer carried; /* the start of a game that the last chunk did not finish */
    bool inside_game;
} ct_source;

/* `paths` are files, folders or "-", and end with NULL. Close the source even if this fails. */
ct_status ct_source_open(ct_source *source, const char *const *paths, ct_error *error);
ct_status ct_source_next(ct_source *source, ct_piece *piece, ct_error *error);
void ct_source_close(ct_source *source);

#endif
