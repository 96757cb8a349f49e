#include "datasets/labels.h"

#include "chess/notation.h"
#include "chess/position.h"
#include "count/count.h"
#include "datasets/text.h"

#include <stdlib.h>

/* EPD's `ce` counts the plies to mate down from this. */
enum { EPD_MATE_SCORE = 32767 };

ct_status ct_labeller_open(ct_labeller *labeller, const ct_set_labels *labels, ct_error *error) {
    *labeller = (ct_labeller){.labels = labels, .scorer.depth = labels->search_depth};
    if (!labels->root)
        return CT_OK;
    return ct_line_finder_open(labels->root, labels->through, &labeller->finder, error);
}

void ct_labeller_close(ct_labeller *labeller) {
    ct_scorer_close(&labeller->scorer);
    ct_line_finder_close(labeller->finder);
}

uint64_t ct_labeller_bytes(const ct_set_labels *labels) {
    return ct_scorer_bytes(labels->search_depth) + (labels->root ? CT_LINE_FINDER_BYTES : 0);
}

void ct_write_heading(const ct_set_labels *labels, ct_buffer *text) {
    if (labels->format != CT_DUMP_CSV)
        return;
    ct_buffer_text(text, labels->paths ? "fen,paths" : "fen");
    for (unsigned depth = 1; depth <= labels->perft_depth; depth++) {
        ct_buffer_text(text, ",D");
        ct_write_count(text, depth);
    }
    ct_buffer_text(text, labels->search_depth ? ",score,bestmove" : labels->score ? ",score" : "");
    ct_buffer_text(text, labels->root ? ",line\n" : "\n");
}

/* No value holds a comma or a quote, so CSV needs no escapes. */
static void begin_label(ct_buffer *text, bool csv, const char *opcode) {
    ct_buffer_byte(text, csv ? ',' : ' ');
    if (!csv) {
        ct_buffer_text(text, opcode);
        ct_buffer_byte(text, ' ');
    }
}

static void end_label(ct_buffer *text, bool csv) {
    if (!csv)
        ct_buffer_byte(text, ';');
}

static void write_count_label(ct_buffer *text, bool csv, const char *opcode, uint64_t count) {
    begin_label(text, csv, opcode);
    ct_write_count(text, count);
    end_label(text, csv);
}

static void write_move(ct_buffer *text, bool csv, const ct_position *position, ct_move move,
                       bool chess960) {
    char word[CT_MOVE_TEXT_SIZE];
    ct_buffer_text(text, csv ? ct_move_uci(position, move, chess960, word)
                             : ct_move_san(position, move, word));
}

static ct_status write_score(ct_labeller *self, bool csv, const ct_position *position,
                             ct_buffer *text, ct_error *error) {
    ct_scored scored;
    CT_TRY(ct_score_position(&self->scorer, position, &scored, error));
    if (!csv && abs(scored.score) >= CT_MATE_SCORE - CT_MAX_LINE_PLIES)
        scored.score += (scored.score > 0 ? 1 : -1) * (EPD_MATE_SCORE - CT_MATE_SCORE);
    begin_label(text, csv, "ce");
    ct_write_integer(text, scored.score);
    end_label(text, csv);
    if (!self->scorer.depth)
        return CT_OK;
    if (csv || scored.best)
        begin_label(text, csv, "bm");
    if (scored.best) {
        write_move(text, csv, position, scored.best, ct_needs_chess960(position));
        end_label(text, csv);
    }
    if (!csv)
        write_count_label(text, csv, "acd", self->scorer.depth);
    return CT_OK;
}

static ct_status write_line(ct_labeller *self, bool csv, const ct_position *target, ct_buffer *text,
                            ct_error *error) {
    ct_line_to_position line;
    CT_TRY(ct_line_finder_find(self->finder, target, &line, error));
    ct_buffer_text(text, csv ? "," : " c0 \"");
    if (line.result == CT_LINE_UNKNOWN || line.result == CT_LINE_IMPOSSIBLE)
        ct_buffer_text(text, line.result == CT_LINE_UNKNOWN ? "unknown" : "impossible");
    ct_position position = *self->labels->root;
    const bool chess960 = ct_needs_chess960(&position);
    for (unsigned ply = 0; ply < line.plies; ply++) {
        ct_buffer_text(text, ply ? " " : "");
        write_move(text, csv, &position, line.moves[ply], chess960);
        ct_play(&position, line.moves[ply]);
    }
    ct_buffer_text(text, csv ? "" : "\";");
    return CT_OK;
}

ct_status ct_write_labelled(ct_labeller *labeller, const ct_position *position, uint64_t paths,
                            ct_buffer *text, ct_error *error) {
    const ct_set_labels *labels = labeller->labels;
    const bool csv = labels->format == CT_DUMP_CSV;
    char fen[CT_FEN_SIZE];
    ct_buffer_text(text,
                   (labels->format == CT_DUMP_EPD ? ct_epd_write : ct_fen_write)(position, fen));
    if (labels->paths)
        write_count_label(text, csv, "paths", paths);
    for (unsigned depth = 1; depth <= labels->perft_depth; depth++) {
        char opcode[16];
        snprintf(opcode, sizeof opcode, "D%u", depth);
        write_count_label(text, csv, opcode, ct_count_leaves(position, depth, true));
    }
    if (labels->score || labels->search_depth)
        CT_TRY(write_score(labeller, csv, position, text, error));
    if (labels->root)
        CT_TRY(write_line(labeller, csv, position, text, error));
    ct_buffer_byte(text, '\n');
    return CT_OK;
}
