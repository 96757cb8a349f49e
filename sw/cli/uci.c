/* The UCI engine's loop, and its simple commands. */
#include "cli/uci.h"

#include "base/spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void uci_inform(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("info string ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

ct_status uci_number(const char *name, const char *text, int64_t least, int64_t most,
                     int64_t *value, ct_error *error) {
    if (!text || !*text)
        return CT_FAIL(error, CT_BAD_INPUT, "%s needs a number", name);
    char *end;
    errno = 0;
    const int64_t number = strtoll(text, &end, 10);
    if (*end || errno || number < least || number > most)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'", name,
                       least, most, text);
    *value = number;
    return CT_OK;
}

ct_setup uci_setup(const uci_session *session) {
    ct_setup setup = session->game.setup;
    setup.chess960 |= session->settings[UCI_CHESS960];
    return setup;
}

ct_status uci_revive_backend(uci_session *session, ct_error *error) {
    if (!session->backend_failed)
        return CT_OK;
    CT_TRY(cli_player_set_backend(&session->player, &(ct_backend_spec){.name = "sw"}, error));
    CT_TRY(cli_player_set_backend(&session->player, &session->backend, error));
    session->backend_failed = false;
    return CT_OK;
}

static ct_status identify(uci_session *session, char *arguments, ct_error *error) {
    (void)arguments, (void)error;
    printf("id name ChipTest %s\nid author the ChipTest project\n", ct_version());
    uci_print_options(session);
    puts("uciok");
    return CT_OK;
}

static ct_status confirm_ready(uci_session *session, char *arguments, ct_error *error) {
    (void)session, (void)arguments, (void)error;
    puts("readyok");
    return CT_OK;
}

static ct_status start_new_game(uci_session *session, char *arguments, ct_error *error) {
    (void)arguments, (void)error;
    ct_engine_clear(session->player.engine);
    return CT_OK;
}

static ct_status read_game(char *arguments, cli_game *game, ct_error *error) {
    const char *origin = uci_word(&arguments);
    char *moves = strstr(arguments, "moves");
    if (moves)
        *moves = '\0';
    if (origin && !strcmp(origin, "fen"))
        CT_TRY(ct_fen_read(arguments, &game->setup, error));
    else if (origin && !strcmp(origin, "startpos") && !uci_word(&arguments))
        CT_TRY(ct_fen_read(CT_START_FEN, &game->setup, error));
    else
        return CT_FAIL(error, CT_BAD_INPUT, "expected 'startpos' or 'fen FEN', then 'moves'");
    if (game->setup.warning[0])
        uci_inform("%s", game->setup.warning);
    return moves ? cli_game_play(game, moves + strlen("moves"), error) : CT_OK;
}

static ct_status set_position(uci_session *session, char *arguments, ct_error *error) {
    cli_game game = {0};
    const ct_status status = read_game(arguments, &game, error);
    if (status == CT_OK)
        session->game = game;
    else
        ct_error_prefix(error, "position ignored");
    return status;
}

static ct_status show_position(uci_session *session, char *arguments, ct_error *error) {
    (void)arguments, (void)error;
    char fen[CT_FEN_SIZE];
    const ct_setup *setup = &session->game.setup;
    const int without_counters = (int)(strlen(ct_fen_write(&setup->position, fen)) - strlen("0 1"));
    printf("Fen: %.*s%u %u\nKey: %016" PRIx64 "\n", without_counters, fen, setup->halfmove_clock,
           setup->move_number, ct_edwards_key(&setup->position));
    return CT_OK;
}

static ct_status obey(uci_session *session, const char *name, char *arguments, ct_error *error) {
    static const struct {
        const char *name;
        ct_status (*run)(uci_session *, char *, ct_error *); /* NULL: nothing to do when idle */
    } commands[] = {{"uci", identify},
                    {"isready", confirm_ready},
                    {"setoption", uci_set_option},
                    {"ucinewgame", start_new_game},
                    {"position", set_position},
                    {"go", uci_go},
                    {"bench", uci_bench},
                    {"d", show_position},
                    {"stop", NULL},
                    {"ponderhit", NULL},
                    {"debug", NULL},
                    {"register", NULL},
                    {"quit", NULL}};
    ct_spelling spelling = {.typed = name};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (!strcmp(name, commands[i].name))
            return commands[i].run ? commands[i].run(session, arguments, error) : CT_OK;
        ct_spelling_offer(&spelling, commands[i].name);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "unknown command '%.40s'; did you mean '%s'?", name,
                   spelling.nearest);
}

/* Clients read UTF-8, and a message may quote bytes that are not. */
static const char *printable(char *message) {
    for (char *each = message; *each; each++)
        if (*each < ' ' || *each > '~')
            *each = '?';
    return message;
}

static void converse(uci_session *session) {
    bool too_long;
    for (char *line; !fflush(stdout) && (line = uci_input_next(&session->input, &too_long));) {
        const char *name = uci_word(&line);
        ct_error error;
        if (too_long)
            uci_inform("a line of %d bytes or more is ignored", UCI_MAX_LINE);
        else if (name && !strcmp(name, "quit"))
            return;
        else if (name && obey(session, name, line, &error) != CT_OK)
            uci_report(&error);
    }
}

void uci_report(ct_error *error) {
    uci_inform("%s", printable(error->message));
}

ct_status uci_run(const ct_backend_spec *backend, const cli_args *bench, ct_error *error) {
    uci_session *session = calloc(1, sizeof *session);
    if (!session)
        return CT_OUT_OF_MEMORY(error);
    ct_status status = ct_fen_read(CT_START_FEN, &session->game.setup, error);
    if (status == CT_OK)
        status = uci_start_options(session, backend, error);
    if (status == CT_OK && bench)
        status = uci_bench_with(session, bench->operands, bench->operand_count, error);
    else if (status == CT_OK)
        converse(session);
    cli_player_close(&session->player);
    free(session);
    return status;
}
