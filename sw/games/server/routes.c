#include "games/server/routes.h"

#include "chess/movegen.h"
#include "chess/notation.h"
#include "games/graph/json.h"
#include "games/server/lichess.h"
#include "sources/pgn/words.h"

#include <stdlib.h>

#define JSON "application/json"

enum { LICHESS_MOVES = 12, LAST_YEAR = 9999, USUAL_ANSWER = 16 << 10 };

typedef struct {
    ct_minimax *minimax;
    const char *path;
    struct MHD_Connection *request;
    ct_reply *reply;
    ct_error *error;
    const char *known; /* the parameters that the route takes */
    ct_setup start;
    ct_graph_query query; /* its position is the one after `play` */
    bool understood;      /* so a failure is not the request's fault */
} route_call;

void ct_refuse(ct_reply *reply, unsigned status, const char *cause) {
    char printable[512];
    ct_printable_text(cause, strlen(cause), printable, sizeof printable);
    ct_buffer_free(&reply->made);
    *reply = (ct_reply){.status = status, .type = JSON};
    ct_buffer_byte(&reply->made, '{');
    ct_json_text(&reply->made, "error", printable);
    ct_buffer_text(&reply->made, "}\n");
}

/* One without a value is no parameter. */
static const char *parameter(const route_call *self, const char *name) {
    const char *value = MHD_lookup_connection_value(self->request, MHD_GET_ARGUMENT_KIND, name);
    return value && *value ? value : NULL;
}

static bool is_listed(const char *word, const char *list) {
    for (size_t length; (length = strcspn(list += strspn(list, ", "), ",")); list += length)
        if (length == strlen(word) && !memcmp(list, word, length))
            return true;
    return false;
}

/* A parameter that was passed over could be a filter, and the answer would then be wrong. */
static enum MHD_Result check_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                       const char *value) {
    (void)kind;
    const route_call *self = context;
    if (!value || !*value)
        return MHD_YES;
    if (!is_listed(name, self->known))
        return CT_FAIL(self->error, MHD_NO, "%.40s cannot apply '%.40s'; it takes %s", self->path,
                       name, *self->known ? self->known : "no parameters");
    const char *first = parameter(self, name);
    return first && !strcmp(first, value) ? MHD_YES
                                          : CT_FAIL(self->error, MHD_NO, "%s is given twice", name);
}

static ct_status read_parameters(route_call *self, const char *known) {
    self->known = known;
    MHD_get_connection_values(self->request, MHD_GET_ARGUMENT_KIND, check_parameter, self);
    if (*self->error->message)
        return CT_BAD_INPUT;
    const char *fen = parameter(self, "fen"), *play = parameter(self, "play");
    CT_TRY(
        ct_game_start(fen && strcmp(fen, "startpos") != 0 ? fen : "", &self->start, self->error));
    self->query.setup = self->start;
    return play ? ct_setup_play(&self->query.setup, play, self->error) : CT_OK;
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

/* A request for more than there can be gets the most. */
static ct_status read_count(const route_call *self, const char *name, unsigned most,
                            unsigned *count) {
    const char *text = parameter(self, name);
    if (!text)
        return CT_OK;
    if (!is_number(text))
        return CT_FAIL(self->error, CT_BAD_INPUT, "%s takes a whole number, not '%.40s'", name,
                       text);
    const unsigned long number = strtoul(text, NULL, 10);
    *count = number < most ? (unsigned)number : most;
    return CT_OK;
}

static ct_status answer_masters(route_call *self, ct_buffer *out) {
    ct_graph_query query = {self->query.setup, .moves = LICHESS_MOVES, .top_games = CT_TOP_GAMES};
    ct_years years = {0, LAST_YEAR};
    CT_TRY(read_count(self, "moves", CT_MAX_MOVES, &query.moves));
    CT_TRY(read_count(self, "topGames", CT_TOP_GAMES, &query.top_games));
    CT_TRY(read_count(self, "since", LAST_YEAR, &years.since));
    CT_TRY(read_count(self, "until", LAST_YEAR, &years.until));
    const char *variant = parameter(self, "variant");
    if (variant && !is_listed(variant, "standard, chess, fromPosition, chess960"))
        return CT_FAIL(self->error, CT_BAD_INPUT, "the variant '%.40s' is not chess", variant);
    query.setup.chess960 |= variant && !strcmp(variant, "chess960");
    const bool dated = parameter(self, "since") || parameter(self, "until");
    const ct_status status =
        ct_answer_as_lichess(self->minimax->store, &query, dated ? &years : NULL, out, self->error);
    self->understood = status != CT_DIFFERENCE;
    return self->understood ? status : CT_BAD_INPUT;
}

static ct_status answer_position(route_call *self, ct_buffer *out) {
    CT_TRY(read_count(self, "paths", CT_MOST_PATHS, &self->query.paths));
    CT_TRY(read_count(self, "top_games", CT_TOP_GAMES, &self->query.top_games));
    self->understood = true;
    return ct_answer(self->minimax, &self->query, out, &(uint32_t){0}, self->error);
}

/* `play` has been checked. */
static void write_line(ct_setup setup, const char *play, ct_buffer *out) {
    char word[CT_MOVE_WORD_SIZE];
    ct_move move;
    ct_json_open(out, "line", '[');
    while (ct_take_move_word(&play, word) &&
           ct_move_read(&setup.position, word, &move, NULL) == CT_OK) {
        ct_json_open(out, NULL, '{');
        ct_json_move(out, &setup.position, move, setup.chess960);
        ct_buffer_byte(out, '}');
        ct_setup_play_move(&setup, move);
    }
    ct_buffer_byte(out, ']');
}

/* The rules, so that a page needs none of its own. */
static ct_status answer_board(route_call *self, ct_buffer *out) {
    const ct_setup *setup = &self->query.setup;
    const char *play = parameter(self, "play");
    write_line(self->start, play ? play : "", out);
    char text[CT_FEN_SIZE];
    ct_json_text(out, "fen", ct_setup_fen(setup, text));
    ct_json_literal(out, "check", ct_in_check(&setup->position) ? "true" : "false");
    ct_json_text(out, "warning", self->start.warning);
    ct_move_list legal;
    ct_legal_moves(&setup->position, &legal);
    ct_json_open(out, "legal", '[');
    for (unsigned i = 0; i < legal.count; i++)
        ct_json_text(out, NULL,
                     ct_move_uci(&setup->position, legal.moves[i], setup->chess960, text));
    ct_buffer_byte(out, ']');
    return CT_OK;
}

static ct_status answer_info(route_call *self, ct_buffer *out) {
    const ct_graph_facts *facts = &self->minimax->store->facts;
    ct_json_count(out, "games", facts->games);
    ct_json_count(out, "positions", facts->positions);
    ct_json_count(out, "plies", facts->plies);
    ct_json_count(out, "min_games", self->minimax->min_games);
    ct_json_text(out, "version", ct_version());
    return CT_OK;
}

static ct_status answer_pgn(route_call *self, const char *id) {
    CT_CLEANUP(ct_store_reader_close) ct_store_reader reader = {.store = self->minimax->store};
    CT_TRY(read_parameters(self, ""));
    if (!is_number(id) || strtoull(id, NULL, 10) >= reader.store->facts.games)
        return CT_FAIL(self->error, CT_DIFFERENCE, "there is no game '%.40s'", id);
    self->understood = true;
    self->reply->type = "application/x-chess-pgn";
    ct_game game;
    CT_TRY(ct_read_game(&reader, (uint32_t)strtoul(id, NULL, 10), &game, self->error));
    return ct_pgn_write(&game, &self->reply->made, self->error);
}

static const char *type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof types / sizeof *types; i++)
        if (!strcmp(dot, types[i][0]))
            return types[i][1];
    return "text/plain; charset=utf-8";
}

static ct_status answer_file(ct_reply *reply, const char *path, ct_error *error) {
    path = strcmp(path, "/") ? path : "/index.html";
    for (const ct_web_file *file = ct_web_files; file->path; file++)
        if (!strcmp(file->path, path)) {
            reply->file = file;
            reply->type = type_of(path);
            return CT_OK;
        }
    if (!ct_web_files[0].path && !strcmp(path, "/index.html"))
        return CT_FAIL(error, CT_DIFFERENCE,
                       "the explorer's page was left out of this build for want of npm");
    return CT_FAIL(error, CT_DIFFERENCE, "there is nothing at %.200s", path);
}

static ct_status answer(route_call *self) {
    /* At Lichess too, recentGames and source change nothing in the answer of /masters. */
    static const struct {
        const char *path;
        ct_status (*write_members)(route_call *self, ct_buffer *out);
        const char *parameters;
    } routes[] = {{"/api/position", answer_position, "fen, play, paths, top_games"},
                  {"/masters", answer_masters,
                   "fen, play, since, until, moves, topGames, variant, recentGames, source"},
                  {"/api/board", answer_board, "fen, play"},
                  {"/api/info", answer_info, ""}};
    static const char games[] = "/masters/pgn/";
    const char *path = self->path;
    ct_buffer *out = &self->reply->made;
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        if (strcmp(path, routes[i].path) != 0)
            continue;
        CT_TRY(read_parameters(self, routes[i].parameters));
        ct_buffer_reserve(out, USUAL_ANSWER);
        ct_buffer_byte(out, '{');
        CT_TRY(routes[i].write_members(self, out));
        ct_buffer_text(out, "}\n");
        return ct_buffer_check(out, self->error);
    }
    if (!strncmp(path, games, sizeof games - 1))
        return answer_pgn(self, path + sizeof games - 1);
    return answer_file(self->reply, path, self->error);
}

void ct_route(ct_minimax *minimax, const char *path, struct MHD_Connection *request,
              ct_reply *reply) {
    *reply = (ct_reply){.status = 200, .type = JSON};
    ct_error error = {""};
    route_call self = {minimax, path, request, reply, &error, .query = CT_USUAL_QUERY};
    const ct_status status = answer(&self);
    if (status != CT_OK)
        ct_refuse(reply,
                  status == CT_DIFFERENCE                  ? 404
                  : status == CT_FAILED || self.understood ? 500
                                                           : 400,
                  error.message);
}
