#include "base/output.h"
#include "perft/jobs.h"
#include "support/support.h"

#include <string.h>

#define JOB "chiptest perft --depth 5 --divide --checkpoint saved"
#define PAWNS "8/2p5/8/KP6/5p1k/8/4P3/8 w - -"
#define VERSION_1_FILE "tests/perft/released/pawns.ckpt"
enum { FLAGS = 16, HEADER_SIZE = 144, RECORD_SIZE = 80, OLD_RECORD_SIZE = 64, NODES = 4865609 };

static void assert_resumes(const json_t *first, const char *options) {
    json_t *result = run_json(JOB " --json %s", options);
    cr_assert_eq(integer_field(result, "nodes"), NODES);
    cr_assert(json_equal(json_object_get(result, "divide"), json_object_get(first, "divide")));
    const json_int_t resumed = integer_field(result, "resumed_nodes");
    cr_assert(resumed > 0 && resumed < NODES);
    cr_assert_eq(integer_field(run_json(JOB " --json"), "resumed_nodes"), NODES);
}

Test(checkpoint, a_job_that_was_cut_off_in_a_record_goes_on) {
    json_t *first = run_json(JOB " --json");
    cr_assert_eq(integer_field(first, "resumed_nodes"), 0);
    run_shell("truncate -s %d saved", HEADER_SIZE + 100 * RECORD_SIZE + 9);
    assert_resumes(first, "--threads 3 --hash 1");
}

Test(checkpoint, a_damaged_record_is_counted_again) {
    json_t *first = run_json(JOB " --json");
    run_shell("printf x | dd of=saved bs=1 seek=%d conv=notrunc", HEADER_SIZE + RECORD_SIZE + 5);
    assert_resumes(first, "");
    assert_contains(run_shell(JOB).err, "1 damaged");
}

Test(checkpoint, a_full_disk_is_exit_3_and_loses_no_finished_work) {
    assert_refused(run_shell("ulimit -f 4; " JOB), 3, "cannot write saved");
    assert_resumes(run_json("chiptest perft --depth 5 --divide --json"), "");
}

Test(checkpoint, another_jobs_file_is_refused_and_left_alone) {
    static const char *const changes[] = {"--depth 6", "--moves e4", "--stats", "--no-bulk"};
    run_shell(JOB "; cp saved copy");
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_refused(run_shell(JOB " %s", changes[i]), 2, "belongs to another job: depth 5");
    assert_refused(run_shell("flock saved " JOB), 2, "another job is using");
    cr_assert_eq(run_shell("cmp saved copy").status, 0);
    assert_refused(run_shell("truncate -s 20 saved; " JOB), 2, "truncated");
    assert_refused(run_shell("echo my notes >saved; " JOB), 2, "not a perft checkpoint");
    cr_assert_str_eq(file_content(scratch_path("saved"), NULL), "my notes\n");
    cr_assert_eq(integer_field(run_json(JOB " --force --json"), "resumed_nodes"), 0);
    cr_assert_eq(integer_field(run_json(JOB " --force --json"), "resumed_nodes"), NODES);
}

Test(checkpoint, its_folder_is_made_and_its_ending_is_no_other_formats) {
    run_json(JOB "/in/here --json");
    assert_refused(run_shell(JOB ".epd"), 2, "names another format");
}

static ct_status count_pawns(const char *checkpoint, unsigned depth, ct_perft_result *result,
                             ct_error *error) {
    const ct_position root = position_of(PAWNS);
    const ct_perft_options options = {.divide = true, .stats = true, .checkpoint = checkpoint};
    return ct_perft(&root, depth, &options, result, error);
}

/* A copy of the file, with the bits of `mask` flipped in one byte. */
static const char *copy_of(const char *path, size_t byte, int mask) {
    size_t size;
    char *bytes = (char *)file_content(path, &size);
    bytes[byte] = (char)(bytes[byte] ^ mask);
    ASSERT_OK(ct_write_file(scratch_path("copy"), bytes, size, &error));
    return scratch_path("copy");
}

Test(checkpoint, the_whole_table_is_resumed) {
    const char *command = "chiptest perft --depth 4 --backend model --stats --checkpoint saved";
    const json_t *first = run_json("%s --json", command), *again = run_json("%s --json", command);
    cr_assert(json_equal(json_object_get(first, "depths"), json_object_get(again, "depths")));
    cr_assert_lt(integer_field(again, "cycles"), integer_field(first, "cycles") / 100);
}

Test(checkpoint, one_of_version_1_goes_on_and_leaves_the_newer_counts_unknown) {
    const char *command = "chiptest perft --fen '" PAWNS "' --depth 4 --divide --stats";
    const char *old = copy_of(VERSION_1_FILE, 0, 0);
    run_shell("cp %s whole; truncate -s -%d copy", old, 2 * OLD_RECORD_SIZE + 1);
    assert_contains(run_shell("%s --checkpoint copy", command).out, "Double checks: unknown\n");
    cr_assert_eq(run_shell("cmp copy whole").status, 0);
    const json_t *result = run_json("%s --checkpoint copy --json", command);
    cr_assert(json_is_null(json_object_get(result, "discovered_checks")));
}

Test(checkpoint, one_of_version_1_is_taken_whole) {
    ct_perft_result fresh, resumed;
    const char *old = copy_of(VERSION_1_FILE, 0, 0);
    ASSERT_OK(count_pawns(scratch_path("new"), 4, &fresh, &error));
    ASSERT_OK(count_pawns(old, 4, &resumed, &error));
    cr_assert_eq(resumed.resumed_nodes, fresh.counts.nodes);
    cr_assert_arr_eq(&resumed.counts, &fresh.counts, offsetof(ct_perft_counts, discovered_checks));
    cr_assert_arr_eq(resumed.by_depth, fresh.by_depth, 4 * sizeof fresh.counts);
    cr_assert(resumed.check_kinds_unknown && !fresh.check_kinds_unknown);
    cr_assert_eq(run_shell("cmp -i 12 -n 128 copy new").status, 0);
    ASSERT_FAILS(count_pawns(old, 5, &resumed, &error), CT_BAD_INPUT, "another job: depth 4");
    ASSERT_FAILS(count_pawns(copy_of(VERSION_1_FILE, FLAGS, 2), 4, &resumed, &error), CT_BAD_INPUT,
                 "is damaged, or");
}

Test(checkpoint, damage_anywhere_in_the_header_is_called_damage) {
    ct_perft_result result;
    const char *const paths[] = {scratch_path("new"), VERSION_1_FILE};
    ASSERT_OK(count_pawns(paths[0], 4, &result, &error));
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        for (size_t byte = 0; byte < HEADER_SIZE; byte++)
            ASSERT_FAILS(count_pawns(copy_of(paths[i], byte, 4), 4, &result, &error), CT_BAD_INPUT,
                         "is damaged");
}

static ct_status lose_all_but_one(ct_perft_pool *pool, const ct_task_queue *queue,
                                  ct_error *error) {
    (void)pool;
    return queue->deliver(queue->context, &(ct_perft_report){0}, error);
}

Test(checkpoint, a_job_gives_no_result_while_a_unit_is_out) {
    const ct_position root = position_of(CT_START_FEN);
    ct_perft_result result;
    ASSERT_FAILS(ct_perft_with(lose_all_but_one, &root, 4, &(ct_perft_options){0}, &result, &error),
                 CT_FAILED, "1 of the job's 20");
}
