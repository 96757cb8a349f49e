/* An engine's life between searches. */
#include "base/error.h"
#include "base/processor.h"
#include "engine/pages.h"
#include "engine/state.h"

#include <string.h>

static const ct_tree *fastest_tree(void) {
    return ct_has_avx2() ? &ct_avx2_tree : &ct_portable_tree;
}

static void spread_weights(ct_engine *engine, const ct_weights *weights) {
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= CT_KING; kind++)
            for (int square = 0; square < 64; square++)
                engine->placement_weights[ct_placement(colour, kind, square)] =
                    ct_pair_of(weights->at[ct_table_address(colour, kind, square)]) *
                    (colour == CT_WHITE ? 1 : -1);
    for (int term = 0; term < CT_TERMS; term++)
        engine->term_weights[term] = ct_pair_of(weights->at[CT_TERM_ADDRESS + term]);
}

/* 16 times the logarithm to base 2, on straight lines between the powers of two. Whole numbers
 * keep the search the same under every C library. */
static int logarithm(int number) {
    const int power = ct_last_square((uint64_t)number);
    return 16 * power + (16 * number >> power) - 16;
}

ct_status ct_engine_set_hash(ct_engine *engine, unsigned megabytes, ct_error *error) {
    ct_table table;
    CT_TRY(ct_table_open(&table, megabytes, error));
    ct_table_close(&engine->table);
    engine->table = table;
    /* Touch the pages once the old ones are gone, and before a clock runs. */
    ct_table_clear(&engine->table);
    return CT_OK;
}

ct_status ct_engine_open(unsigned hash_megabytes, ct_engine **opened, ct_error *error) {
    *opened = NULL;
    ct_engine *engine = ct_map_pages(sizeof *engine);
    if (!engine)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = ct_engine_set_hash(engine, hash_megabytes, error);
    if (status != CT_OK) {
        ct_engine_close(engine);
        return status;
    }
    engine->tree = fastest_tree();
    spread_weights(engine, ct_default_weights());
    for (int depth = 1; depth < CT_REDUCTION_LIMIT; depth++)
        for (int tried = 1; tried < CT_REDUCTION_LIMIT; tried++)
            engine->reductions[depth][tried] =
                (uint8_t)(logarithm(depth) * logarithm(tried) / 1400);
    *opened = engine;
    return CT_OK;
}

void ct_engine_close(ct_engine *engine) {
    if (!engine)
        return;
    ct_table_close(&engine->table);
    ct_unmap_pages(engine, sizeof *engine);
}

ct_status ct_engine_use(ct_engine *engine, ct_backend *backend, ct_error *error) {
    if (backend)
        CT_TRY(ct_backend_set_weights(backend, ct_default_weights(), error));
    engine->backend = backend;
    engine->tree = backend ? &ct_backend_tree : fastest_tree();
    return CT_OK;
}

void ct_engine_clear(ct_engine *engine) {
    if (!engine->used)
        return;
    ct_table_clear(&engine->table);
    memset(&engine->experience, 0, sizeof engine->experience);
    engine->used = false;
}
