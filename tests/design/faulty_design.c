#include "design/faulty_design.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *faulty_design(const char *fault, const char *claims) {
    char tests[PATH_MAX];
    cr_assert(realpath("/proc/self/exe", tests));
    mkdir(scratch_path("my design"), 0700);
    scratch_file("my design/design.txt", formatted("chiptest-design 1\n%s\n", claims));
    const char *start = formatted("#!/bin/sh\nexec '%s/faulty/design/simulator' \"$@\" +fault=%s\n",
                                  dirname(tests), fault);
    cr_assert_eq(chmod(scratch_file("my design/simulator", start), 0700), 0);
    return formatted("design:%s", scratch_path("my design"));
}
