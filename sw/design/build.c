#include "design/build.h"

#include "base/output.h"
#include "design/ports.h"
#include "design/tool.h"

#include <dirent.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "Vdesign"

enum { MOST_QUOTED_LINES = 24 };

static const unsigned char harness[] = {
#include "design/harness.cpp.inc"
};
static const unsigned char protocol[] = {
#include "design/protocol.h.inc"
};
static const unsigned char makefile[] = {
#include "design/simulator.mk.inc"
};

static bool is_option(const char *word) {
    return *word == '-' || *word == '+';
}

static ct_status check_job(const ct_design_job *job, ct_error *error) {
    if (!*job->folder)
        return CT_FAIL(error, CT_BAD_INPUT, "the design's folder needs a name");
    for (const char *const *word = job->words; *word && !is_option(*word); word++) {
        struct stat file;
        if (stat(*word, &file) != 0 || access(*word, R_OK) != 0)
            return ct_fail_errno(error, "read", *word);
        if (S_ISDIR(file.st_mode))
            return CT_FAIL(error, CT_BAD_INPUT, "%s is a folder: name the Verilog files in it",
                           *word);
    }
    return CT_OK;
}

static ct_status write_into(const char *work, const char *name, const void *bytes, size_t size,
                            ct_error *error) {
    char path[PATH_MAX];
    CT_TRY(ct_design_path(work, name, path, error));
    return ct_write_file(path, bytes, size, error);
}

/* Of an earlier build, only Verilator's run-time library stays. */
static ct_status prepare(const char *folder, const char *work, ct_error *error) {
    char simulator[PATH_MAX];
    CT_TRY(ct_design_path(folder, CT_DESIGN_SIMULATOR, simulator, error));
    if (unlink(simulator) != 0 && errno != ENOENT)
        return ct_fail_errno(error, "remove", simulator);
    CT_TRY(write_into(work, "harness.cpp", harness, sizeof harness, error));
    CT_TRY(write_into(work, "protocol.h", protocol, sizeof protocol, error));
    CT_TRY(write_into(work, "simulator.mk", makefile, sizeof makefile, error));
    DIR *entries = opendir(work);
    if (!entries)
        return ct_fail_errno(error, "read", work);
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (!strncmp(entry->d_name, PREFIX, strlen(PREFIX)))
            unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    return CT_OK;
}

/* A source's folder is searched for its includes. */
static ct_status add_source(ct_tool *tool, const char *path, ct_error *error) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path, *folder, *whole;
    CT_TRY(ct_tool_plain_name(tool, dirname(copy), &folder, error));
    CT_TRY(ct_tool_add(tool, error, "-I%s", folder));
    if (slash && ct_tool_is_plain(file))
        return ct_tool_add(tool, error, "%s/%s", folder, file);
    CT_TRY(ct_tool_plain_name(tool, path, &whole, error));
    return ct_tool_add(tool, error, "%s", whole);
}

static ct_status add_words(ct_tool *tool, const char *const *words, ct_error *error) {
    for (; *words; words++)
        CT_TRY(ct_tool_add(tool, error, "%s", *words));
    return CT_OK;
}

/* Counts a log's warnings, and adds its first errors, with their indented lines, to the message. */
static unsigned read_log(const char *path, ct_error *error) {
    FILE *log = fopen(path, "re");
    unsigned warnings = 0, quoted = 0;
    bool in_error = false;
    char *line = NULL;
    for (size_t room = 0; log && getline(&line, &room, log) > 0;) {
        warnings += !strncmp(line, "%Warning", strlen("%Warning"));
        if (*line != ' ')
            in_error = strcasestr(line, "error") && strncmp(line, "%Warning", 8) != 0;
        in_error |= strstr(line, "undefined reference") || strstr(line, "No such file") ||
                    strstr(line, "not found");
        if (error && in_error && quoted++ < MOST_QUOTED_LINES) {
            const ct_error before = *error;
            ct_error_set(error, "%s\n%.*s", before.message, (int)strcspn(line, "\n"), line);
        }
    }
    free(line);
    if (log)
        fclose(log);
    return warnings;
}

static ct_status run_logged(ct_tool *tool, const char *log, ct_status failure, const char *what,
                            ct_error *error) {
    bool succeeded = false;
    CT_TRY(ct_tool_run(tool, log, &succeeded, error));
    if (succeeded)
        return CT_OK;
    ct_error_set(error, "%s (all messages are in %s)", what, log);
    read_log(log, error);
    return failure;
}

static ct_status verilate(const ct_design_job *job, const char *work, const char *log,
                          ct_error *error) {
    const char *chosen = getenv("VERILATOR"), *output;
    CT_CLEANUP(ct_tool_release) ct_tool tool = {0};
    CT_TRY(ct_tool_plain_name(&tool, work, &output, error));
    CT_TRY(add_words(&tool,
                     (const char *[]){chosen && *chosen ? chosen : "verilator", "--cc", "--trace",
                                      "--trace-structs", "--assert", "--no-timing", "-Wno-fatal",
                                      "--timescale", "1ns/1ns", "--prefix", PREFIX, "--top-module",
                                      job->top, "--Mdir", output, NULL},
                     error));
    const char *const *word = job->words;
    for (; *word && !is_option(*word); word++)
        CT_TRY(add_source(&tool, *word, error));
    CT_TRY(add_words(&tool, word, error));
    CT_TRY(run_logged(&tool, log, CT_BAD_INPUT, "the design does not compile", error));

    /* While the tool's plain names still lead to the sources. */
    char dependencies[PATH_MAX];
    CT_TRY(ct_design_path(work, PREFIX "__ver.d", dependencies, error));
    return ct_design_write_claims(job->folder, &job->claims, dependencies, job->force, error);
}

static ct_status compile(const char *work, const char *log, ct_error *error) {
    CT_CLEANUP(ct_tool_release) ct_tool tool = {0};
    /* The flags of a make that started us are not meant for this one. */
    CT_TRY(add_words(&tool,
                     (const char *[]){"env", "MAKEFLAGS=", "make", "-s", "-j4", "-C", work, "-f",
                                      "simulator.mk", NULL},
                     error));
    return run_logged(&tool, log, CT_FAILED, "the simulator's C++ does not build", error);
}

ct_status ct_design_build(const ct_design_job *job, ct_design_report *report, ct_error *error) {
    char work[PATH_MAX], header[PATH_MAX], make_log[PATH_MAX];
    CT_TRY(check_job(job, error));
    CT_TRY(ct_design_path(job->folder, "verilated", work, error));
    CT_TRY(ct_design_path(job->folder, "verilator.log", report->log, error));
    CT_TRY(ct_design_path(work, PREFIX ".h", header, error));
    CT_TRY(ct_design_path(work, "make.log", make_log, error));

    CT_TRY(ct_design_write_claims(job->folder, &job->claims, NULL, job->force, error));
    CT_TRY(prepare(job->folder, work, error));
    CT_TRY(verilate(job, work, report->log, error));
    report->warnings = read_log(report->log, NULL);
    CT_TRY(ct_design_check_ports(header, job->top, error));
    return compile(work, make_log, error);
}
