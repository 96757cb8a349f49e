/* Readers, look-ups in bulk, and sets of chosen positions. */
#include "sets/fixtures.h"

enum { PLY_3 = 5362 };

static ct_set *open_ply_3(void) {
    build_set("three.set", search_of(CT_START_FEN, 3), (ct_set_options){0});
    return open_sound_set("three.set");
}

Test(sets, a_reader_seeks_to_any_index) {
    static ct_position positions[PLY_3];
    static uint64_t paths[PLY_3], found[PLY_3];
    ct_set *set = open_ply_3();
    ct_set_reader *reader;
    ASSERT_OK(ct_set_reader_open(set, &reader, &error));
    for (unsigned i = 0; i < PLY_3; i++)
        ASSERT_OK(ct_set_reader_next(reader, &positions[i], &paths[i], &error));
    ASSERT_OK(ct_set_find_many(set, positions, PLY_3, found, &error));
    cr_assert_arr_eq(found, paths, sizeof paths);
    for (unsigned step = 0; step < PLY_3; step++) {
        const unsigned index = step * 37 % (PLY_3 + 9);
        ct_position position;
        uint64_t its_paths;
        ASSERT_OK(ct_set_reader_seek(reader, index, &error));
        ASSERT_OK(ct_set_reader_next(reader, &position, &its_paths, &error));
        if (index < PLY_3 ? !its_paths || !ct_position_equal(&position, &positions[index])
                          : its_paths != 0)
            cr_assert_fail("index %u", index);
    }
    ct_set_reader_close(reader);
    ct_set_close(set);
}

static ct_status choose_by_index(void *remainder, const ct_set_member *member, bool *keep,
                                 ct_error *error) {
    (void)error;
    *keep = member->index % 3 == *(unsigned *)remainder;
    return CT_OK;
}

Test(sets, the_union_of_chosen_parts_is_the_whole) {
    ct_set *whole = open_ply_3(), *parts[3];
    ct_set_info info;
    for (unsigned part = 0; part < 3; part++) {
        const ct_set_options options = {.path = scratch_path("part.set"), .threads = part + 1};
        ASSERT_OK(ct_set_select(whole, choose_by_index, &part, &options, &info, &error));
        cr_assert_eq(info.positions, (PLY_3 + 2 - part) / 3);
        parts[part] = open_sound_set("part.set");
    }
    const ct_set_options options = {.path = scratch_path("union.set")};
    ASSERT_OK(
        ct_set_combine_many(CT_SET_UNION, (const ct_set **)parts, 3, &options, &info, &error));
    assert_same_bytes("union.set", "three.set");
    for (unsigned part = 0; part < 3; part++)
        ct_set_close(parts[part]);
    ct_set_close(whole);
}

static ct_status fail_late(void *context, const ct_set_member *member, bool *keep,
                           ct_error *error) {
    (void)context;
    *keep = true;
    return member->index == PLY_3 / 2 ? CT_FAIL(error, CT_FAILED, "the chooser's cause") : CT_OK;
}

Test(sets, a_choosers_failure_stops_every_thread_and_leaves_no_file) {
    ct_set *whole = open_ply_3();
    const ct_set_options options = {.path = scratch_path("part.set"), .threads = 4};
    ct_set_info info;
    ASSERT_FAILS(ct_set_select(whole, fail_late, NULL, &options, &info, &error), CT_FAILED,
                 "the chooser's cause");
    cr_assert_neq(run_shell("test -e part.set").status, 0);
    ct_set_close(whole);
}

Test(sets, many_roots_expand_as_the_search_that_found_them_would) {
    ct_set *roots = open_ply_3();
    ct_set_builder *builder = open_builder("expanded.set", false, 0);
    ct_set_info info;
    ASSERT_OK(ct_set_visit(roots, add_to_builder, builder, &error));
    ASSERT_OK(ct_set_builder_expand(builder, &(ct_set_search){.depth = 1}, &info, &error));
    ct_set_builder_close(builder);
    ct_set_close(roots);
    build_set("four.set", search_of(CT_START_FEN, 4), (ct_set_options){0});
    assert_same_bytes("expanded.set", "four.set");
}
