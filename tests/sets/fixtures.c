#include "sets/fixtures.h"

#include "chess/random_position.h"

#include <fcntl.h>
#include <unistd.h>

ct_set_search search_of(const char *fen, unsigned depth) {
    return (ct_set_search){.root = position_of(fen), .depth = depth};
}

ct_set_info build_set(const char *name, ct_set_search search, ct_set_options options) {
    ct_set_info info;
    options.path = name ? scratch_path(name) : NULL;
    ASSERT_OK(ct_set_build(&search, &options, &info, &error));
    return info;
}

ct_set_builder *open_builder(const char *name, bool symmetry, uint64_t memory) {
    const ct_set_options options = {.path = name ? scratch_path(name) : NULL, .memory = memory};
    ct_set_builder *builder;
    ASSERT_OK(ct_set_builder_open(symmetry, &options, &builder, &error));
    return builder;
}

ct_set_info finish_builder(ct_set_builder *builder) {
    ct_set_info info;
    ASSERT_OK(ct_set_builder_finish(builder, &info, &error));
    ct_set_builder_close(builder);
    return info;
}

ct_set_info build_random_set(const char *name, uint64_t seed, unsigned count) {
    ct_set_builder *builder = open_builder(name, false, 0);
    ct_random random = {seed};
    for (unsigned i = 0; i < count; i++) {
        ct_position position;
        ct_random_scattered_position(&random, &position);
        ASSERT_OK(ct_set_builder_add(builder, &position, 1, &error));
    }
    return finish_builder(builder);
}

ct_status add_to_builder(void *builder, const ct_position *position, uint64_t paths,
                         ct_error *error) {
    return ct_set_builder_add(builder, position, paths, error);
}

ct_set *open_sound_set(const char *name) {
    ct_set *set;
    ASSERT_OK(ct_set_open(scratch_path(name), &set, &error));
    ASSERT_OK(ct_set_check(set, (ct_progress){0}, &error));
    return set;
}

uint64_t paths_to(const ct_set *set, const ct_position *position) {
    uint64_t paths;
    ASSERT_OK(ct_set_find(set, position, &paths, &error));
    return paths;
}

enum { PROBES = 48 };

typedef struct {
    ct_position positions[PROBES];
    uint64_t paths[PROBES];
} probes;

static probes spread_probes(const ct_set *set) {
    probes held;
    ct_set_reader *reader;
    ASSERT_OK(ct_set_reader_open(set, &reader, &error));
    for (unsigned i = 0; i < PROBES; i++) {
        ASSERT_OK(ct_set_reader_seek(reader, ct_set_describe(set).positions * i / PROBES, &error));
        ASSERT_OK(ct_set_reader_next(reader, &held.positions[i], &held.paths[i], &error));
    }
    ct_set_reader_close(reader);
    return held;
}

/* Returns how many look-ups failed. */
static unsigned assert_damage_is_seen(const char *path, const probes *held, size_t offset) {
    ct_set *set;
    const ct_status opened = ct_set_open(path, &set, NULL);
    if (opened == CT_BAD_INPUT)
        return 0;
    if (opened != CT_OK || ct_set_check(set, (ct_progress){0}, NULL) != CT_BAD_INPUT)
        cr_assert_fail("the check missed byte %zu", offset);
    unsigned refused = 0;
    for (unsigned i = 0; i < PROBES; i++) {
        uint64_t paths;
        const ct_status status = ct_set_find(set, &held->positions[i], &paths, NULL);
        if (status != CT_BAD_INPUT && (status != CT_OK || paths != held->paths[i]))
            cr_assert_fail("a wrong answer after byte %zu was changed", offset);
        refused += status == CT_BAD_INPUT;
    }
    ct_set_close(set);
    return refused;
}

void assert_changed_bytes_are_seen(const char *name, size_t stride) {
    ct_set *set = open_sound_set(name);
    const probes held = spread_probes(set);
    ct_set_close(set);
    size_t size;
    const char *path = scratch_path(name), *sound = file_content(path, &size);
    const int file = open(path, O_WRONLY);
    unsigned refused = 0;
    for (size_t offset = 0; offset < size; offset += stride) {
        const char changed = (char)(sound[offset] ^ 1 << offset % 7);
        bool written = pwrite(file, &changed, 1, (off_t)offset) == 1;
        refused += assert_damage_is_seen(path, &held, offset);
        written = written && pwrite(file, &sound[offset], 1, (off_t)offset) == 1;
        if (!written)
            cr_assert_fail("cannot write %s", path);
    }
    close(file);
    cr_assert_gt(refused, 0);
}

void assert_same_bytes(const char *name, const char *other) {
    size_t size, other_size;
    const char *bytes = file_content(scratch_path(name), &size);
    const char *other_bytes = file_content(scratch_path(other), &other_size);
    cr_assert(size == other_size && !memcmp(bytes, other_bytes, size), "%s differs from %s", name,
              other);
}
