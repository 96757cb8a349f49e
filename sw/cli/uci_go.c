/* Reads `go`, and sets the search's limits. */
#include "base/spelling.h"
#include "cli/uci.h"
#include "engine/time_share.h"

#include <string.h>

typedef enum {
    WHITE_TIME,
    BLACK_TIME,
    WHITE_INCREMENT,
    BLACK_INCREMENT,
    MOVES_TO_GO,
    MOVE_TIME,
    DEPTH,
    NODES,
    MATE,
    PERFT,
    NUMBERS,
    SEARCH_MOVES = NUMBERS,
    PONDER,
    INFINITE,
    KEYWORDS
} keyword;

static const char *const keywords[KEYWORDS] = {
    "wtime", "btime", "winc",  "binc",        "movestogo", "movetime", "depth",
    "nodes", "mate",  "perft", "searchmoves", "ponder",    "infinite"};

#define SECONDS_WITHOUT_A_LIMIT 1.0

typedef struct {
    bool given[KEYWORDS];
    int64_t numbers[NUMBERS];
    ct_move_list moves;
    bool faulty;
} go_command;

static keyword find_keyword(const char *word) {
    keyword found = 0;
    while (found < KEYWORDS && strcmp(word, keywords[found]) != 0)
        found++;
    return found;
}

static ct_status refuse_word(const char *word, ct_error *error) {
    ct_spelling spelling = {.typed = word};
    for (int i = 0; i < KEYWORDS; i++)
        ct_spelling_offer(&spelling, keywords[i]);
    return CT_FAIL(error, CT_BAD_INPUT, "go has no '%.40s'; did you mean '%s'?", word,
                   spelling.nearest);
}

static ct_status add_move(const ct_position *position, const char *word, ct_move_list *moves,
                          ct_error *error) {
    ct_move move;
    CT_TRY(ct_move_read(position, word, &move, error));
    for (unsigned i = 0; i < moves->count; i++)
        if (moves->moves[i] == move)
            return CT_OK;
    moves->moves[moves->count++] = move;
    return CT_OK;
}

/* A GUI sends a negative time once a flag has fallen. */
static ct_status read_number(go_command *go, keyword key, const char *text, ct_error *error) {
    const int64_t least = key <= BLACK_INCREMENT ? -INT64_MAX : 0;
    const int64_t most = key == PERFT ? CT_MAX_PERFT_DEPTH : INT64_MAX;
    const ct_status status = uci_number(keywords[key], text, least, most, &go->numbers[key], error);
    go->given[key] = status == CT_OK || key == PERFT;
    return status;
}

/* Reports each word that it cannot use, and goes on: the GUI is waiting for a move. */
static void read_go(const ct_position *position, char *arguments, go_command *go) {
    keyword last = KEYWORDS;
    for (const char *word = uci_word(&arguments); word;) {
        const keyword key = find_keyword(word);
        const char *next = uci_word(&arguments);
        ct_error error;
        ct_status status = CT_OK;
        if (key < NUMBERS) {
            const bool has_value = next && find_keyword(next) == KEYWORDS;
            status = read_number(go, key, has_value ? next : NULL, &error);
            next = has_value ? uci_word(&arguments) : next;
        } else if (key < KEYWORDS) {
            go->given[key] = true;
        } else {
            status = last == SEARCH_MOVES ? add_move(position, word, &go->moves, &error)
                                          : refuse_word(word, &error);
        }
        if (status != CT_OK)
            uci_report(&error);
        go->faulty |= status != CT_OK;
        last = key < KEYWORDS ? key : last;
        word = next;
    }
}

static void share_clock(const go_command *go, int side, double overhead,
                        ct_search_request *request) {
    if (!go->given[WHITE_TIME + side])
        side = !side;
    ct_share_time(&(ct_game_clock){.left = (double)go->numbers[WHITE_TIME + side] / 1000,
                                   .increment = (double)go->numbers[WHITE_INCREMENT + side] / 1000,
                                   .overhead = overhead,
                                   .moves_to_go = go->numbers[MOVES_TO_GO]},
                  request);
}

/* A limit of 0 is the smallest limit, and not the absence of one. */
static uint64_t limit_of(const go_command *go, keyword key, int64_t most) {
    const int64_t number = go->numbers[key];
    return (uint64_t)(!go->given[key] ? 0 : number < 1 ? 1 : number > most ? most : number);
}

static void set_limits(const uci_session *session, const go_command *go, uci_search *search) {
    ct_search_request *request = &search->request;
    const double overhead = session->settings[UCI_MOVE_OVERHEAD] / 1000.0;
    request->depth = (unsigned)limit_of(go, DEPTH, CT_MAX_SEARCH_DEPTH);
    request->mate = (unsigned)limit_of(go, MATE, CT_MAX_SEARCH_DEPTH);
    request->nodes = limit_of(go, NODES, INT64_MAX);
    if (search->infinite)
        return;
    if (go->given[WHITE_TIME] || go->given[BLACK_TIME])
        share_clock(go, session->game.setup.position.side, overhead, request);
    const double fixed = (double)limit_of(go, MOVE_TIME, INT64_MAX) / 1000;
    if (fixed > 0 && (request->seconds <= 0 || fixed < request->seconds))
        request->seconds = fixed;
    if (request->depth || request->mate || request->nodes || request->seconds > 0)
        return;
    /* Whoever mistyped a limit did not mean to wait for ever. */
    if (go->faulty)
        request->seconds = SECONDS_WITHOUT_A_LIMIT;
    search->unlimited = !go->faulty;
}

ct_status uci_go(uci_session *session, char *arguments, ct_error *error) {
    go_command go = {0};
    uint64_t nodes;
    read_go(&session->game.setup.position, arguments, &go);
    if (go.given[PERFT])
        return go.faulty ? CT_OK : uci_perft(session, (unsigned)go.numbers[PERFT], &nodes, error);
    uci_search search = {.request.only = go.moves.count ? &go.moves : NULL,
                         .interruptible = true,
                         .infinite = go.given[INFINITE],
                         .ponder = go.given[PONDER]};
    set_limits(session, &go, &search);
    /* The cause of a failure has been given already, before the move. */
    (void)uci_think(session, &search, &nodes, error);
    return CT_OK;
}
