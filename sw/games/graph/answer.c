#include "games/graph/answer.h"

#include "chess/movegen.h"
#include "games/graph/json.h"
#include "sources/replay.h"

typedef struct {
    const ct_graph_query *query;
    const ct_position *position;
    bool chess960;
    ct_finder *finder;
    ct_summary summary;
    ct_buffer *out;
} writer;

void ct_json_move(ct_buffer *out, const ct_position *position, ct_move move, bool chess960) {
    char text[CT_MOVE_TEXT_SIZE];
    if (!move) {
        ct_json_literal(out, "uci", "null");
        ct_json_literal(out, "san", "null");
        return;
    }
    ct_json_text(out, "uci", ct_move_uci(position, move, chess960, text));
    ct_json_text(out, "san", ct_move_san(position, move, text));
}

void ct_json_results(ct_buffer *out, const ct_score *score) {
    ct_json_count(out, "white", score->results[CT_WHITE_WINS]);
    ct_json_count(out, "draws", score->results[CT_DRAWN]);
    ct_json_count(out, "black", score->results[CT_BLACK_WINS]);
}

static void write_fen(ct_buffer *out, const ct_setup *setup) {
    char fen[CT_FEN_SIZE];
    ct_json_text(out, "fen", ct_setup_fen(setup, fen));
}

static void write_forward_moves(const writer *self) {
    ct_buffer *out = self->out;
    ct_json_open(out, "moves", '[');
    for (uint32_t i = 0; i < self->summary.head.lengths[CT_FORWARD] && i < self->query->moves;
         i++) {
        const ct_forward_move *forward = &self->summary.forward[i];
        ct_json_open(out, NULL, '{');
        ct_json_move(out, self->position, forward->move, self->chess960);
        ct_json_count(out, "games", forward->score.games);
        ct_json_results(out, &forward->score);
        ct_json_known(out, "average_elo", ct_average_elo(forward));
        ct_buffer_byte(out, '}');
    }
    ct_buffer_byte(out, ']');
}

/* The counters are those of the commonest path that ends with the move. Only a move that games made
 * in coming back has no such path. */
static ct_status find_setup_before(writer *self, const ct_back_move *back, ct_setup *before,
                                   ct_error *error) {
    const ct_position position = ct_position_on(&back->before);
    for (uint32_t i = 0; i < self->summary.head.lengths[CT_PATHS]; i++) {
        const ct_path *path = &self->summary.paths[i];
        const ct_record *record;
        CT_TRY(ct_read_record(&self->finder->reader, path->game, &record, error));
        if (!path->plies || path->plies > record->plies ||
            record->moves[path->plies - 1] != back->move)
            continue;
        CT_TRY(ct_game_start(ct_record_fen(record), before, error));
        for (unsigned ply = 0; ply + 1 < path->plies; ply++)
            ct_setup_play_move(before, record->moves[ply]);
        if (ct_position_equal(&before->position, &position))
            return CT_OK;
    }
    *before = (ct_setup){.position = position, .move_number = 1};
    return CT_OK;
}

static ct_status write_back_moves(writer *self, ct_error *error) {
    ct_buffer *out = self->out;
    ct_json_open(out, "back", '[');
    for (uint32_t i = 0; i < self->summary.head.lengths[CT_BACK]; i++) {
        const ct_back_move *back = &self->summary.back[i];
        ct_setup before;
        CT_TRY(find_setup_before(self, back, &before, error));
        ct_json_open(out, NULL, '{');
        ct_json_move(out, &before.position, back->move, self->chess960);
        write_fen(out, &before);
        ct_json_count(out, "games", back->games);
        ct_buffer_byte(out, '}');
    }
    ct_buffer_byte(out, ']');
    return CT_OK;
}

/* Each step has the key of the position that it reaches, which shows where paths meet. */
static ct_status write_path(writer *self, const ct_path *path, ct_error *error) {
    ct_buffer *out = self->out;
    ct_game game;
    ct_setup start;
    CT_TRY(ct_read_game(&self->finder->reader, path->game, &game, error));
    CT_TRY(ct_game_start(game.tags[CT_TAG_FEN], &start, error));
    ct_json_open(out, NULL, '{');
    ct_json_count(out, "games", path->games);
    ct_json_text(out, "fen", *game.tags[CT_TAG_FEN] ? game.tags[CT_TAG_FEN] : CT_START_FEN);
    ct_json_open(out, "steps", '[');
    for (unsigned ply = 0; ply < path->plies && ply < game.plies; ply++) {
        ct_json_open(out, NULL, '{');
        ct_json_move(out, &start.position, game.moves[ply], self->chess960);
        ct_replay(&start.position, game.moves[ply]);
        ct_json_key(out, "key", ct_edwards_key(&start.position));
        ct_buffer_byte(out, '}');
    }
    ct_buffer_text(out, "]}");
    return CT_OK;
}

static ct_status write_top_game(writer *self, const ct_top_game *top, ct_error *error) {
    ct_buffer *out = self->out;
    ct_game game;
    CT_TRY(ct_read_game(&self->finder->reader, top->game, &game, error));
    ct_json_open(out, NULL, '{');
    ct_json_count(out, "id", top->game);
    ct_json_text(out, "white", game.tags[CT_TAG_WHITE]);
    ct_json_text(out, "black", game.tags[CT_TAG_BLACK]);
    ct_json_known(out, "white_elo", game.elo[CT_WHITE]);
    ct_json_known(out, "black_elo", game.elo[CT_BLACK]);
    ct_json_text(out, "result", ct_result_text(game.result));
    ct_json_text(out, "date", game.tags[CT_TAG_DATE]);
    ct_json_text(out, "round", game.tags[CT_TAG_ROUND]);
    ct_json_move(out, self->position, ct_next_move(self->finder->reader.store, top, &game),
                 self->chess960);
    ct_buffer_byte(out, '}');
    return CT_OK;
}

static ct_status write_paths_and_games(writer *self, ct_error *error) {
    const ct_summary *summary = &self->summary;
    ct_json_open(self->out, "top_paths", '[');
    for (uint32_t i = 0; i < summary->head.lengths[CT_PATHS] && i < self->query->paths; i++)
        CT_TRY(write_path(self, &summary->paths[i], error));
    ct_buffer_byte(self->out, ']');
    ct_json_open(self->out, "top_games", '[');
    for (uint32_t i = 0; i < summary->head.lengths[CT_TOP] && i < self->query->top_games; i++)
        CT_TRY(write_top_game(self, &summary->top[i], error));
    ct_buffer_byte(self->out, ']');
    return CT_OK;
}

static bool was_played(const ct_summary *summary, ct_move move) {
    for (uint32_t i = 0; i < summary->head.lengths[CT_FORWARD]; i++)
        if (summary->forward[i].move == move)
            return true;
    return false;
}

/* The moves that were never played, and their slots' entries. Nearly all have none. */
static ct_status list_unplayed(writer *self, ct_move_list *list, ct_entries *entries,
                               ct_error *error) {
    ct_slot slots[CT_MAX_MOVES];
    ct_generate(self->position, list);
    unsigned count = 0;
    for (unsigned i = 0; i < list->count; i++) {
        if (was_played(&self->summary, list->moves[i]))
            continue;
        ct_position after = *self->position;
        ct_replay(&after, list->moves[i]);
        const ct_board board = ct_board_of(&after);
        slots[count] = ct_slot_of(&board);
        list->moves[count++] = list->moves[i];
    }
    list->count = count;
    return count ? ct_read_slots(&self->finder->reader, slots, count, entries, error) : CT_OK;
}

/* Uses the finder again, and so ends the summary's life. */
static ct_status write_transpositions(writer *self, ct_error *error) {
    ct_buffer *out = self->out;
    ct_move_list unplayed;
    ct_entries entries[CT_MAX_MOVES];
    CT_TRY(list_unplayed(self, &unplayed, entries, error));
    ct_json_open(out, "transpositions", '[');
    for (unsigned i = 0; i < unplayed.count; i++) {
        if (!entries[i].count)
            continue;
        ct_setup after = self->query->setup;
        ct_summary reached;
        ct_setup_play_move(&after, unplayed.moves[i]);
        CT_TRY(ct_find(self->finder, &after.position, NULL, &reached, error));
        if (!reached.head.score.games)
            continue;
        ct_json_open(out, NULL, '{');
        ct_json_move(out, self->position, unplayed.moves[i], self->chess960);
        ct_json_count(out, "games", 0);
        write_fen(out, &after);
        ct_json_open(out, "reaches", '{');
        ct_json_count(out, "games", reached.head.score.games);
        ct_json_results(out, &reached.head.score);
        ct_buffer_text(out, "}}");
    }
    ct_buffer_byte(out, ']');
    return CT_OK;
}

ct_status ct_answer(ct_minimax *minimax, const ct_graph_query *query, ct_buffer *out,
                    uint32_t *games, ct_error *error) {
    CT_CLEANUP(ct_finder_close) ct_finder finder = {.reader.store = minimax->store};
    writer self = {query, &query->setup.position, query->setup.chess960, &finder, .out = out};
    const ct_summary_head *head = &self.summary.head;
    double backed_up;
    CT_TRY(ct_find(&finder, self.position, NULL, &self.summary, error));
    CT_TRY(ct_minimax_of(minimax, &self.summary, &backed_up, error));
    *games = head->score.games;
    write_fen(out, &query->setup);
    ct_json_key(out, "key", ct_edwards_key(self.position));
    ct_json_count(out, "games", head->score.games);
    ct_json_results(out, &head->score);
    ct_json_count(out, "paths", head->lengths[CT_PATHS]);
    ct_json_real(out, "entropy", ct_entropy(&self.summary));
    ct_json_real(out, "balance", ct_balance(&head->score));
    ct_json_real(out, "minimax", backed_up);
    ct_json_real(out, "draw_rate", ct_draw_rate(&head->score));
    write_forward_moves(&self);
    CT_TRY(write_back_moves(&self, error));
    CT_TRY(write_paths_and_games(&self, error));
    CT_TRY(write_transpositions(&self, error));
    return ct_buffer_check(out, error);
}
