#include "base/output.h"

#include "base/error.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves room for the draft's ending within the longest name that a file can have. */
enum { LONGEST_DRAFT_STEM = NAME_MAX - 32 };

static void name_draft(ct_output *output) {
    const char *slash = strrchr(output->path, '/');
    const int kept = (slash ? (int)(slash - output->path) : 0) + LONGEST_DRAFT_STEM;
    snprintf(output->draft_path, sizeof output->draft_path, "%.*s.%ld.part", kept, output->path,
             (long)getpid());
    unlink(output->draft_path);
}

static int open_draft(ct_output *output) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    memcpy(folder, output->path, sizeof folder);
    /* Only through /proc can an ordinary user give the file its name. */
    if (access("/proc/self/fd", F_OK) == 0) {
        const int unnamed = open(dirname(folder), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        if (unnamed >= 0)
            return unnamed;
    }
#endif
    name_draft(output);
    return open(output->draft_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

ct_status ct_output_open(ct_output *output, const char *path, ct_error *error) {
    memset(output, 0, sizeof *output);
    if (!strcmp(path, "-"))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "this output needs a file's name, and cannot go to standard output ('-')");
    struct stat old;
    const bool replaces = stat(path, &old) == 0;
    if (!replaces && errno != ENOENT)
        return ct_fail_errno(error, "write", path);
    if (!replaces && lstat(path, &old) == 0)
        return CT_FAIL(error, CT_BAD_INPUT, "cannot write %s: it is a link to nothing", path);
    if (replaces && !S_ISREG(old.st_mode))
        return CT_FAIL(error, CT_BAD_INPUT, "cannot write %s: it is not a regular file", path);
    if (!*path || path[strlen(path) - 1] == '/' || strlen(path) >= PATH_MAX)
        return CT_FAIL(error, CT_BAD_INPUT, "cannot write '%.200s': it is no file's name", path);
    if (!realpath(path, output->path))
        snprintf(output->path, sizeof output->path, "%s", path);

    const int descriptor = open_draft(output);
    if (descriptor < 0)
        return ct_fail_errno(error, "write", path);
    if (replaces)
        fchmod(descriptor, old.st_mode & 0777);
    output->file = fdopen(descriptor, "w+b");
    if (output->file)
        return CT_OK;
    close(descriptor);
    unlink(output->draft_path);
    return CT_OUT_OF_MEMORY(error);
}

static bool publish(ct_output *output) {
    if (fflush(output->file) || ferror(output->file) || fsync(fileno(output->file)))
        return false;
    if (!output->draft_path[0]) {
        char handle[32];
        snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(output->file));
        name_draft(output);
        if (linkat(AT_FDCWD, handle, AT_FDCWD, output->draft_path, AT_SYMLINK_FOLLOW))
            return false;
    }
    if (rename(output->draft_path, output->path))
        return false;
    output->draft_path[0] = '\0';
    return true;
}

ct_status ct_output_commit(ct_output *output, ct_error *error) {
    ct_status status = CT_OK;
    if (!publish(output))
        status = CT_FAIL(error, CT_FAILED, "cannot write %s: %s", output->path, strerror(errno));
    ct_output_discard(output);
    return status;
}

void ct_output_discard(ct_output *output) {
    if (!output->file)
        return;
    fclose(output->file);
    output->file = NULL;
    if (output->draft_path[0])
        unlink(output->draft_path);
}

ct_status ct_write_file(const char *path, const void *bytes, size_t size, ct_error *error) {
    ct_output output;
    CT_TRY(ct_output_open(&output, path, error));
    fwrite(bytes, 1, size, output.file);
    return ct_output_commit(&output, error);
}

ct_status ct_make_folders(const char *folder, ct_error *error) {
    char path[PATH_MAX];
    for (size_t end = 1; end < sizeof path && folder[end - 1]; end++) {
        snprintf(path, end + 1, "%s", folder);
        if ((folder[end] == '/' || !folder[end]) && mkdir(path, 0777) != 0 && errno != EEXIST)
            return ct_fail_errno(error, "create", path);
    }
    return CT_OK;
}
