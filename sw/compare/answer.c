#include "compare/answer.h"

#include "base/error.h"
#include "perft/number.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

static void quote(const char *line, char text[CT_QUOTE_SIZE]) {
    size_t length = 0;
    for (; line[length] && length < CT_QUOTE_SIZE - 1; length++)
        text[length] = iscntrl((unsigned char)line[length]) ? '?' : line[length];
    text[length] = '\0';
}

/* A dash that touches a digit is a sign. */
static const char *skip_separators(const char *text) {
    while (strspn(text, BLANKS ":=>") || (*text == '-' && !isdigit((unsigned char)text[1])))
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

static bool take_square(const char **text, char *square) {
    square[0] = (char)tolower((unsigned char)**text);
    if (square[0] < 'a' || square[0] > 'h' || !strspn(*text + 1, "12345678"))
        return false;
    square[1] = (*text)[1];
    *text += 2;
    return true;
}

/* "e7e8q", "E7-E8Q" or "e7xd8=Q". Returns what follows, or NULL. */
static const char *read_move(const char *text, char move[CT_MOVE_TEXT_SIZE]) {
    memset(move, 0, CT_MOVE_TEXT_SIZE);
    if (!take_square(&text, move))
        return NULL;
    text += *text == '-' || *text == 'x';
    if (!take_square(&text, move + 2))
        return NULL;
    const char *promotion = text + (*text == '=');
    if (!strspn(promotion, "pnbrqkPNBRQK"))
        return text;
    move[4] = (char)tolower((unsigned char)*promotion);
    return promotion + 1;
}

static ct_status refuse(const char *line, ct_error *error) {
    char text[CT_QUOTE_SIZE];
    quote(line, text);
    return CT_FAIL(error, CT_FAILED, "cannot read its line '%s'", text);
}

static ct_status finish(ct_answer *answer, const char *total_line, ct_error *error) {
    const ct_division *division = answer->division;
    uint64_t sum = 0;
    bool wrapped = false;
    for (unsigned i = 0; i < division->names.count; i++)
        wrapped |= __builtin_add_overflow(sum, division->nodes[i], &sum);
    /* An engine that refuses a position may say so, and then count nothing. */
    const bool complained = !division->names.count && answer->expects_moves && *answer->unread;
    answer->complete = !wrapped && sum == division->total && !complained;
    if (answer->complete)
        return CT_OK;
    if (*answer->unread)
        return refuse(answer->unread, error);
    char text[CT_QUOTE_SIZE];
    quote(total_line, text);
    return CT_FAIL(error, CT_FAILED, "its line '%s' is not the sum, %ju, of the %u moves before it",
                   text, (uintmax_t)sum, division->names.count);
}

ct_status ct_answer_read_line(ct_answer *answer, const char *line, ct_error *error) {
    ct_division *division = answer->division;
    const char *text = line;
    const bool info = skip_word(&text, "info");
    if (!*line || (info && !skip_word(&text, "string")))
        return CT_OK;
    if (skip_word(&text, "bestmove"))
        return CT_FAIL(error, CT_FAILED, "it searched instead, so it has no such command");

    char move[CT_MOVE_TEXT_SIZE];
    const char *after_move = read_move(text, move);
    if (after_move) {
        const char *count = skip_separators(after_move);
        if (division->names.count == CT_MAX_MOVES)
            return CT_FAIL(error, CT_FAILED, "it lists more than %d moves", CT_MAX_MOVES);
        if (count == after_move || !read_count(count, &division->nodes[division->names.count]))
            return refuse(line, error);
        memcpy(division->names.moves[division->names.count++], move, sizeof move);
        return CT_OK;
    }

    /* "Nodes searched: 400", "Total nodes 400", "Nodes: 400", or the number alone. */
    bool named = skip_word(&text, "total");
    named |= skip_word(&text, "nodes");
    skip_word(&text, "searched");
    if (named && strspn(text, DIGITS "-"))
        return read_count(text, &division->total) ? finish(answer, line, error)
                                                  : refuse(line, error);
    const char *rest = ct_read_count(text, &division->total);
    if (rest && !*rest)
        return finish(answer, line, error);

    /* The last such line is the likeliest to be a move or the total, if it has a number. */
    if (!info && (!*answer->unread || strpbrk(line, DIGITS)))
        quote(line, answer->unread);
    return CT_OK;
}
