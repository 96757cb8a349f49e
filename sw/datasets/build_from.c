/* A set of the positions in files, or of what moves reach from them. */
#include "base/output.h"
#include "datasets/reading.h"
#include "sets/meter.h"
#include "sources/files/list.h"

#include <sys/param.h>
#include <sys/stat.h>

/* Reading's share of the progress bar, without and with plies to play after it. */
#define READING_SHARE 0.7
#define READING_SHARE_OF_ROOTS 0.05

#define LONG_WINDOW ((uint64_t)128 << 20) /* of `zstd --long` */

static bool is_set(const char *path) {
    char mark[CT_BINARY_MARK_SIZE];
    struct stat facts;
    FILE *file = !stat(path, &facts) && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    const size_t size = fread(mark, 1, sizeof mark, file);
    fclose(file);
    return ct_stored_format(mark, size) == CT_FORMAT_SET;
}

static ct_status add_member(void *builder, const ct_position *position, uint64_t paths,
                            ct_error *error) {
    return ct_set_builder_add(builder, position, paths, error);
}

static ct_status add_set(const char *path, bool symmetry, ct_set_builder *builder,
                         ct_error *error) {
    ct_set *set;
    CT_TRY(ct_set_open(path, &set, error));
    const ct_status status =
        ct_set_describe(set).symmetry && !symmetry
            ? CT_FAIL(error, CT_BAD_INPUT,
                      "%s was built with symmetry, so a set of its positions needs it too", path)
            : ct_set_visit(set, add_member, builder, error);
    ct_set_close(set);
    return status;
}

static ct_status add_part(void *builder, const char *bytes, size_t size, ct_error *error) {
    for (ct_part_cursor cursor = {.next = bytes, .end = bytes + size}; ct_part_next(&cursor);)
        CT_TRY(ct_set_builder_add(builder, &cursor.at.position, cursor.at.paths, error));
    return CT_OK;
}

/* Fills `others` with the paths that are no sets, and a NULL. */
static ct_status list_others(const char *const *paths, ct_buffer *others, ct_error *error) {
    if (!paths || !*paths)
        return CT_FAIL(error, CT_BAD_INPUT, "there are no files to read");
    for (; *paths; paths++)
        if (!is_set(*paths))
            ct_buffer_add(others, paths, sizeof *paths);
    ct_buffer_add(others, paths, sizeof *paths);
    return ct_buffer_check(others, error);
}

/* What the builder leaves for a zstd file's window, whose size shows only as it is read. */
static uint64_t room_for_window(const ct_file_list *files, uint64_t memory) {
    for (char *const *path = files->paths.data; *path; path++)
        if (strcasestr(*path, ".zst") || !strcmp(*path, "-"))
            return MIN(memory / 2, LONG_WINDOW);
    return 0;
}

ct_status ct_set_build_from(const ct_set_sources *sources, const ct_set_search *search,
                            const ct_set_options *options, ct_set_source_counts *counts,
                            ct_set_info *info, ct_error *error) {
    *counts = (ct_set_source_counts){0};
    CT_CLEANUP(ct_buffer_free) ct_buffer others = {0};
    CT_CLEANUP(ct_file_list_free) ct_file_list files = {0};
    CT_TRY(list_others(sources->paths, &others, error));
    CT_TRY(ct_file_list_fill(&files, others.data, error));
    /* A set in a folder is listed, but is not read. */
    if (options->path && !is_set(options->path))
        CT_TRY(ct_output_spare_inputs(options->path, files.paths.data, error));
    ct_set_sources texts = *sources;
    texts.paths = others.data;
    ct_thread_plan plan;
    CT_TRY(ct_plan_reading(options, 0, &plan, error));

    const double share = search->depth ? READING_SHARE_OF_ROOTS : READING_SHARE;
    ct_stage reading = {options->progress, 0, share}, sorting = {options->progress, share, 1};
    ct_set_options building = *options;
    building.memory = plan.left - room_for_window(&files, plan.left);
    building.progress = ct_stage_progress(&sorting);
    CT_CLEANUP(ct_release_builder) ct_set_builder *builder = NULL;
    CT_TRY(ct_set_builder_open(search->symmetry, &building, &builder, error));
    if (*texts.paths)
        CT_TRY(ct_read_sources(&texts, &plan, ct_stage_progress(&reading),
                               &(ct_part_sink){.deliver = add_part, .context = builder}, counts,
                               error));
    else if (sources->plies.given || sources->min_elo)
        return CT_NO_GAMES_TO_CHOOSE(error);
    for (const char *const *path = sources->paths; *path; path++)
        if (is_set(*path))
            CT_TRY(add_set(*path, search->symmetry, builder, error));
    return ct_set_builder_expand(builder, search, info, error);
}
