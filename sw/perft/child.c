#include "perft/child.h"

#include "base/clock.h"
#include "base/error.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define SECONDS_TO_END 0.5
#define SECONDS_A_POLL 1.0

enum { LIFELINE_DESCRIPTOR = 3 };

/* Ctrl-C does not reach the program's own process group, so a watcher ends that group when the
 * lifeline closes. Debian keeps chess engines in a folder that is not on everyone's PATH. */
static const char LAUNCHER[] = "( (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & ); exec 3<&-; "
                               "PATH=\"$PATH:/usr/games\"; eval \"$1\"";

static int spawn_shell(const char *command, int channel, int lifeline, pid_t *process) {
    const char *words[] = {"sh", "-c", LAUNCHER, "sh", command, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, lifeline, LIFELINE_DESCRIPTOR);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int code =
        posix_spawn(process, "/bin/sh", &actions, &attributes, (char **)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* A socket and not a pipe, because a write to it can fail without raising SIGPIPE. */
ct_status ct_child_start(ct_child *child, const char *command, ct_error *error) {
    int ends[2] = {-1, -1}, lifeline[2] = {-1, -1};
    *child = (ct_child){0};
    const int code =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) || pipe2(lifeline, O_CLOEXEC)
            ? errno
            : spawn_shell(command, ends[1], lifeline[0], &child->process);
    close(ends[1]);
    close(lifeline[0]);
    child->channel = ends[0];
    child->lifeline = lifeline[1];
    if (!code)
        return CT_OK;
    close(child->channel);
    close(child->lifeline);
    return CT_FAIL(error, CT_FAILED, "cannot start it: %s", strerror(code));
}

void ct_child_allow(ct_child *child, double seconds) {
    child->patience = seconds;
    child->deadline = ct_seconds() + seconds;
}

static ct_status wait_for(const ct_child *child, short event, ct_error *error) {
    for (double left; (left = child->deadline - ct_seconds()) > 0;) {
        struct pollfd watched = {.fd = child->channel, .events = event};
        if (poll(&watched, 1, (int)(1000 * fmin(left, SECONDS_A_POLL)) + 1) > 0)
            return CT_OK;
    }
    return CT_FAIL(error, CT_FAILED, "timed out: no answer within %.0f s", child->patience);
}

static ct_status check_transfer(ssize_t size, ct_error *error) {
    if (size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN)))
        return CT_OK;
    return CT_FAIL(error, CT_FAILED, "it ended without an answer");
}

ct_status ct_child_send(ct_child *child, const char *text, ct_error *error) {
    while (*text) {
        CT_TRY(wait_for(child, POLLOUT, error));
        const ssize_t sent = send(child->channel, text, strlen(text), MSG_NOSIGNAL | MSG_DONTWAIT);
        CT_TRY(check_transfer(sent, error));
        text += sent > 0 ? sent : 0;
    }
    return CT_OK;
}

ct_status ct_child_receive(ct_child *child, char **line, ct_error *error) {
    child->filled -= child->consumed;
    memmove(child->buffer, child->buffer + child->consumed, child->filled);
    child->consumed = 0;
    for (;;) {
        const size_t room = sizeof child->buffer - 1 - child->filled;
        const char *end = memchr(child->buffer, '\n', child->filled);
        if (end || !room) {
            const size_t length = end ? (size_t)(end - child->buffer) : child->filled;
            child->consumed = length + (end != NULL);
            child->buffer[length] = '\0';
            *line = child->buffer;
            return CT_OK;
        }
        CT_TRY(wait_for(child, POLLIN, error));
        const ssize_t got = recv(child->channel, child->buffer + child->filled, room, MSG_DONTWAIT);
        CT_TRY(check_transfer(got, error));
        child->filled += got > 0 ? (size_t)got : 0;
    }
}

void ct_child_stop(ct_child *child) {
    shutdown(child->channel, SHUT_WR);
    ct_child_allow(child, SECONDS_TO_END);
    for (char *line; ct_child_receive(child, &line, NULL) == CT_OK;)
        continue;
    close(child->channel);
    kill(-child->process, SIGKILL);
    close(child->lifeline);
    while (waitpid(child->process, NULL, 0) < 0 && errno == EINTR)
        continue;
}
