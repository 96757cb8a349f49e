#include "games/graph/find.h"

#include "sources/replay.h"

#include <math.h>
#include <sys/param.h>

void ct_finder_close(ct_finder *finder) {
    ct_store_reader_close(&finder->reader);
    ct_totals_free(&finder->totals);
    ct_buffer_free(&finder->made);
}

static ct_status write_totals(ct_finder *finder, MDB_val *summaries, ct_error *error) {
    finder->made.size = 0;
    CT_TRY(ct_totals_write(&finder->totals, &finder->made, error));
    *summaries = (MDB_val){finder->made.size, finder->made.data};
    return CT_OK;
}

static ct_status summaries_of(ct_finder *finder, ct_slot slot, ct_entries entries,
                              MDB_val *summaries, ct_error *error) {
    if (ct_is_summed(entries))
        return ct_read_summaries(&finder->reader, slot, summaries, error);
    CT_TRY(ct_totals_load(&finder->totals, &finder->reader, slot, entries, error));
    return write_totals(finder, summaries, error);
}

static uint64_t unmoved_pawns(const ct_position *position) {
    return (ct_men(position, CT_WHITE, CT_PAWN) & CT_RANK_1 << 8) |
           (ct_men(position, CT_BLACK, CT_PAWN) & CT_RANK_8 >> 8);
}

/* A game is followed only until it moves a pawn that `goal` still has at home. */
static ct_status add_if_it_arrives(ct_finder *finder, uint32_t number, const ct_position *goal,
                                   ct_years years, ct_error *error) {
    ct_game game;
    ct_setup setup;
    CT_TRY(ct_read_game(&finder->reader, number, &game, error));
    const unsigned year = ct_game_year(&game),
                   plies = MIN(game.plies, finder->reader.store->facts.plies);
    if (!year || year < years.since || year > years.until)
        return CT_OK;
    CT_TRY(ct_game_start(game.tags[CT_TAG_FEN], &setup, error));
    unsigned first = UINT_MAX, last = 0;
    for (unsigned ply = 0; !(unmoved_pawns(goal) & ~unmoved_pawns(&setup.position)); ply++) {
        if (ct_position_equal(&setup.position, goal)) {
            first = MIN(first, ply);
            last = ply;
        }
        if (ply == plies)
            break;
        ct_replay(&setup.position, game.moves[ply]);
    }
    return first > last
               ? CT_OK
               : ct_totals_add_game(&finder->totals, &finder->reader, number, first, last, error);
}

static ct_status summaries_in_years(ct_finder *finder, const ct_position *position, ct_years years,
                                    ct_slot slot, ct_entries entries, MDB_val *summaries,
                                    ct_error *error) {
    const bool all = ct_is_summed(entries);
    const uint64_t count = all ? finder->reader.store->facts.games : entries.count;
    if (count > CT_MOST_SCANNED)
        return CT_FAIL(
            error, CT_DIFFERENCE,
            "since and until cannot be applied to a common position in a database of over %d games",
            CT_MOST_SCANNED);
    ct_totals_start(&finder->totals, slot);
    for (uint32_t i = 0; i < count; i++)
        CT_TRY(add_if_it_arrives(finder, all ? i : (uint32_t)entries.at[i].entry, position, years,
                                 error));
    return write_totals(finder, summaries, error);
}

ct_status ct_find(ct_finder *finder, const ct_position *position, const ct_years *years,
                  ct_summary *summary, ct_error *error) {
    const ct_board board = ct_board_of(position);
    const ct_slot slot = ct_slot_of(&board);
    ct_entries entries;
    MDB_val summaries;
    CT_TRY(ct_read_slots(&finder->reader, &slot, 1, &entries, error));
    CT_TRY(years ? summaries_in_years(finder, position, *years, slot, entries, &summaries, error)
                 : summaries_of(finder, slot, entries, &summaries, error));
    while (ct_take_summary(&summaries, summary))
        if (ct_same_board(&summary->head.board, &board))
            return CT_OK;
    *summary = (ct_summary){.head.board = board};
    return summaries.mv_size ? ct_store_fault(finder->reader.store, MDB_CORRUPTED, error) : CT_OK;
}

ct_status ct_for_each_summary(const ct_store *store, unsigned min_games, ct_summary_action *visit,
                              void *context, ct_progress progress, ct_error *error) {
    CT_CLEANUP(ct_finder_close) ct_finder finder = {.reader.store = store};
    CT_CLEANUP(ct_buffer_free) ct_buffer all = {0};
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        CT_TRY(ct_read_shard(&finder.reader, shard, &all, error));
        for (ct_entries left = {all.data, CT_ITEMS(all, ct_entry)}; left.count;) {
            const ct_slot slot = (ct_slot)shard << 32 | left.at->entry >> 32;
            const ct_entries entries = ct_take_slot(&left, (uint32_t)slot);
            MDB_val summaries = {0};
            if (entries.count >= min_games || ct_is_summed(entries))
                CT_TRY(summaries_of(&finder, slot, entries, &summaries, error));
            for (ct_summary summary; ct_take_summary(&summaries, &summary);)
                if (summary.head.score.games >= min_games)
                    CT_TRY(visit(context, &summary, error));
        }
        ct_show_progress(progress, (shard + 1.0) / CT_SHARDS);
    }
    return CT_OK;
}

static double share_of_results(const ct_score *score, double games) {
    const double finished = (double)score->results[CT_WHITE_WINS] + score->results[CT_DRAWN] +
                            score->results[CT_BLACK_WINS];
    return finished > 0 ? games / finished : 0;
}

double ct_balance(const ct_score *score) {
    return share_of_results(score,
                            (double)score->results[CT_WHITE_WINS] - score->results[CT_BLACK_WINS]);
}

double ct_draw_rate(const ct_score *score) {
    return share_of_results(score, score->results[CT_DRAWN]);
}

double ct_entropy(const ct_summary *summary) {
    double total = 0, entropy = 0;
    for (uint32_t i = 0; i < summary->head.lengths[CT_FORWARD]; i++)
        total += summary->forward[i].score.games;
    for (uint32_t i = 0; i < summary->head.lengths[CT_FORWARD]; i++) {
        const double games = summary->forward[i].score.games;
        entropy += games / total * log2(total / games);
    }
    return entropy;
}

unsigned ct_average_elo(const ct_forward_move *move) {
    return move->rated ? (unsigned)((move->elo_sum + move->rated / 2) / move->rated) : 0;
}
