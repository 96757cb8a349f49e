#include "games/graph/draft.h"

#include <fcntl.h>

enum { BOUNDS_SIZE = (CT_GAMES_IN_BLOCK + 1) * sizeof(uint32_t) };

ct_status ct_draft_open(ct_draft *draft, const char *folder, unsigned plies, ct_error *error) {
    *draft = (ct_draft){.store.facts = {CT_GRAPH_MAGIC, CT_GRAPH_VERSION, plies, 0, 0}};
    CT_TRY(ct_store_name(&draft->store, folder, error));
    CT_TRY(ct_output_open(&draft->output, draft->store.path, error));
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(draft->output.file));
    const char *path = draft->output.draft_path[0] ? draft->output.draft_path : handle;
    return ct_store_fault(&draft->store, ct_store_attach(&draft->store, path, true), error);
}

static ct_status commit(ct_draft *draft, ct_error *error) {
    if (!draft->transaction)
        return CT_OK;
    const int code = mdb_txn_commit(draft->transaction);
    draft->transaction = NULL;
    draft->uncommitted = 0;
    /* The disk can work meanwhile, and the last fsync() has little left to wait for. */
    sync_file_range(fileno(draft->output.file), 0, 0, SYNC_FILE_RANGE_WRITE);
    return ct_store_fault(&draft->store, code, error);
}

/* The map grows with the file, so a limit on address space is no obstacle. */
static int begin(ct_draft *draft, size_t first_size) {
    MDB_env *env = draft->store.env;
    MDB_envinfo info;
    MDB_stat pages;
    mdb_env_info(env, &info);
    mdb_env_stat(env, &pages);
    const size_t needed =
        (info.me_last_pgno + 1) * pages.ms_psize + 8 * CT_DRAFT_BATCH + first_size;
    const size_t roomy = (needed + needed / 4) / pages.ms_psize * pages.ms_psize;
    const int code = needed > info.me_mapsize ? mdb_env_set_mapsize(env, roomy) : 0;
    return code ? code : mdb_txn_begin(env, NULL, 0, &draft->transaction);
}

ct_status ct_draft_put(ct_draft *draft, ct_table table, const void *key, size_t key_size,
                       const void *value, size_t size, ct_error *error) {
    if (draft->uncommitted + size > CT_DRAFT_BATCH)
        CT_TRY(commit(draft, error));
    if (!draft->transaction)
        CT_TRY(ct_store_fault(&draft->store, begin(draft, size), error));
    draft->uncommitted += size;
    const int code =
        mdb_put(draft->transaction, draft->store.tables[table], &(MDB_val){key_size, (void *)key},
                &(MDB_val){size, (void *)value}, MDB_APPEND);
    return ct_store_fault(&draft->store, code, error);
}

static ct_status put_block(ct_draft *draft, ct_error *error) {
    const size_t size = draft->block.size;
    const uint32_t key =
        __builtin_bswap32((uint32_t)(draft->store.facts.games - 1) / CT_GAMES_IN_BLOCK);
    draft->block.size = 0;
    return size ? ct_draft_put(draft, CT_GAMES, &key, sizeof key, draft->block.data, size, error)
                : CT_OK;
}

ct_status ct_draft_add_game(ct_draft *draft, const void *record, size_t size, ct_error *error) {
    ct_buffer *block = &draft->block;
    if (draft->store.facts.games == CT_SUMMED)
        return CT_FAIL(error, CT_BAD_INPUT, "a database holds at most %u games", CT_SUMMED);
    if (!block->size && ct_buffer_extend(block, BOUNDS_SIZE))
        memset(block->data, 0, BOUNDS_SIZE);
    ct_buffer_add(block, record, size);
    CT_TRY(ct_buffer_check(block, error));
    const size_t place = draft->store.facts.games++ % CT_GAMES_IN_BLOCK;
    uint32_t *bounds = block->data;
    bounds[place] = (uint32_t)(block->size - size);
    bounds[place + 1] = (uint32_t)block->size;
    return place + 1 == CT_GAMES_IN_BLOCK ? put_block(draft, error) : CT_OK;
}

ct_status ct_draft_flush(ct_draft *draft, ct_error *error) {
    CT_TRY(put_block(draft, error));
    return commit(draft, error);
}

ct_status ct_draft_publish(ct_draft *draft, ct_error *error) {
    const ct_graph_facts *facts = &draft->store.facts;
    CT_TRY(ct_draft_put(draft, CT_ABOUT, CT_GRAPH_MAGIC, sizeof CT_GRAPH_MAGIC, facts,
                        sizeof *facts, error));
    CT_TRY(ct_draft_flush(draft, error));
    ct_store_close(&draft->store);
    return ct_output_commit(&draft->output, error);
}

void ct_draft_close(ct_draft *draft) {
    mdb_txn_abort(draft->transaction);
    ct_store_close(&draft->store);
    ct_output_discard(&draft->output);
    ct_buffer_free(&draft->block);
}
