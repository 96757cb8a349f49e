#include "sources/game.h"

#include "chess/notation.h"
#include "chess/position.h"

#include <stdio.h>
#include <stdlib.h>

enum { LINE_WIDTH = 79 };

const char *ct_result_text(ct_result result) {
    static const char *const texts[] = {"1-0", "1/2-1/2", "0-1", "*"};
    return texts[result];
}

const ct_game ct_unknown_game = {.tags = {"", "?", "?", "????.??.??", "?", "?", "?", ""},
                                 .result = CT_UNFINISHED};

ct_game *ct_game_clear(ct_game_space *space) {
    space->game = ct_unknown_game;
    space->game.moves = space->moves;
    space->game.positions = space->positions;
    return &space->game;
}

unsigned ct_game_year(const ct_game *game) {
    for (const char *at = game->tags[CT_TAG_DATE]; *at;) {
        const size_t digits = strspn(at, "0123456789");
        if (digits == 4)
            return (unsigned)strtoul(at, NULL, 10);
        at += digits ? digits : 1;
    }
    return 0;
}

ct_status ct_game_start(const char *fen, ct_setup *setup, ct_error *error) {
    if (*fen)
        return ct_fen_read(fen, setup, error);
    *setup = (ct_setup){.move_number = 1, .passed_square = CT_NO_SQUARE};
    ct_start_position(&setup->position);
    return CT_OK;
}

static void write_tag(ct_buffer *out, const char *name, const char *value) {
    ct_buffer_byte(out, '[');
    ct_buffer_text(out, name);
    ct_buffer_text(out, " \"");
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            ct_buffer_byte(out, '\\');
        ct_buffer_byte(out, *value);
    }
    ct_buffer_text(out, "\"]\n");
}

static void write_tags(const ct_game *game, ct_buffer *out) {
    const bool has_event = *game->tags[CT_TAG_EVENT];
    write_tag(out, "Event", has_event ? game->tags[CT_TAG_EVENT] : "?");
    write_tag(out, "Site", has_event ? game->tags[CT_TAG_SITE] : "?");
    write_tag(out, "Date", game->tags[CT_TAG_DATE]);
    write_tag(out, "Round", game->tags[CT_TAG_ROUND]);
    write_tag(out, "White", game->tags[CT_TAG_WHITE]);
    write_tag(out, "Black", game->tags[CT_TAG_BLACK]);
    write_tag(out, "Result", ct_result_text(game->result));
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        if (game->elo[colour]) {
            char elo[8];
            snprintf(elo, sizeof elo, "%u", game->elo[colour]);
            write_tag(out, colour ? "BlackElo" : "WhiteElo", elo);
        }
    if (*game->tags[CT_TAG_TIME])
        write_tag(out, "UTCTime", game->tags[CT_TAG_TIME]);
    if (game->chess960)
        write_tag(out, "Variant", "Chess960");
    if (*game->tags[CT_TAG_FEN]) {
        write_tag(out, "SetUp", "1");
        write_tag(out, "FEN", game->tags[CT_TAG_FEN]);
    }
    ct_buffer_byte(out, '\n');
}

static void write_word(ct_buffer *out, size_t *line_start, const char *word) {
    if (out->size > *line_start) {
        const bool fits = out->size - *line_start + 1 + strlen(word) <= LINE_WIDTH;
        ct_buffer_byte(out, fits ? ' ' : '\n');
        if (!fits)
            *line_start = out->size;
    }
    ct_buffer_text(out, word);
}

ct_status ct_pgn_write(const ct_game *game, ct_buffer *out, ct_error *error) {
    ct_setup setup;
    CT_TRY(ct_game_start(game->tags[CT_TAG_FEN], &setup, error));
    write_tags(game, out);
    size_t line_start = out->size;
    for (unsigned ply = 0; ply < game->plies; ply++) {
        char word[32];
        const bool black = setup.position.side == CT_BLACK;
        const int numbered =
            black && ply ? 0 : sprintf(word, "%u%s ", setup.move_number, black ? "..." : ".");
        ct_move_san(&setup.position, game->moves[ply], word + numbered);
        write_word(out, &line_start, word);
        ct_setup_play_move(&setup, game->moves[ply]);
    }
    write_word(out, &line_start, ct_result_text(game->result));
    ct_buffer_text(out, "\n\n");
    return ct_buffer_check(out, error);
}
