#include "sets/fixtures.h"

#include "chess/random_position.h"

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

void assert_same_bytes(const char *name, const char *other) {
    size_t size, other_size;
    const char *bytes = file_content(scratch_path(name), &size);
    const char *other_bytes = file_content(scratch_path(other), &other_size);
    cr_assert(size == other_size && !memcmp(bytes, other_bytes, size), "%s differs from %s", name,
              other);
}
