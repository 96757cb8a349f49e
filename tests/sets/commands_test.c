/* The `set` commands, as a user runs them. */
#include "sets/fixtures.h"

#define BUILD "chiptest set build --json "

static json_int_t positions_from(const char *command) {
    return integer_field(run_json("%s", command), "positions");
}

Test(set_commands, build_info_check_and_has_agree) {
    json_t *built = run_json(BUILD "--depth 3 --out three.set");
    json_t *info = run_json("chiptest set info three.set --json");
    size_t size;
    file_content(scratch_path("three.set"), &size);
    cr_assert_eq(integer_field(built, "positions"), 5362);
    cr_assert_eq(integer_field(built, "bytes"), (json_int_t)size);
    cr_assert_eq(integer_field(info, "bytes"), (json_int_t)size);
    cr_assert_eq(positions_from("chiptest set check three.set --json"), 5362);
    assert_contains(run_shell("chiptest set info three.set").out, "k + log2(km) is 42.7");

    json_t *found = run_json("chiptest set has three.set --moves 'e3 e6 e4' --json");
    cr_assert_eq(integer_field(found, "paths"), 1);
    found = run_json("chiptest set has three.set --moves 'Nf3 e5 e4' --json");
    cr_assert_eq(integer_field(found, "paths"), 2);
    const run_result absent = run_shell("chiptest set has three.set --moves e4 --json");
    cr_assert_eq(absent.status, 1);
    assert_contains(absent.out, "\"found\": false, \"paths\": 0");
}

Test(set_commands, a_dump_with_paths_builds_the_same_set_again) {
    const json_int_t count = positions_from(
        BUILD "--fen '1r4kr/8/8/8/3p4/8/4P3/RK2R3 w EAhb -' --depth 3 --out searched.set");
    run_json("chiptest set dump searched.set --paths | " BUILD "--from - --out read.set");
    assert_same_bytes("read.set", "searched.set");
    json_t *dump = run_json("chiptest set dump read.set --json");
    cr_assert_eq(json_array_size(json_object_get(dump, "fens")), (size_t)count);
}

Test(set_commands, from_counts_the_lines_that_hold_a_position) {
    scratch_file("list.epd",
                 "\xef\xbb\xbf# openings\r\n" CT_START_FEN "\r\n\r\n"
                 "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\tw KQkq - id \"a; b\";\r\n"
                 "4k3/8/8/8/8/8/8/B3K2N w KQ - 37 60");
    const run_result built = run_shell(BUILD "--from list.epd --out list.set");
    assert_contains(built.out, "\"positions\": 2");
    assert_contains(built.err, "list.epd:5: ");
    cr_assert_eq(integer_field(run_json("chiptest set has list.set --json"), "paths"), 2);
}

Test(set_commands, an_operation_may_replace_its_own_input) {
    run_json(BUILD "--depth 2 --out a.set");
    run_json(BUILD "--depth 1 --cumulative --out b.set");
    run_json(BUILD "--depth 2 --cumulative --out all.set");
    cr_assert_eq(positions_from("chiptest set union a.set b.set --out a.set --json"), 421);
    assert_same_bytes("a.set", "all.set");
    cr_assert_eq(positions_from("chiptest set diff a.set b.set --out b.set --json"), 400);
}

Test(set_commands, an_operation_takes_any_number_of_sets) {
    for (int depth = 0; depth <= 3; depth++) {
        run_json(BUILD "--depth %d --out ply%d.set", depth, depth);
        run_json(BUILD "--depth %d --cumulative --out to%d.set", depth, depth);
    }
    run_json("chiptest set union ply?.set --out all.set --json");
    assert_same_bytes("all.set", "to3.set");
    cr_assert_eq(positions_from("chiptest set intersect to3.set to1.set to2.set --json"), 21);
    cr_assert_eq(positions_from("chiptest set diff to3.set ply3.set to1.set --json"), 400);
    cr_assert_eq(
        positions_from("ulimit -Sn 32; chiptest set union $(yes to1.set | head -n 50) --json"), 21);
}

Test(set_commands, an_unrelated_file_is_replaced_only_by_force_and_folders_are_made) {
    static const char *const commands[] = {"build --depth 1", "build --from start.fen",
                                           "union a.set a.set", "intersect a.set a.set",
                                           "diff a.set a.set"};
    scratch_file("start.fen", CT_START_FEN);
    run_json(BUILD "--depth 1 --out a.set");
    for (unsigned i = 0; i < COUNT_OF(commands); i++) {
        const char *path = scratch_file("games", "1. e4 *");
        assert_refused(run_shell("chiptest set %s --out games", commands[i]), 2, "--force");
        cr_assert_str_eq(file_content(path, NULL), "1. e4 *");
        run_json("chiptest set %s --json --out games --force", commands[i]);
        run_json("chiptest set %s --json --out %u/new/b.set", commands[i], i);
        assert_same_bytes("games", formatted("%u/new/b.set", i));
    }
}

Test(set_commands, bad_input_is_refused_with_its_cause) {
    run_json(BUILD "--depth 2 --out plain.set");
    run_json(BUILD "--depth 2 --symmetry --out classes.set");
    scratch_file("list", CT_START_FEN " paths -2;\n");
    scratch_file("bad.epd", CT_START_FEN "\n8/8/8/8/8/8/8/8 w - -\n");
    cr_assert_eq(run_shell("head -c 5000 plain.set >cut.set; mkfifo pipe").status, 0);
    static const char *const cases[][2] = {
        {"build", "needs --depth"},
        {"build --depth 256", "from 0 to 255"},
        {"build --depth 1 --memory 0", "--memory takes"},
        {"build --depth 1 --backend modle", "modle"},
        {"build --depth 1 --out new.pgn", "the ending .pgn names another format"},
        {"build --from list --out new.set", "list:1: paths takes a whole number from 1, not '-2'"},
        {"build --from - --out list --force <list", "would replace the input"},
        {"build --from bad.epd --moves e4", "--moves does not go with --from"},
        {"build --from bad.epd --out new.set", "bad.epd:2: "},
        {"build --from bad.epd --out ./bad.epd", "would replace the input bad.epd"},
        {"build --from /dev/null --out new.set", "holds no positions"},
        {"union plain.set classes.set --out new.set", "classes.set was built with symmetry"},
        {"diff plain.set cut.set --out new.set", "cut.set: the set is truncated"},
        {"has cut.set", "truncated"},
        {"dump bad.epd", "not a position set"},
        {"info pipe", "regular file"},
        {"check absent.set", "cannot read absent.set"},
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("chiptest set %s", cases[i][0]), 2, cases[i][1]);
    cr_assert_neq(run_shell("test -e new.set").status, 0);
}

Test(set_commands, damage_stops_an_operation_on_any_number_of_threads) {
    run_json(BUILD "--depth 3 --out a.set");
    run_shell("printf damaged | dd of=a.set bs=1 seek=20000 conv=notrunc");
    assert_refused(run_shell("chiptest set union a.set a.set --threads 4 --out new.set"), 2,
                   "a.set: the set is damaged in shard");
    assert_refused(run_shell("chiptest set dump a.set --json"), 2, "damaged");
}

#define OLD_SET BUILD "--depth 0 --out old.set; mkdir out; cp old.set out"

static void assert_only_the_old_set_is_left(void) {
    cr_assert_str_eq(run_shell("ls -A out; cmp out/old.set old.set 2>&1").out, "old.set\n");
}

Test(set_commands, a_job_that_cannot_fit_says_what_it_needs_and_leaves_nothing) {
    run_shell(OLD_SET);
    assert_refused(run_shell("TMPDIR=out " BUILD "--depth 2 --memory 1"), 3, "MB of memory");
    assert_refused(run_shell("ulimit -f 400; " BUILD "--depth 4 --threads 3 --out out/old.set"), 3,
                   "cannot write out/old.set");
    assert_only_the_old_set_is_left();
}

Test(set_commands, a_killed_build_leaves_nothing) {
    run_shell(OLD_SET "; mkfifo lines");
    /* The pipe holds less than is written to it, so the build is under way before the kill. */
    const run_result killed = run_shell(BUILD "--from lines --out out/old.set & exec 3>lines; "
                                              "yes '" CT_START_FEN "' | head -n 40000 >&3; "
                                              "kill -9 $!; wait $!");
    cr_assert_eq(killed.status, 128 + 9);
    assert_only_the_old_set_is_left();
}

/* Runs a job on a disk of 1 MB that holds the old set, and keeps in `out` what is left there. */
static run_result run_on_a_small_disk(const char *job) {
    return run_shell("unshare -rm sh -c 'mount -t tmpfs -o size=1m none small && "
                     "cp old.set small && { %s; ended=$?; cp -a small/. out; exit $ended; }'",
                     job);
}

Test(set_commands, a_small_disk_stops_a_job_and_keeps_the_old_set) {
    run_shell(OLD_SET "; mkdir small");
    if (run_on_a_small_disk("true").status)
        cr_skip_test("this user cannot mount a tmpfs");
    run_json(BUILD "--depth 5 --out five.set");
    static const char *const cases[][2] = {
        {"build --depth 8 --out small/old.set", "MB of disk, and "},
        {"union five.set old.set --out small/old.set", "the merged set needs about 3 MB of disk"},
        {"build --from five.set --memory 8 --out small/old.set", "No space left"},
        {"filter five.set --men 32 --threads 3 --out small/old.set", "No space left"},
        {"dump five.set --threads 3 --out small/new.epd", "No space left"},
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(run_on_a_small_disk(formatted("chiptest set %s", cases[i][0])), 3,
                       cases[i][1]);
        assert_only_the_old_set_is_left();
    }
}
