/* Where games start and end. */
#include "sources/pgn/pgn.h"

#include "chess/movegen.h"
#include "chess/position.h"
#include "sources/pgn/moves.h"
#include "sources/pgn/tags.h"
#include "sources/pgn/words.h"

static bool is_first_move(const char *at) {
    char word[16];
    ct_position start;
    ct_move move;
    ct_plain_word(at, strcspn(at, " \t\r\n"), word, sizeof word);
    ct_start_position(&start);
    return ct_move_read(&start, word, &move, NULL) == CT_OK;
}

/* A game without tags starts with "1." or with a move. */
static bool starts_bare_game(const char *at) {
    return (!strncmp(at, "1.", 2) && (unsigned)at[2] - '0' > 9) || is_first_move(at);
}

bool ct_pgn_is_likely(const char *start, size_t size) {
    enum { ENOUGH = 4096 };
    char text[ENOUGH + CT_PGN_PADDING] = "";
    const char *end = mempcpy(text, start, size < ENOUGH ? size : ENOUGH),
               *first = ct_past_blanks(text);
    if (text + strlen(text) < end)
        return false;
    for (const char *at = text; (at = strchr(at, '[')); at++)
        if (ct_pgn_is_tag(at, end))
            return true;
    return is_first_move(strncmp(first, "1.", 2) ? first : ct_past_blanks(first + 2));
}

/* Passes titles, comments and mail headers. Returns whether a game follows. */
static bool find_game(ct_pgn_parser *parser) {
    bool remarked = false;
    for (;;) {
        ct_pgn_skip_blanks(parser);
        const char *at = parser->at;
        if (at >= parser->end)
            return false;
        if (*at == '{' && ct_pgn_skip_comment(parser))
            continue;
        if (ct_pgn_is_tag(at, parser->end) || !strncmp(at, "[Event", 6) ||
            (*at != '{' && starts_bare_game(at)))
            return true;
        if (!remarked)
            ct_pgn_warn(parser, at, CT_REMARK, "text that is no part of a game was passed over");
        remarked = true;
        if (*at != '{')
            parser->at = ct_line_end(at, parser->end);
    }
}

/* PGN ends every game with its result. People save positions, openings and lists of moves without
 * one, so such a game loads, and is named unless no move can follow. Tags that stop before a result
 * or a position are no game at all. */
static void check_missing_result(ct_pgn_parser *parser, const char *start) {
    const ct_game *game = &parser->space->game;
    const bool finished = game->result != CT_UNFINISHED;
    ct_move_list replies;
    ct_generate(&game->positions[game->plies], &replies);
    if (!game->plies && !(parser->tags_seen & (1U << CT_TAG_RESULT | 1U << CT_TAG_FEN)))
        ct_pgn_fault(parser, start, CT_SKIP_CUT_SHORT, "it is cut short among its tags");
    else if (replies.count || !finished)
        ct_pgn_warn(parser, start, finished ? CT_DOUBT : CT_REMARK,
                    "no result follows this game's moves, so it may be cut short");
}

static void check_result(ct_pgn_parser *parser, ct_result last_word) {
    ct_game *game = &parser->space->game;
    if (game->result == last_word)
        return;
    if (game->result != CT_UNFINISHED && last_word != CT_UNFINISHED)
        ct_pgn_fault(parser, parser->at, CT_SKIP_TWO_RESULTS,
                     "its Result tag says %s, and its moves end in %s",
                     ct_result_text(game->result), ct_result_text(last_word));
    else if (parser->tags_seen >> CT_TAG_RESULT & 1)
        ct_pgn_warn(
            parser, parser->at, CT_REMARK,
            "the Result tag and the game's last word differ; the one that names a result holds");
    if (game->result == CT_UNFINISHED)
        game->result = (uint8_t)last_word;
}

static void read_game(ct_pgn_parser *parser) {
    const ct_game *game = ct_game_clear(parser->space);
    const char *start = parser->at;
    int last_word;
    parser->tags_seen = 0;
    parser->fault_at = NULL;
    do {
        ct_pgn_read_tags(parser);
        last_word = ct_pgn_read_moves(parser);
    } while (last_word < 0 && !game->plies && ct_pgn_tags_go_on(parser));
    if (parser->fault_at)
        return;
    if (last_word < 0)
        check_missing_result(parser, start);
    else
        check_result(parser, (ct_result)last_word);
}

ct_status ct_pgn_read(const ct_pgn_chunk *chunk, ct_game_space *space,
                      const ct_game_listener *listener, ct_error *error) {
    ct_pgn_parser parser = {
        .at = chunk->text, .end = chunk->text + chunk->size, .space = space, .listener = listener};
    if (chunk->starts_inside)
        parser.at = ct_pgn_next_tag_line(parser.at, parser.end);
    while (find_game(&parser)) {
        const char *start = parser.at;
        read_game(&parser);
        if (chunk->ends_inside && parser.at >= parser.end) {
            parser.fault_at = NULL;
            ct_pgn_fault(&parser, start, CT_SKIP_LIMIT, "the game is longer than 4 MB");
        }
        if (parser.fault_at)
            ct_pgn_warn(&parser, parser.fault_at, parser.reason, parser.cause);
        else
            CT_TRY(listener->game(listener->context, &space->game, error));
    }
    return CT_OK;
}

/* Whether the text before a line is movetext that ends in a result, or any if tags follow. */
static bool game_ends_before(const char *text, const char *line, const char *end, bool need_tags) {
    if (need_tags && !ct_pgn_is_tag(line, end))
        return false;
    const char *last = line;
    while (last > text && (uint8_t)last[-1] <= ' ')
        last--;
    const char *first = last;
    while (first > text && (need_tags ? first[-1] != '\n' : (uint8_t)first[-1] > ' '))
        first--;
    if (need_tags) {
        const char *word = first + strspn(first, " \t\xef\xbb\xbf");
        return last > text && (last[-1] != ']' && !strchr("[%;{", *word));
    }
    char word[16];
    ct_plain_word(first, (size_t)(last - first), word, sizeof word);
    return ct_result_of(word) >= 0;
}

/* The brace of a comment that may still be open at `line`, or NULL. */
static const char *open_comment(const char *text, const char *line) {
    const char *from = line - text > CT_PGN_MAX_COMMENT ? line - CT_PGN_MAX_COMMENT : text;
    const char *brace = memrchr(from, '{', (size_t)(line - from));
    return brace && !memchr(brace, '}', (size_t)(line - brace)) ? brace : NULL;
}

static size_t last_boundary(const char *text, size_t size, bool need_tags, bool heed_comments) {
    /* Not memrchr(): a sanitizer would check all the text before each line. */
    for (const char *at = text + size; at > text;) {
        if (*--at != '\n')
            continue;
        const char *line = at + 1 + strspn(at + 1, " \t");
        if ((uint8_t)*line <= ' ' || !game_ends_before(text, line, text + size, need_tags))
            continue;
        const char *brace = heed_comments ? open_comment(text, at) : NULL;
        if (!brace)
            return (size_t)(at + 1 - text);
        at = brace;
    }
    return 0;
}

size_t ct_pgn_last_boundary(const char *text, size_t size) {
    size_t boundary = last_boundary(text, size, true, true);
    boundary = boundary ? boundary : last_boundary(text, size, false, true);
    return boundary ? boundary : last_boundary(text, size, true, false);
}
