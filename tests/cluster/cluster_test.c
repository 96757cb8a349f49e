/* Ranks on this machine, compared with one process. */
#include "support/support.h"

#include "base/memory.h"

#include <string.h>
#include <unistd.h>

#define ENDING "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"

/* Open MPI never frees some memory, so the ranks skip the leak check. */
static const char *mpirun(int ranks) {
    return formatted("ASAN_OPTIONS=detect_leaks=0 mpirun %s --host localhost --oversubscribe "
                     "--bind-to none --mca ras ^slurm --mca plm isolated --mca pml ob1 "
                     "--mca btl self,vader --mca btl_vader_single_copy_mechanism none "
                     "--mca oob_tcp_if_include lo --mca orte_tmpdir_base \"$PWD\" -n %d",
                     geteuid() == 0 ? "--allow-run-as-root" : "", ranks);
}

static void assert_same_json(json_t *spread, json_t *alone) {
    json_object_del(spread, "seconds");
    json_object_del(alone, "seconds");
    cr_assert(json_equal(spread, alone), "%s\nis not\n%s", json_dumps(spread, 0),
              json_dumps(alone, 0));
}

/* run_json() also refuses a second object. */
static json_t *same_as_one_process(int ranks, const char *command) {
    json_t *spread = run_json("%s chiptest %s --json", mpirun(ranks), command);
    assert_same_json(spread, run_json("chiptest %s --json", command));
    return spread;
}

static void assert_same_set(int ranks, const char *search, const char *resources) {
    assert_same_json(run_json("%s chiptest set build %s %s --out spread.set --json", mpirun(ranks),
                              search, resources),
                     run_json("chiptest set build %s --out alone.set --json", search));
    cr_assert_eq(run_shell("cmp spread.set alone.set").status, 0);
}

static void assert_refused_once(run_result result, int status, const char *cause) {
    assert_refused(result, status, cause);
    cr_assert_null(strstr(strstr(result.err, cause) + 1, cause), "%s", result.err);
}

Test(cluster, perft_gives_the_divide_and_statistics_of_one_process) {
    const json_t *result =
        same_as_one_process(3, "perft --fen '" KIWIPETE "' --depth 4 --divide --stats --threads 2");
    cr_assert_eq(integer_field(result, "nodes"), 4085603);
}

Test(cluster, perft_adds_up_the_cycles_of_all_the_chips) {
    /* Each chip's start takes a few cycles, so two ranks are like two threads. */
    json_t *spread = run_json("%s chiptest perft --depth 4 --backend model --json", mpirun(2));
    json_t *alone = run_json("chiptest perft --depth 4 --backend model --threads 2 --json");
    /* The bytes depend a little on which chip gets which position. */
    const json_int_t bytes = integer_field(alone, "link_bytes");
    cr_assert_lt(llabs(integer_field(spread, "link_bytes") - bytes), bytes / 10);
    json_object_set(spread, "link_bytes", json_object_get(alone, "link_bytes"));
    json_object_set(spread, "board_seconds", json_object_get(alone, "board_seconds"));
    assert_same_json(spread, alone);
}

Test(cluster, a_suite_reports_a_wrong_count_once) {
    scratch_file("suite.epd", KIWIPETE " ;D1 48 ;D2 2040 ;D3 97862 ;D4 4085603\n");
    const run_result result = run_shell("%s chiptest perft --suite - <suite.epd", mpirun(3));
    cr_assert_eq(result.status, 1, "%s", result.err);
    const char *verdict = strstr(result.out, "3 passed, 1 failed");
    cr_assert(verdict && !strstr(verdict + 1, "3 passed"), "%s", result.out);
    assert_contains(result.out, "expected 2040, counted 2039");
}

Test(cluster, one_process_goes_on_from_the_checkpoint_of_several) {
    run_json("%s chiptest perft --depth 6 --hash 4 --checkpoint job --json", mpirun(2));
    const json_t *again = run_json("chiptest perft --depth 6 --checkpoint job --json");
    cr_assert_eq(integer_field(again, "resumed_nodes"), 119060324);
}

Test(cluster, a_set_has_the_bytes_of_one_process) {
    assert_same_set(2, "--depth 4", "--threads 2");
}

Test(cluster, a_set_built_in_little_memory_has_the_same_bytes) {
    assert_same_set(3, "--fen '" ENDING "' --depth 6", "--memory 5");
}

Test(cluster, a_cumulative_set_of_classes_has_the_same_bytes) {
    assert_same_set(3, "--fen '8/8/8/3k4/8/8/8/KR6 w - -' --depth 14 --cumulative --symmetry", "");
}

Test(cluster, a_set_of_the_root_alone_has_the_same_bytes) {
    assert_same_set(3, "--depth 0", "");
}

Test(cluster, a_set_is_counted_without_a_file) {
    cr_assert_eq(integer_field(same_as_one_process(3, "set build --depth 4"), "positions"), 72078);
}

Test(cluster, regress_hits_the_bins_of_one_process) {
    run_json("%s chiptest regress --seed 5 --cycles 140000 --coverage spread --json", mpirun(3));
    run_json("chiptest regress --seed 5 --cycles 140000 --coverage alone --json");
    cr_assert_str_eq(file_content(scratch_path("spread"), NULL),
                     file_content(scratch_path("alone"), NULL));
}

Test(cluster, regress_finds_the_first_failure_of_one_process) {
    static const char command[] = "chiptest regress --seed 1 --inject model --no-shrink --json";
    const run_result spread = run_shell("%s %s", mpirun(2), command);
    cr_assert_eq(spread.status, 1, "%s", spread.err);
    json_t *found = json_loads(spread.out, 0, NULL);
    json_t *expected = json_loads(run_shell("%s", command).out, 0, NULL);
    assert_same_json(found, expected);
    json_decref(found);
    json_decref(expected);
}

Test(cluster, options_that_cannot_spread_are_refused_once) {
    assert_refused_once(run_shell("%s chiptest set build --from x.epd", mpirun(2)), 2,
                        "--from cannot spread");
    assert_refused_once(run_shell("%s chiptest regress --replay x", mpirun(2)), 2,
                        "--replay cannot spread");
    assert_refused_once(run_shell("%s chiptest perft --depth 1 --backend serial:none", mpirun(2)),
                        2, "a board serves one host");
}

Test(cluster, a_set_that_cannot_fit_is_refused_once_and_leaves_nothing) {
    assert_refused_once(
        run_shell("mkdir out; %s chiptest set build --depth 9 --memory 1 --out out/set", mpirun(3)),
        3, "MB of memory");
    cr_assert_str_empty(run_shell("ls -A out").out);
}

Test(cluster, hash_tables_that_fit_alone_but_not_together_are_refused) {
    assert_refused_once(run_shell("%s chiptest perft --depth 4 --hash %ju", mpirun(3),
                                  (uintmax_t)(ct_memory_available() >> 21)),
                        3, "a hash table for each rank");
}

/* Rank 1 starts in a way of its own. */
static run_result run_with_odd_rank(const char *oddity, const char *command) {
    scratch_file("rank.sh",
                 formatted("[ \"$OMPI_COMM_WORLD_RANK\" != 1 ] || { %s; }\nexec chiptest %s\n",
                           oddity, command));
    return run_shell("%s sh rank.sh", mpirun(2));
}

Test(cluster, a_rank_on_another_disk_makes_the_folder_for_its_work_files) {
    const run_result result =
        run_with_odd_rank("mkdir node; cd node", "set build --depth 3 --out new/a.set");
    cr_assert_eq(result.status, 0, "%s", result.err);
}

Test(cluster, another_ranks_failure_is_told_with_its_cause) {
    assert_refused_once(run_with_odd_rank("export TMPDIR=missing", "set build --depth 7"), 2,
                        "rank 1: cannot make a work file in missing");
}

/* The limit on processor time kills the rank in the midst of its work. */
Test(cluster, a_rank_that_dies_fails_the_job_without_a_count) {
    const run_result result = run_with_odd_rank("ulimit -t 1", "perft --depth 10");
    cr_assert_neq(result.status, 0);
    cr_assert_null(strstr(result.out, "Nodes"), "%s", result.out);
    assert_contains(result.err, "rank 1");
}
