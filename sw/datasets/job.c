#include "datasets/job.h"

#include "base/error.h"
#include "base/memory.h"
#include "sets/resources.h"

#include <sys/param.h>

ct_status ct_plan_threads(const ct_set_options *options, uint64_t each, const char *job,
                          ct_thread_plan *plan, ct_error *error) {
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_memory_require((double)each + 1, resources.memory, job, error));
    plan->threads = (unsigned)MAX(1, MIN(resources.threads, resources.memory / 2 / MAX(each, 1)));
    plan->taken = plan->threads * each;
    plan->left = resources.memory - plan->taken;
    return CT_OK;
}
