/* The files in released/ were written by the first release, from the searches below. */
#include "sets/fixtures.h"

static const struct {
    const char *name, *fen;
    unsigned depth;
    bool cumulative, symmetry;
} released[] = {
    {"plain.set", "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6", 1, true, false},
    {"classes.set", "8/3n4/2k5/8/8/5K2/1R6/8 b - -", 1, false, true},
    {"ending.set", "8/8/8/3k4/8/8/1P4R1/4K1n1 w - -", 4, true, false},
};
enum { PLAIN, CLASSES, ENDING };

/* Copies it to the scratch folder, and writes the same search's result as new.set. */
static ct_set *open_released(unsigned which) {
    const char *name = released[which].name;
    cr_assert_eq(run_shell("cp %s/%s .", source_path("tests/sets/released"), name).status, 0);
    ct_set_search search = search_of(released[which].fen, released[which].depth);
    search.cumulative = released[which].cumulative;
    search.symmetry = released[which].symmetry;
    build_set("new.set", search, (ct_set_options){0});
    return open_sound_set(name);
}

static ct_status find_in_other(void *other, const ct_position *position, uint64_t paths,
                               ct_error *error) {
    uint64_t found;
    CT_TRY(ct_set_find_many(other, position, 1, &found, error));
    return found == paths ? CT_OK : CT_DIFFERENCE;
}

Test(sets, a_released_file_holds_what_a_search_finds) {
    const ct_position absent = position_of(KIWIPETE);
    for (unsigned i = 0; i < COUNT_OF(released); i++) {
        ct_set *old = open_released(i), *new = open_sound_set("new.set");
        const ct_set_info old_info = ct_set_describe(old), new_info = ct_set_describe(new);
        cr_assert(old_info.version == 1 && new_info.version == 2);
        cr_assert(old_info.positions == new_info.positions && old_info.paths == new_info.paths);
        ASSERT_OK(ct_set_visit(old, find_in_other, new, &error));
        ASSERT_OK(ct_set_visit(new, find_in_other, old, &error));
        cr_assert_eq(paths_to(old, &absent), 0);
        ct_set_close(old);
        ct_set_close(new);
    }
}

Test(sets, released_files_combine_with_new_ones) {
    for (unsigned i = 0; i < COUNT_OF(released); i++) {
        ct_set *old = open_released(i), *new = open_sound_set("new.set");
        const ct_set_options options = {
            .path = scratch_path("got.set"), .threads = 3, .memory = MEGABYTES(2 << i)};
        ct_set_info info;
        ASSERT_OK(ct_set_combine_many(CT_SET_INTERSECT, (const ct_set *[]){old, new, old}, 3,
                                      &options, &info, &error));
        assert_same_bytes("got.set", "new.set");
        ASSERT_OK(ct_set_combine(CT_SET_UNION, new, old, &options, &info, &error));
        cr_assert_eq(info.positions, ct_set_describe(old).positions);
        cr_assert_eq(info.paths, 2 * ct_set_describe(old).paths);
        ASSERT_OK(ct_set_combine(CT_SET_DIFF, new, old, &options, &info, &error));
        cr_assert_eq(info.positions, 0);
        ct_set_close(old);
        ct_set_close(new);
    }
}

static ct_status choose_each_97th(void *context, const ct_set_member *member, bool *keep,
                                  ct_error *error) {
    (void)context, (void)error;
    *keep = member->index % 97 == 0;
    return CT_OK;
}

Test(sets, a_released_file_has_the_same_indices_for_readers_and_choosers) {
    ct_set *old = open_released(ENDING);
    const ct_set_options options = {.path = scratch_path("chosen.set"), .threads = 2};
    ct_set_info info;
    ASSERT_OK(ct_set_select(old, choose_each_97th, NULL, &options, &info, &error));
    cr_assert_eq(info.positions, 96);

    ct_set_builder *builder = open_builder("sought.set", false, 0);
    ct_set_reader *reader;
    ASSERT_OK(ct_set_reader_open(old, &reader, &error));
    for (uint64_t step = 101; step--;) {
        ct_position position;
        uint64_t paths;
        ASSERT_OK(ct_set_reader_seek(reader, step * 97, &error));
        ASSERT_OK(ct_set_reader_next(reader, &position, &paths, &error));
        if (paths)
            ASSERT_OK(ct_set_builder_add(builder, &position, paths, &error));
    }
    finish_builder(builder);
    assert_same_bytes("sought.set", "chosen.set");
    ct_set_reader_close(reader);
    ct_set_close(old);
}

Test(sets, any_changed_byte_of_a_released_file_is_found) {
    ct_set_close(open_released(PLAIN));
    assert_changed_bytes_are_seen("plain.set", 1);
    ct_set_close(open_released(ENDING));
    assert_changed_bytes_are_seen("ending.set", 1021);
}

Test(sets, every_command_takes_a_released_file) {
    static const char *const commands[] = {
        "set dump $S --paths | sort",
        "set has $S --fen '8/8/8/3k4/8/8/1P4R1/4K1n1 w' --moves 'Rg3 Kd4'",
        "set dump new.set | chiptest set has $S --from -",
        "set build --from $S --out made.set >&2 && cksum made.set",
        "set union $S new.set $S --out made.set >&2 && cksum made.set",
        "set filter $S --check --out made.set >&2 && cksum made.set",
        "set sample $S --count 9307 --out made.set >&2 && cksum made.set",
    };
    ct_set_close(open_released(ENDING));
    for (unsigned i = 0; i < COUNT_OF(commands); i++) {
        const run_result old = run_shell("S=ending.set; chiptest %s", commands[i]);
        cr_assert(old.status == 0 && *old.out, "%s: %s", commands[i], old.err);
        cr_assert(!strcmp(old.out, run_shell("S=new.set; chiptest %s", commands[i]).out), "%s",
                  commands[i]);
    }
    cr_assert_eq(integer_field(run_json("chiptest set info ending.set --json"), "version"), 1);
    cr_assert_eq(integer_field(run_json("chiptest set check ending.set --json"), "positions"),
                 9307);
}
