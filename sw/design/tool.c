#include "design/tool.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define ALIAS_FOLDER "/dev/fd/"

ct_status ct_tool_add(ct_tool *tool, ct_error *error, const char *format, ...) {
    if (tool->count == CT_TOOL_MOST_WORDS)
        return CT_FAIL(error, CT_BAD_INPUT, "too many files: list them in one, after '-- -f'");
    char *word;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&word, format, arguments);
    va_end(arguments);
    if (length < 0)
        return CT_OUT_OF_MEMORY(error);
    tool->words[tool->count++] = word;
    return CT_OK;
}

bool ct_tool_is_plain(const char *path) {
    return !strpbrk(path, " \t\n\"\\$");
}

ct_status ct_tool_plain_name(ct_tool *tool, const char *path, const char **name, ct_error *error) {
    *name = path;
    if (ct_tool_is_plain(path))
        return CT_OK;
    unsigned i = 0;
    while (i < tool->alias_count && strcmp(tool->aliases[i].path, path) != 0)
        i++;
    if (i == CT_TOOL_MOST_ALIASES)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "at most %d files and folders may have a space in "
                       "their names",
                       CT_TOOL_MOST_ALIASES);
    *name = tool->aliases[i].name;
    if (i < tool->alias_count)
        return CT_OK;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return ct_fail_errno(error, "read", path);
    tool->aliases[i].descriptor = descriptor;
    tool->aliases[i].path = strdup(path);
    tool->alias_count++;
    snprintf(tool->aliases[i].name, sizeof tool->aliases[i].name, ALIAS_FOLDER "%d", descriptor);
    return tool->aliases[i].path ? CT_OK : CT_OUT_OF_MEMORY(error);
}

static void write_with_real_names(const ct_tool *tool, const char *line, FILE *log) {
    for (const char *alias; (alias = strstr(line, ALIAS_FOLDER));) {
        char *end;
        const long descriptor = strtol(alias + strlen(ALIAS_FOLDER), &end, 10);
        const char *path = NULL;
        for (unsigned i = 0; i < tool->alias_count; i++)
            if (tool->aliases[i].descriptor == descriptor)
                path = tool->aliases[i].path;
        fprintf(log, "%.*s%s", (int)((path ? alias : end) - line), line, path ? path : "");
        line = end;
    }
    fputs(line, log);
}

static int spawn(const ct_tool *tool, int output, pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    for (unsigned i = 0; i < tool->alias_count; i++) /* onto itself, so that it stays open */
        posix_spawn_file_actions_adddup2(&actions, tool->aliases[i].descriptor,
                                         tool->aliases[i].descriptor);
    const int code = posix_spawnp(process, *tool->words, &actions, NULL, tool->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static ct_status run_into(const ct_tool *tool, FILE *printed, bool *succeeded, ct_error *error) {
    pid_t process;
    int end = 0;
    const int code = spawn(tool, fileno(printed), &process);
    if (code)
        return CT_FAIL(error, CT_FAILED,
                       "cannot start %s: %s. A design needs Verilator 5, make and a C++ compiler",
                       *tool->words, strerror(code));
    while (waitpid(process, &end, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(end))
        return CT_FAIL(error, CT_FAILED, "%s died: %s", *tool->words, strsignal(WTERMSIG(end)));
    *succeeded = WEXITSTATUS(end) == 0;
    return CT_OK;
}

static ct_status write_log(const ct_tool *tool, FILE *printed, const char *path, ct_error *error) {
    FILE *log = fopen(path, "we");
    if (!log)
        return ct_fail_errno(error, "write", path);
    char *line = NULL;
    rewind(printed);
    for (size_t room = 0; getline(&line, &room, printed) > 0;)
        write_with_real_names(tool, line, log);
    free(line);
    return fclose(log) ? ct_fail_errno(error, "write", path) : CT_OK;
}

ct_status ct_tool_run(ct_tool *tool, const char *log, bool *succeeded, ct_error *error) {
    FILE *printed = tmpfile();
    if (!printed)
        return ct_fail_errno(error, "make", "a temporary file");
    ct_status status = run_into(tool, printed, succeeded, error);
    if (status == CT_OK)
        status = write_log(tool, printed, log, error);
    fclose(printed);
    return status;
}

void ct_tool_release(ct_tool *tool) {
    for (unsigned i = 0; i < tool->count; i++)
        free(tool->words[i]);
    for (unsigned i = 0; i < tool->alias_count; i++) {
        free(tool->aliases[i].path);
        close(tool->aliases[i].descriptor);
    }
}
