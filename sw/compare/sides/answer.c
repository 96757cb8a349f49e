#include "compare/sides/answer.h"

#include "base/error.h"
#include "compare/sides/spelling.h"
#include "perft/number.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

/* Fewer than the start position has moves, so that moves in a strange layout are not ignored. */
enum { MOST_LINES_BEFORE_A_LONE_TOTAL = 19 };

static void quote(const char *line, char text[CT_QUOTE_SIZE]) {
    size_t length = 0;
    for (; line[length] && length < CT_QUOTE_SIZE - 1; length++)
        text[length] = iscntrl((unsigned char)line[length]) ? '?' : line[length];
    text[length] = '\0';
}

static ct_status refuse(const char *line, ct_error *error) {
    char text[CT_QUOTE_SIZE];
    quote(line, text);
    return CT_FAIL(error, CT_FAILED, "cannot read its line '%s'", text);
}

/* A dash that touches a digit is a sign. */
static const char *skip_separators(const char *text) {
    while (strspn(text, BLANKS ":=>,|") || (*text == '-' && !isdigit((unsigned char)text[1])))
        text++;
    return text;
}

static bool skip_word(const char **text, const char *word) {
    const size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || isalnum((unsigned char)(*text)[length]))
        return false;
    *text = skip_separators(*text + length);
    return true;
}

/* Other words may follow the count, but no more of a number: "8.9", "8e3", "8 M". */
static bool read_count(const char *text, uint64_t *count) {
    const char *rest = ct_read_count(text, count);
    if (!rest)
        return false;
    rest += strspn(rest, ",.;") == 1;
    const char *word = rest + strspn(rest, BLANKS);
    const bool multiplier = strspn(word, "kKMGB") == 1 && !isalpha((unsigned char)word[1]);
    return !*rest || (word > rest && !multiplier);
}

/* ---- Moves ---- */

/* It may come after "move:", "move 12 :" or "12.". Returns what follows it, or NULL. */
static const char *find_move(const ct_answer *answer, const char *text, ct_listed_move *listed) {
    if (!skip_word(&text, "move"))
        skip_word(&text, "currmove");
    const char *rest = ct_read_listed_move(&answer->position, text, listed);
    const char *after_index = text + strspn(text, DIGITS);
    if (rest || after_index == text)
        return rest;
    text = skip_separators(after_index + strspn(after_index, ".)"));
    skip_word(&text, "move");
    return text > after_index ? ct_read_listed_move(&answer->position, text, listed) : NULL;
}

static ct_status add_move(ct_answer *answer, ct_listed_move listed, const char *after_move,
                          const char *line, ct_error *error) {
    ct_division *division = answer->division;
    const char *count = skip_separators(after_move);
    if (count == after_move || listed.ambiguous)
        return refuse(line, error);
    if (!skip_word(&count, "nodes") && !skip_word(&count, "moves"))
        skip_word(&count, "count");
    if (division->list.count == CT_MAX_MOVES)
        return CT_FAIL(error, CT_FAILED, "it lists more than %d moves", CT_MAX_MOVES);
    uint64_t *nodes = &division->nodes[division->list.count];
    if (!read_count(count, nodes) || *nodes > INT64_MAX - division->total)
        return refuse(line, error);
    division->total += *nodes;
    division->list.moves[division->list.count++] = listed.move;
    answer->onto_rook |= listed.onto_rook;
    return CT_OK;
}

/* ---- Totals ---- */

/* The entry of the table that `word` begins with, unless that is a rate: "nodes/s". */
static const char *total_label(const char *word) {
    static const char *const labels[] = {"nodes", "node",   "searched", "visited", "total",
                                         "sum",   "leaves", "leafs",    "leaf",    "positions",
                                         "count", "n",      "result",   "perft"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        const char *rest = word;
        if (skip_word(&rest, labels[i]) && *rest != '/' && !skip_word(&rest, "per"))
            return labels[i];
    }
    return NULL;
}

/* Whether a number with this label ends the answer. */
static bool takes_total(ct_answer *answer, uint64_t total, const char *label) {
    ct_division *division = answer->division;
    const bool alone = answer->label ? !strcmp(label, answer->label)
                                     : answer->known_total && total == answer->known_total &&
                                           !division->list.count &&
                                           answer->unread_lines <= MOST_LINES_BEFORE_A_LONE_TOTAL;
    if (alone) {
        answer->label = label;
        division->total_only = true;
        division->total = total;
    }
    answer->complete |= alone || (!answer->label && total == division->total);
    return answer->complete;
}

/* "400", "Test Complete : 400 nodes visited in 0ms", "perft(2) = 400", "info nodes 400 time 1". */
static bool find_total(ct_answer *answer, const char *line) {
    const char *before = NULL;
    for (const char *text = line; *text;) {
        uint64_t number;
        const char *rest = ct_read_count(text, &number);
        if (rest) {
            const char *after = isblank((unsigned char)*rest) ? rest + strspn(rest, BLANKS) : "";
            const char *label = before ? before : text == line && !*rest ? "" : total_label(after);
            if (label)
                takes_total(answer, number, label);
            text = rest;
        } else if (isalnum((unsigned char)*text)) {
            before = total_label(text);
            while (isalnum((unsigned char)*text))
                text++;
        } else {
            text++;
        }
    }
    return answer->complete;
}

/* The number of "Nodes searched: 400", "Total nodes 400" or "Nodes: 400"; else NULL. Such a line
 * can be nothing but the total. */
static const char *plain_total(const char *text) {
    bool named = skip_word(&text, "total");
    named |= skip_word(&text, "nodes");
    skip_word(&text, "searched");
    return named && strspn(text, DIGITS "-") ? text : NULL;
}

static ct_status refuse_total(const ct_answer *answer, const char *line, ct_error *error) {
    if (*answer->unread)
        return refuse(answer->unread, error);
    char text[CT_QUOTE_SIZE];
    quote(line, text);
    return CT_FAIL(error, CT_FAILED, "its line '%s' is not the sum, %ju, of the %u moves before it",
                   text, (uintmax_t)answer->division->total, answer->division->list.count);
}

/* ---- Other lines ---- */

static void pass_over(ct_answer *answer, const char *line) {
    static const char *const complaints[] = {"error", "invalid", "illegal", "bad ", "fail"};
    for (size_t i = 0; i < sizeof complaints / sizeof *complaints; i++)
        if (strcasestr(line, complaints[i]))
            quote(line, answer->division->complaint);
    /* The last such line is the likeliest to be a move or the total, if it has a number. */
    if (!answer->unread_lines++ || strpbrk(line, DIGITS))
        quote(line, answer->unread);
}

ct_status ct_answer_read_line(ct_answer *answer, const char *line, ct_error *error) {
    const char *text = line;
    const bool report = skip_word(&text, "info") && !skip_word(&text, "string");
    if (skip_word(&text, "bestmove") || (report && strstr(line, " score ")))
        return CT_FAIL(error, CT_FAILED, "it searched instead, so it has no such command");
    if (strcasestr(line, "unknown command"))
        return CT_FAIL(error, CT_FAILED, "it has no such command");

    ct_listed_move listed;
    const char *after_move = answer->label ? NULL : find_move(answer, text, &listed);
    if (after_move)
        return add_move(answer, listed, after_move, line, error);

    uint64_t total;
    const char *plain = report ? NULL : plain_total(text);
    if (plain && !read_count(plain, &total))
        return refuse(line, error);
    if (find_total(answer, text) || report || !*text)
        return CT_OK;
    const char *rest = answer->division->list.count ? ct_read_count(text, &total) : NULL;
    if (!answer->label && (plain || (rest && !*rest)))
        return refuse_total(answer, line, error);
    pass_over(answer, line);
    return CT_OK;
}
