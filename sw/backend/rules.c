#include "backend/rules.h"

#include "base/error.h"
#include "base/spelling.h"

#include <stdio.h>

/* By the rule's bit. */
static const char *const NAMES[] = {"castling", "en-passant", "promotion", "underpromotion",
                                    "chess960"};

enum { RULES = sizeof NAMES / sizeof *NAMES };

static ct_status add_rule(const char *name, unsigned *rules, ct_error *error) {
    ct_spelling spelling = {.typed = name};
    for (int bit = 0; bit < RULES; bit++) {
        if (!strcasecmp(name, NAMES[bit])) {
            *rules |= 1U << bit;
            return CT_OK;
        }
        ct_spelling_offer(&spelling, NAMES[bit]);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "'%s' is no rule that can be left out; did you mean '%s'?",
                   name, spelling.nearest);
}

ct_status ct_read_rules(const char *list, unsigned *rules, ct_error *error) {
    while (list && *list) {
        char name[40];
        const size_t length = strcspn(list, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        CT_TRY(add_rule(name, rules, error));
        list += length + strspn(list + length, ", ");
    }
    return CT_OK;
}

char *ct_name_rules(unsigned rules, char text[CT_RULES_TEXT_SIZE]) {
    char *end = stpcpy(text, "");
    for (int bit = 0; bit < RULES; bit++)
        if (rules >> bit & 1)
            end = stpcpy(stpcpy(end, *text ? "," : ""), NAMES[bit]);
    return text;
}
