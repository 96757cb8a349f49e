#include "base/program.h"

#include "base/error.h"

#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_in(const char *folder, size_t length, const char *program, char path[PATH_MAX]) {
    return length && snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folder, program) < PATH_MAX &&
           access(path, X_OK) == 0;
}

ct_status ct_find_helper(const char *program, char path[PATH_MAX], ct_error *error) {
    char self[PATH_MAX];
    if (realpath("/proc/self/exe", self)) {
        const char *folder = dirname(self);
        if (is_in(folder, strlen(folder), program, path))
            return CT_OK;
    }
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        const size_t length = strcspn(folders, ":");
        if (is_in(folders, length, program, path))
            return CT_OK;
        folders += length + (folders[length] == ':');
    }
    return CT_FAIL(error, CT_FAILED,
                   "this needs the optional program %s: run 'make deps', then build again",
                   program);
}
