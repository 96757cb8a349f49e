#include "sources/files/list.h"

#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool has_game_ending(const char *name) {
    static const char *const endings[] = {".pgn", ".games", ".zip", ".gz",  ".bz2", ".zst",
                                          ".xz",  ".7z",    ".tar", ".tgz", NULL};
    const char *dot = strrchr(name, '.');
    for (const char *const *ending = endings; dot && *ending; ending++)
        if (!strcasecmp(dot, *ending))
            return true;
    return false;
}

static bool is_hidden_or_unfinished(const char *name) {
    const char *dot = strrchr(name, '.');
    return *name == '.' || (dot && !strcmp(dot, ".part"));
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_file(ct_file_list *list, const char *path, bool may_be_foreign) {
    char **place = ct_buffer_extend(&list->paths, sizeof *place);
    if (place && !(*place = strdup(path)))
        list->paths.failed = true;
    ct_buffer_byte(&list->may_be_foreign, may_be_foreign);
}

static ct_status add_tree(ct_file_list *list, const char *path, ct_error *error) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return ct_fail_errno(error, "open", path);
    const size_t before = list->paths.size;
    ct_status status = CT_OK;
    for (FTSENT *entry; status == CT_OK && (entry = fts_read(walk));) {
        const int kind = entry->fts_info;
        const bool may_be_foreign = entry->fts_level && !has_game_ending(entry->fts_name);
        if (entry->fts_level && is_hidden_or_unfinished(entry->fts_name)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (kind == FTS_NS || kind == FTS_DNR || kind == FTS_ERR) {
            errno = entry->fts_errno;
            status = ct_fail_errno(error, "open", entry->fts_path);
        } else if (kind == FTS_F || (kind == FTS_SLNONE && !may_be_foreign) ||
                   (kind == FTS_DEFAULT && !entry->fts_level)) {
            add_file(list, entry->fts_path, may_be_foreign);
            list->total_size += (uint64_t)entry->fts_statp->st_size;
        }
    }
    fts_close(walk);
    if (status == CT_OK && list->paths.size == before)
        return CT_FAIL(error, CT_BAD_INPUT, "the folder %s holds no game files", path);
    return status;
}

ct_status ct_file_list_fill(ct_file_list *list, const char *const *paths, ct_error *error) {
    for (; *paths; paths++)
        if (strcmp(*paths, "-") != 0)
            CT_TRY(add_tree(list, *paths, error));
        else
            add_file(list, *paths, false);
    ct_buffer_add(&list->paths, &(char *){NULL}, sizeof(char *));
    return list->paths.failed || list->may_be_foreign.failed ? CT_OUT_OF_MEMORY(error) : CT_OK;
}

void ct_file_list_free(ct_file_list *list) {
    for (size_t i = 0; i < CT_ITEMS(list->paths, char *); i++)
        free(((char **)list->paths.data)[i]);
    ct_buffer_free(&list->paths);
    ct_buffer_free(&list->may_be_foreign);
}
