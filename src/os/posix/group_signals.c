#include "os/posix/group_signals.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"

enum {
    GRACE_MS = 50, /* `timeout` and service managers signal us first, and the others a moment later */
    REPLY_MS = 2000,
};

/*
 * The shell prints the number of each signal that it gets, and answers each line from us with 0. A copy of this program
 * would not do: `killall dejafail` would reach it too, and look like a signal to the group.
 */
#define SCRIPT                                                                                                         \
    "do trap \"echo $n; trapped=1\" $n; done; "                                                                        \
    "while :; do trapped=; if read -r line; then echo 0; elif [ -z \"$trapped\" ]; then exit; fi; done"

/* Global, because signal handlers use them. */
static volatile sig_atomic_t connection = -1;
static sigset_t reported;
static pid_t shell;

static void disconnect(void) {
    int open_end = connection;
    connection = -1;
    if (open_end >= 0) {
        close(open_end);
    }
}

/* Reads every signal that the shell has got so far. It runs its traps before it answers, however busy the machine. */
static void read_reports(void) {
    int number = 0;
    char c = '\n';
    bool asked = send(connection, &c, 1, MSG_NOSIGNAL) == 1;
    while (asked && poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, REPLY_MS) > 0 &&
           read(connection, &c, 1) == 1) {
        if (c != '\n') {
            number = number * 10 + c - '0';
        } else if (number) {
            sigaddset(&reported, number);
            number = 0;
        } else {
            return;
        }
    }
    disconnect();
}

static bool spawn_shell(char *script, int shell_end) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    bool started = posix_spawn_file_actions_adddup2(&files, shell_end, STDIN_FILENO) == 0 &&
                   posix_spawn_file_actions_adddup2(&files, shell_end, STDOUT_FILENO) == 0 &&
                   posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
                   posix_spawn(&shell, "/bin/sh", &files, &attributes, (char *[]){"sh", "-c", script, NULL},
                               (char *[]){NULL}) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return started;
}

void dj_group_signals_watch(const int *signals, size_t count) {
    dj_buf script = {0};
    int ends[2];
    dj_buf_puts(&script, "for n in");
    for (size_t i = 0; i < count; i++) {
        dj_buf_printf(&script, " %d", signals[i]);
    }
    dj_buf_puts(&script, "; " SCRIPT);
    sigemptyset(&reported);
    if (script.status == DJ_OK && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        shell = spawn_shell(script.ptr, ends[1]) ? shell : 0;
        close(ends[1]);
        connection = ends[0];
        read_reports();
    }
    dj_buf_free(&script);
}

bool dj_group_signals_include(int number) {
    if (connection < 0) {
        return false;
    }
    poll(NULL, 0, GRACE_MS);
    read_reports();
    bool saw = sigismember(&reported, number) == 1;
    sigset_t pending;
    sigpending(&pending);
    if (!sigismember(&pending, number)) { /* if it came again meanwhile, the report covers that too */
        sigdelset(&reported, number);
    }
    return saw;
}

void dj_group_signals_stop(void) {
    disconnect();
    if (shell > 0) {
        kill(shell, SIGKILL);
        waitpid(shell, NULL, 0);
    }
    shell = 0;
}
