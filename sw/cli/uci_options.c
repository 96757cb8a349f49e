/* The UCI options. */
#include "base/spelling.h"
#include "cli/uci.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    enum { SPIN, CHECK, BUTTON, STRING } type;
    unsigned initial, least, most;
} option;

static const option options[UCI_OPTIONS] = {
    [UCI_HASH] = {"Hash", SPIN, CLI_DEFAULT_HASH, 1, CT_MAX_HASH_MEGABYTES},
    [UCI_CLEAR_HASH] = {"Clear Hash", BUTTON, 0, 0, 0},
    [UCI_THREADS] = {"Threads", SPIN, 1, 1, 1},
    [UCI_PONDER] = {"Ponder", CHECK, false, 0, 1},
    [UCI_MULTI_PV] = {"MultiPV", SPIN, 1, 1, CT_MAX_MOVES},
    [UCI_CHESS960] = {"UCI_Chess960", CHECK, false, 0, 1},
    [UCI_MOVE_OVERHEAD] = {"Move Overhead", SPIN, 30, 0, 5000},
    [UCI_BACKEND] = {"Backend", STRING, 0, 0, 0},
    [UCI_SINGULAR_EXTENSIONS] = {"SingularExtensions", CHECK, true, 0, 1},
};

static ct_status set_backend(uci_session *session, const char *name, ct_error *error) {
    /* GUIs send every option again, and a serial device opens only once. */
    if (!strcmp(name, session->backend_name))
        return CT_OK;
    const ct_backend_spec spec = {name, session->backend.baud};
    CT_TRY(cli_player_set_backend(&session->player, &spec, error));
    snprintf(session->backend_name, sizeof session->backend_name, "%s", name);
    session->backend_failed = false;
    return CT_OK;
}

ct_status uci_start_options(uci_session *session, const ct_backend_spec *backend, ct_error *error) {
    for (int i = 0; i < UCI_OPTIONS; i++)
        session->settings[i] = options[i].initial;
    session->backend = (ct_backend_spec){session->backend_name, backend->baud};
    CT_TRY(cli_player_set_hash(&session->player, session->settings[UCI_HASH], error));
    return set_backend(session, backend->name, error);
}

void uci_print_options(const uci_session *session) {
    for (const option *each = options; each < options + UCI_OPTIONS; each++) {
        printf("option name %s type ", each->name);
        if (each->type == SPIN)
            printf("spin default %u min %u max %u\n", each->initial, each->least, each->most);
        else if (each->type == CHECK)
            printf("check default %s\n", each->initial ? "true" : "false");
        else if (each->type == STRING)
            printf("string default %s\n", session->backend_name);
        else
            puts("button");
    }
}

static ct_status apply(uci_session *session, uci_option which, const char *text, ct_error *error) {
    const option *chosen = &options[which];
    int64_t value = !strcasecmp(text, "true");
    if (chosen->type == SPIN)
        CT_TRY(uci_number(chosen->name, text, chosen->least, chosen->most, &value, error));
    if (chosen->type == CHECK && !value && strcasecmp(text, "false") != 0)
        return CT_FAIL(error, CT_BAD_INPUT, "%s takes true or false, not '%.40s'", chosen->name,
                       text);
    if (which == UCI_BACKEND)
        return set_backend(session, text, error);
    if (which == UCI_CLEAR_HASH)
        ct_engine_clear(session->player.engine);
    if (which == UCI_HASH && value != session->settings[which])
        CT_TRY(cli_player_set_hash(&session->player, (unsigned)value, error));
    session->settings[which] = (unsigned)value;
    return CT_OK;
}

static char *trimmed(char *text) {
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text + strspn(text, " ");
}

ct_status uci_set_option(uci_session *session, char *arguments, ct_error *error) {
    const char *word = uci_word(&arguments);
    if (!word || strcmp(word, "name") != 0)
        return CT_FAIL(error, CT_BAD_INPUT, "expected 'setoption name NAME value VALUE'");
    char name[64] = "";
    while ((word = uci_word(&arguments)) && strcmp(word, "value") != 0)
        snprintf(name + strlen(name), sizeof name - strlen(name), *name ? " %s" : "%s", word);
    ct_spelling spelling = {.typed = name};
    for (int i = 0; i < UCI_OPTIONS; i++) {
        if (!strcasecmp(name, options[i].name))
            return apply(session, (uci_option)i, trimmed(arguments), error);
        ct_spelling_offer(&spelling, options[i].name);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "unknown option '%s'; did you mean '%s'?", name,
                   spelling.nearest);
}
