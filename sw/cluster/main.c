/* chiptest-mpi. Rank 0 reads the command line and prints; the others only follow its orders. */
#include "cli/launcher.h"
#include "cluster/jobs.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

extern const cli_command cli_cmd_perft, cli_cmd_regress, cli_cmd_set_build;

static bool others_are_busy;
static int neighbours;

ct_status job_begin(job_order *order, const ct_backend_spec *backend, ct_error *error) {
    const char *name = backend->name ? backend->name : "sw";
    snprintf(order->backend, sizeof order->backend, "%s", name);
    others_are_busy = true;
    return ranks_broadcast(order, sizeof *order, error);
}

ct_status job_end(ct_status status) {
    others_are_busy = status != CT_OK;
    return status;
}

unsigned job_neighbours(void) {
    return (unsigned)neighbours;
}

/* ---- Rank 0 ---- */

static ct_status refuse(const char *what, const char *cause, ct_error *error) {
    return CT_FAIL(error, CT_BAD_INPUT,
                   "%s cannot spread over ranks, because %s: run it as one process", what, cause);
}

static ct_status refuse_board(const cli_args *args, ct_error *error) {
    const char *backend = cli_text(args, "backend");
    if (backend && !strncmp(backend, "serial:", strlen("serial:")))
        return refuse("--backend serial", "a board serves one host", error);
    return CT_OK;
}

static ct_status run_perft(const cli_args *args, ct_error *error) {
    CT_TRY(refuse_board(args, error));
    return cli_cmd_perft.run(args, error);
}

static ct_status run_regress(const cli_args *args, ct_error *error) {
    CT_TRY(refuse_board(args, error));
    if (cli_given(args, "replay"))
        return refuse("--replay", "a saved failure is one run of one chip", error);
    return cli_cmd_regress.run(args, error);
}

static ct_status run_set_build(const cli_args *args, ct_error *error) {
    CT_TRY(refuse_board(args, error));
    if (cli_given(args, "from"))
        return refuse("--from", "its file is read as one stream", error);
    return cli_cmd_set_build.run(args, error);
}

static int lead(int argc, char **argv) {
    cli_command perft = cli_cmd_perft, regress = cli_cmd_regress, set_build = cli_cmd_set_build;
    perft.run = run_perft;
    regress.run = run_regress;
    set_build.run = run_set_build;
    argv[0] = "chiptest"; /* for the command lines that a report suggests */
    const int status =
        cli_main((const cli_command *const[]){&perft, &regress, &set_build, NULL}, argc, argv);
    job_order leave = {.kind = ORDER_LEAVE};
    if (others_are_busy || ranks_broadcast(&leave, sizeof leave, NULL) != CT_OK)
        MPI_Abort(MPI_COMM_WORLD, status ? status : CT_FAILED);
    return status;
}

/* ---- The others ---- */

static ct_status follow_orders(ct_error *error) {
    for (job_order order;;) {
        CT_TRY(ranks_broadcast(&order, sizeof order, error));
        if (order.kind == ORDER_LEAVE)
            return CT_OK;
        CT_TRY(order.kind == ORDER_PERFT     ? follow_perft(&order, error)
               : order.kind == ORDER_REGRESS ? follow_regress(&order, error)
                                             : follow_search(&order, error));
    }
}

static int follow(void) {
    signal(SIGXFSZ, SIG_IGN); /* as cli_main() does */
    ct_error error = {""};
    const ct_status status = follow_orders(&error);
    if (status != CT_OK)
        ranks_fail(status, &error);
    return CT_OK;
}

/* ---- All ---- */

static ct_status start_mpi(ct_error *error) {
    const long launched = cli_launched_ranks();
    /* Our waits sleep. A working rank that looks for messages must not lose its turn by it. */
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", 0);
    int threading;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED)
        return CT_FAIL(error, CT_FAILED, "this MPI library was built without threads");
    if (launched > 1 && launched != (long)ranks_count())
        return CT_FAIL(error, CT_FAILED,
                       "%ld ranks were started, but MPI joins only %u: try 'srun --mpi=pmix'",
                       launched, ranks_count());
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    /* The commands must not be handed over once more. */
    return setenv("CHIPTEST_MPI", "0", 1) ? CT_OUT_OF_MEMORY(error) : CT_OK;
}

int main(int argc, char **argv) {
    ct_error error;
    int status = start_mpi(&error);
    if (status != CT_OK)
        fprintf(stderr, "chiptest: %s\n", error.message);
    else
        status = ranks_self() == 0 ? lead(argc, argv) : follow();
    MPI_Finalize();
    return status;
}
