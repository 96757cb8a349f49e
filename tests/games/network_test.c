/* Each test starts its own server, on a port of the loopback address that the system picks. */
#include "games/games.h"

#include <netinet/in.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static const char *while_serving(const char *script) {
    return output_of(formatted(
        "mkfifo address; chiptest db serve db --port 0 >address & trap \"kill $!; wait\" EXIT;"
        "read -r url <address; get() { p=$1; shift; curl -s --noproxy '*' \"$@\" \"$url$p\"; }; %s",
        script));
}

Test(serve, masters_has_the_shape_of_lichess) {
    import_text("[White \"<b>\\\"\"][WhiteElo \"2600\"][BlackElo \"2200\"][Date \"2020.03.01\"] 1. "
                "e4 e5 1-0\n1. e4 c5 0-1",
                "");
    const char *answer = while_serving("get 'masters?play=e2e4&topGames=1&moves=2'");
    assert_contains(answer, "{\"white\":1,\"draws\":0,\"black\":1,\"moves\":[");
    assert_contains(answer, "{\"uci\":\"e7e5\",\"san\":\"e5\",\"averageRating\":2200,\"white\":1,");
    assert_contains(answer, "\"topGames\":[{\"uci\":\"e7e5\",\"id\":\"0\",\"winner\":\"white\","
                            "\"white\":{\"name\":\"<b>\\\"\",\"rating\":2600}");
    assert_contains(answer, "\"year\":2020,\"month\":\"2020-03\"}]");
}

Test(serve, bad_requests_get_their_cause) {
    import_text("1. e4 1-0", "");
    const char *answers =
        while_serving("for p in 'masters?play=e2e5' 'masters?moves=-1' 'api/position?fen=%ff' "
                      "masters/pgn/1 graph.mdb;"
                      "do get $p -w '%{http_code} '; done; get masters -X POST -w '%{http_code} ';"
                      "get \"masters?play=$(seq -s , 5000)\" -w '%{http_code}'");
    static const char *const parts[] = {
        "'e2e5' is illegal",     "not '-1'\"}\n400", "no game '1'\"}\n404",
        "at /graph.mdb\"}\n404", "}\n405",           "414"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(answers, parts[i]);
}

Test(serve, an_answer_stays_cached_until_an_import) {
    import_text("1. e4 1-0", "");
    assert_contains(while_serving("get masters --etag-save tag >/dev/null; get masters "
                                  "--etag-compare tag -w '%{http_code}';"
                                  "echo '1. d4 1-0' | chiptest db import db - >/dev/null; get "
                                  "masters --etag-compare tag"),
                    "304{\"white\":2,");
}

typedef struct {
    int listener;
    const char *const *replies; /* one for each connection */
    char last_request[4096];
} script;

static void *follow_script(void *context) {
    script *self = context;
    for (const char *const *reply = self->replies; *reply; reply++) {
        FILE *client = fdopen(accept(self->listener, NULL, NULL), "r");
        for (char *line = self->last_request; fgets(line, 256, client) && *line != '\r';)
            line += strlen(line);
        dprintf(fileno(client), "HTTP/1.1 %s", *reply);
        fclose(client);
    }
    return NULL;
}

/* Runs a shell command in which `fetch` downloads g.pgn from a server that gives these replies. */
static run_result fetch_from(script *server, const char *command) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(
        !bind(server->listener, (struct sockaddr *)&address, sizeof address) &&
        !listen(server->listener, 4) &&
        !getsockname(server->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    pthread_t thread;
    cr_assert(!pthread_create(&thread, NULL, follow_script, server));
    const run_result result = run_shell("fetch() { no_proxy='*' chiptest db fetch "
                                        "http://127.0.0.1:%u/g.pgn --dir d \"$@\" >&2; }; %s",
                                        ntohs(address.sin_port), command);
    pthread_join(thread, NULL);
    close(server->listener);
    return result;
}

#define BROKEN "200 OK\r\nETag: \"1\"\r\nContent-Length: 8\r\n\r\n1. e"
#define REST(tag)                                                                                  \
    "206 Part\r\nETag: \"" tag "\"\r\nContent-Range: bytes 4-7/8\r\nContent-Length: 4\r\n\r\n4 "   \
    "*\n"

Test(fetch, retries_and_resumes) {
    script server = {.replies = (const char *[]){BROKEN, "503 Busy\r\nContent-Length: 0\r\n\r\n",
                                                 REST("1"), NULL}};
    const run_result result =
        fetch_from(&server, "fetch --retries 0; echo $?; ls d; fetch; fetch; ls -A d; cat d/g.pgn");
    cr_assert_str_eq(result.out, "3\ng.pgn\n1. e4 *\n");
    assert_contains(server.last_request, "Range: bytes=4-");
    assert_contains(server.last_request, "If-Range: \"1\"");
}

Test(fetch, a_changed_file_is_never_spliced) {
    script server = {.replies = (const char *[]){BROKEN, REST("2"),
                                                 "200 OK\r\nContent-Length: 3\r\n\r\nnew", NULL}};
    cr_assert_str_eq(fetch_from(&server, "fetch; cat d/g.pgn").out, "new");
}

Test(fetch, a_missing_file_is_refused_and_leaves_nothing) {
    script server = {.replies = (const char *[]){"404 No\r\nContent-Length: 0\r\n\r\n", NULL}};
    assert_refused(fetch_from(&server, "fetch; status=$?; ls -A d; exit $status"), 2, "404");
    assert_refused(run_shell("chiptest db fetch g.pgn --dir d"), 2, "no http or https URL");
}
