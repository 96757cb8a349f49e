/* A perft job in one process: the crew works straight from the ledger. */
#include "perft/ledger.h"

static ct_status run_plan(ct_perft_crew *crew, const ct_perft_plan *plan, ct_perft_result *result,
                          ct_error *error) {
    ct_perft_ledger ledger;
    ct_status status = ct_perft_ledger_open(&ledger, plan, crew->options, error);
    const ct_perft_exchange exchange = ct_perft_ledger_exchange(&ledger);
    if (status == CT_OK)
        status = ct_perft_crew_run(crew, &exchange, error);
    if (status == CT_OK)
        status = ct_perft_ledger_result(&ledger, result, error);
    ct_perft_ledger_close(&ledger);
    return status;
}

ct_status ct_perft(const ct_position *position, unsigned depth, const ct_perft_options *options,
                   ct_perft_result *result, ct_error *error) {
    ct_perft_crew crew;
    ct_perft_plan plan = {0};
    ct_status status = ct_perft_crew_open(&crew, options, error);
    if (status == CT_OK)
        status = ct_perft_plan_make(&plan, position, depth, options, &crew.counter, error);
    if (status == CT_OK)
        status = run_plan(&crew, &plan, result, error);
    ct_perft_plan_free(&plan);
    result->simd = crew.counter.simd.name;
    result->cycles = ct_perft_crew_close(&crew);
    return status;
}
