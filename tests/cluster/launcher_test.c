/* When chiptest hands over. A copy of it stands alone here, so a hand-over shows as a refusal. */
#include "support/support.h"

static run_result run_without_helper(const char *environment, const char *command) {
    return run_shell("cp \"$(command -v chiptest)\" . && PATH= %s ./chiptest %s", environment,
                     command);
}

static void assert_ordinary(const char *environment) {
    const run_result result = run_without_helper(environment, "perft --depth 2");
    cr_assert_eq(result.status, 0, "%s: %s", environment, result.err);
    assert_contains(result.out, "Nodes searched: 400");
}

Test(launcher, several_ranks_need_the_helper_and_never_run_as_copies) {
    assert_refused(run_without_helper("OMPI_COMM_WORLD_SIZE=2", "perft --depth 2"), 3,
                   "perft on 2 ranks: this needs the optional program chiptest-mpi");
    assert_refused(run_without_helper("SLURM_STEP_NUM_TASKS=4", "set build --depth 2"), 3,
                   "set build on 4 ranks");
    assert_refused(run_without_helper("SLURM_STEP_NUM_TASKS=4", "regress"), 3,
                   "regress on 4 ranks");
}

Test(launcher, a_batch_script_without_srun_is_an_ordinary_run) {
    assert_ordinary("SLURM_JOB_ID=7 SLURM_NTASKS=8 SLURM_NPROCS=8 SLURM_PROCID=0");
    assert_ordinary("SLURM_STEP_NUM_TASKS=8 SLURM_PTY_PORT=40000");
}

Test(launcher, one_rank_or_the_switch_keeps_a_run_ordinary) {
    assert_ordinary("OMPI_COMM_WORLD_SIZE=1 SLURM_STEP_NUM_TASKS=8");
    assert_ordinary("OMPI_COMM_WORLD_SIZE=2 CHIPTEST_MPI=0");
}

Test(launcher, other_commands_are_not_handed_over) {
    cr_assert_eq(run_without_helper("OMPI_COMM_WORLD_SIZE=2", "moves").status, 0);
}
