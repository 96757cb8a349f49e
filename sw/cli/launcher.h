/* Notices that mpirun or srun started this process as one of several. */
#ifndef CT_CLI_LAUNCHER_H
#define CT_CLI_LAUNCHER_H

#include "cli/cli.h"

/* How many processes the launcher started together; 1 without one, or with CHIPTEST_MPI=0. */
long cli_launched_ranks(void);

/* Becomes chiptest-mpi if the command spreads over ranks and there are several. */
ct_status cli_join_ranks(const cli_command *command, char **argv, ct_error *error);

#endif
