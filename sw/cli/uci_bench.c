/* `bench`, with Stockfish's arguments and summary. Its node count is the search's signature. */
#include "base/clock.h"
#include "chess/epd.h"
#include "cli/uci.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Openings, middlegames and endings: a FEN, then moves from it. */
static const char *const positions[][2] = {
    {CT_START_FEN, ""},
    {CT_START_FEN, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"},
    {CT_START_FEN, "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4 Bd7 O-O-O"},
    {CT_START_FEN, "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5"},
    {CT_START_FEN, "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 Be7 e3 O-O Bd3 c6 Qc2 Nbd7 Nge2 Re8"},
    {CT_START_FEN, "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8 Kxd8"},
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", ""},
    {"2r2rk1/1b2qpp1/p3pn1p/1p6/3P4/P1NQ3P/BP3PP1/3RR1K1 w - - 0 22", ""},
    {"3r2k1/pp3pp1/2n1b2p/8/4P3/1PN2P2/P3BKPP/2R5 b - - 0 26", ""},
    {"6k1/1q3p2/4p1p1/3pP2p/1p1P3P/1P3QP1/5PK1/8 w - - 0 40", ""},
    {"8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 b - - 0 44", ""},
    {"8/2k2p2/1p2n1p1/p2p3p/P2P3P/1PBK2P1/5P2/8 w - - 0 41", ""},
    {"8/1p3k2/p1p3p1/P1P2p1p/1P1K1P1P/6P1/8/8 w - - 0 48", ""},
};

enum { HASH, THREADS, LIMIT, SOURCE, KIND, WORDS };

typedef struct {
    uci_session *session;
    uci_search search;
    unsigned perft_depth; /* 0 to search */
    unsigned done;
    uint64_t nodes;
    double seconds;
} bench;

static ct_status measure(bench *run, ct_error *error) {
    char fen[CT_FEN_SIZE];
    printf("\nPosition: %u (%s)\n", ++run->done,
           ct_fen_write(&run->session->game.setup.position, fen));
    uint64_t nodes;
    const double started = ct_seconds();
    CT_TRY(run->perft_depth ? uci_perft(run->session, run->perft_depth, &nodes, error)
                            : uci_think(run->session, &run->search, &nodes, error));
    run->seconds += ct_seconds() - started;
    run->nodes += nodes;
    return CT_OK;
}

static ct_status measure_file(bench *run, const char *path, ct_error *error) {
    ct_lines lines;
    CT_TRY(ct_lines_open(&lines, path, error));
    ct_epd record;
    ct_status status = CT_OK;
    while (status == CT_OK && (status = ct_epd_next(&lines, &record, error)) == CT_OK &&
           lines.text) {
        run->session->game = (cli_game){.setup = record.setup};
        const char *moves = ct_epd_find(&record, "moves");
        if (moves && cli_game_play(&run->session->game, moves, error) != CT_OK)
            status = ct_lines_blame(&lines, error);
        else
            status = measure(run, error);
    }
    ct_lines_close(&lines);
    return status;
}

static ct_status measure_all(bench *run, const char *source, ct_error *error) {
    if (!strcmp(source, "current"))
        return measure(run, error);
    if (strcmp(source, "default") != 0)
        return measure_file(run, source, error);
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        cli_game *game = &run->session->game;
        *game = (cli_game){0};
        CT_TRY(ct_fen_read(positions[i][0], &game->setup, error));
        CT_TRY(cli_game_play(game, positions[i][1], error));
        CT_TRY(measure(run, error));
    }
    return CT_OK;
}

static ct_status set_limit(bench *run, const char *kind, const char *text, ct_error *error) {
    const bool depth = !strcmp(kind, "depth"), perft = !strcmp(kind, "perft");
    int64_t limit;
    CT_TRY(uci_number("bench's limit", text, 1,
                      depth   ? CT_MAX_SEARCH_DEPTH
                      : perft ? CT_MAX_PERFT_DEPTH
                              : INT64_MAX,
                      &limit, error));
    if (depth)
        run->search.request.depth = (unsigned)limit;
    else if (perft)
        run->perft_depth = (unsigned)limit;
    else if (!strcmp(kind, "nodes"))
        run->search.request.nodes = (uint64_t)limit;
    else if (!strcmp(kind, "movetime"))
        run->search.request.seconds = (double)limit / 1000;
    else
        return CT_FAIL(error, CT_BAD_INPUT,
                       "bench's limit is depth, nodes, movetime or perft, not '%.40s'", kind);
    return CT_OK;
}

static void summarise(const bench *run, FILE *stream) {
    fprintf(stream,
            "\n===========================\nTotal time (ms) : %.0f\nNodes searched  : %" PRIu64
            "\nNodes/second    : %.0f\n",
            run->seconds * 1000, run->nodes, run->nodes ? (double)run->nodes / run->seconds : 0);
    fflush(stream);
}

static bool streams_are_one(void) {
    struct stat out, err;
    return !fstat(STDOUT_FILENO, &out) && !fstat(STDERR_FILENO, &err) && out.st_dev == err.st_dev &&
           out.st_ino == err.st_ino;
}

ct_status uci_bench_with(uci_session *session, const char *const *given, int count,
                         ct_error *error) {
    const char *words[WORDS] = {"16", "1", "13", "default", "depth"};
    if (count > WORDS)
        return CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s' after bench's arguments",
                       given[WORDS]);
    for (int i = 0; i < count; i++)
        words[i] = given[i];
    bench run = {.session = session};
    int64_t hash, threads;
    CT_TRY(uci_number("bench's hash", words[HASH], 1, CT_MAX_HASH_MEGABYTES, &hash, error));
    CT_TRY(uci_number("bench's threads", words[THREADS], 1, 1, &threads, error));
    CT_TRY(set_limit(&run, words[KIND], words[LIMIT], error));
    CT_TRY(cli_player_set_hash(&session->player, (unsigned)hash, error));
    ct_engine_clear(session->player.engine);

    const cli_game game = session->game;
    const ct_status status = measure_all(&run, words[SOURCE], error);
    session->game = game;
    CT_TRY(cli_player_set_hash(&session->player, session->settings[UCI_HASH], error));
    CT_TRY(status);
    summarise(&run, stdout);
    /* Scripts that were written for Stockfish look for it there. */
    if (!streams_are_one())
        summarise(&run, stderr);
    return CT_OK;
}

ct_status uci_bench(uci_session *session, char *arguments, ct_error *error) {
    const char *words[WORDS + 1];
    int count = 0;
    while (count <= WORDS && (words[count] = uci_word(&arguments)))
        count++;
    return uci_bench_with(session, words, count, error);
}
