#include "sets/resources.h"

#include "base/error.h"
#include "base/workers.h"

#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define MEGABYTE 1048576.0

/* Copies what follows `label` on the first line that starts with it. */
static bool read_field(const char *path, const char *label, char value[PATH_MAX]) {
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[PATH_MAX];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = !strncmp(line, label, strlen(label));
    fclose(file);
    if (found)
        snprintf(value, PATH_MAX, "%.*s", (int)strcspn(line + strlen(label), "\n"),
                 line + strlen(label));
    return found;
}

static double read_limit(const char *path, const char *label) {
    char text[PATH_MAX];
    const double limit = read_field(path, label, text) ? strtod(text, NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

/* Containers and batch schedulers set this, on the process's group or on one above it. */
static double control_group_limit(void) {
    char group[PATH_MAX], path[PATH_MAX + 32];
    double limit = read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes", "");
    if (!read_field("/proc/self/cgroup", "0::", group))
        return limit;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        limit = fmin(limit, read_limit(path, ""));
    }
    return limit;
}

static double free_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, 1024 * read_limit("/proc/meminfo", "MemAvailable:"));
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)addresses.rlim_cur);
    return fmin(fmin(bytes, control_group_limit()), (double)(SIZE_MAX / 2));
}

ct_status ct_resources_of(const ct_set_options *options, ct_resources *resources, ct_error *error) {
    if (options->threads > CT_MAX_THREADS)
        return CT_FAIL(error, CT_BAD_INPUT, "threads must be from 1 to %d", CT_MAX_THREADS);
    resources->threads = options->threads ? options->threads : 1;
    const double available = free_memory();
    resources->memory =
        (uint64_t)(options->memory ? fmin((double)options->memory, available) : available / 2);

    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    if (options->path) {
        if (!realpath(options->path, path))
            snprintf(path, sizeof path, "%s", options->path);
        folder = dirname(path);
    }
    snprintf(resources->folder, sizeof resources->folder, "%s",
             folder && *folder ? folder : "/tmp");
    return CT_OK;
}

ct_status ct_require_memory(const ct_resources *resources, double bytes, const char *job,
                            ct_error *error) {
    if (bytes <= (double)resources->memory)
        return CT_OK;
    return CT_FAIL(error, CT_FAILED, "%s needs about %.0f MB of memory, and may use %.0f MB", job,
                   ceil(bytes / MEGABYTE), floor((double)resources->memory / MEGABYTE));
}

ct_status ct_require_disk(const ct_resources *resources, double bytes, const char *job,
                          ct_error *error) {
    struct statvfs disk;
    if (statvfs(resources->folder, &disk) || !disk.f_blocks)
        return CT_OK; /* nothing is known, so the writes will tell */
    const double room = (double)disk.f_bavail * (double)disk.f_frsize;
    if (bytes <= room)
        return CT_OK;
    return CT_FAIL(error, CT_FAILED, "%s needs about %.0f MB of disk, and %s has %.0f MB free", job,
                   ceil(bytes / MEGABYTE), resources->folder, floor(room / MEGABYTE));
}

ct_status ct_open_work_file(const ct_resources *resources, int *descriptor, ct_error *error) {
    *descriptor = open(resources->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (*descriptor >= 0)
        return CT_OK;
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/.chiptest-XXXXXX", resources->folder);
    *descriptor = mkostemp(path, O_CLOEXEC);
    if (*descriptor < 0)
        return ct_fail_errno(error, "make a work file in", resources->folder);
    unlink(path);
    return CT_OK;
}
