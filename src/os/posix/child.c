#include "os/posix/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/error.h"
#include "os/posix/group_signals.h"
#include "os/subprocess.h"

enum { KILLED_BY_SIGNAL = 128 };

static const int handled[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH, SIGCHLD};
enum { FORWARDED = DJ_COUNT(handled) - 2 }; /* the first so many of `handled` are passed on to the child */

/* Global, because signal handlers use them. */
static volatile sig_atomic_t child, exited, interrupted, resized;
static struct sigaction original_actions[DJ_COUNT(handled)];
static sigset_t original_mask;
static bool installed;

/* A signal that the child also got is not forwarded: a second Ctrl-C or SIGTERM makes many tools skip clean-up. */
static bool child_got_it_too(int number, const siginfo_t *about) {
    bool from_keyboard = (number == SIGINT || number == SIGQUIT) && about->si_pid == 0 && about->si_code != SI_USER;
    return (dj_group_signals_include(number) || from_keyboard) && getpgid(child) == getpgrp();
}

static bool child_has_exited(void) {
    siginfo_t about = {0};
    return child > 0 && waitid(P_PID, (id_t)child, &about, WEXITED | WNOHANG | WNOWAIT) == 0 && about.si_pid;
}

static void on_signal(int number, siginfo_t *about, void *unused) {
    (void)unused;
    int saved = errno;
    if (number == SIGWINCH) {
        resized = 1;
    } else if (number == SIGCHLD) {
        exited |= child_has_exited();
    } else {
        interrupted |= number != SIGUSR1 && number != SIGUSR2;
        if (child > 0 && !child_got_it_too(number, about)) {
            kill(child, number);
        }
    }
    errno = saved;
}

static void install(void) {
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART | SA_NOCLDSTOP};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < DJ_COUNT(handled); i++) {
        sigaction(handled[i], NULL, &original_actions[i]);
        if (original_actions[i].sa_handler != SIG_IGN || handled[i] == SIGCHLD) {
            sigaction(handled[i], &action, NULL);
        }
    }
    installed = true;
}

void dj_child_restore_signals(void) {
    for (size_t i = 0; i < DJ_COUNT(handled); i++) {
        sigaction(handled[i], &original_actions[i], NULL);
    }
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    exited = interrupted = 0;
}

/*
 * The child is forked first, so that any signal that the watching shell gets has reached the child too. It then waits
 * at a pipe until that shell is ready.
 */
static pid_t fork_and_watch_group(void) {
    int gate[2];
    if (pipe2(gate, O_CLOEXEC) != 0) {
        return -1;
    }
    pid_t started = fork();
    if (started > 0) {
        dj_group_signals_watch(handled, FORWARDED);
    }
    close(gate[1]);
    if (started == 0) {
        poll(&(struct pollfd){.fd = gate[0], .events = POLLIN}, 1, -1);
    }
    close(gate[0]);
    return started;
}

pid_t dj_child_fork(dj_child_signals signals) {
    pid_t parent = getpid();
    sigset_t mask;
    sigfillset(&mask);
    /* Signals wait until the handler knows whom to pass them to. */
    sigprocmask(SIG_BLOCK, &mask, installed ? NULL : &original_mask);
    if (!installed) {
        install();
    }
    pid_t started = signals == DJ_SIGNALS_ONCE ? fork_and_watch_group() : fork();
    if (started == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        if (getppid() != parent) { /* the parent was killed before that setting took effect */
            raise(SIGKILL);
        }
        dj_child_restore_signals();
        return 0;
    }
    int cause = errno;
    child = started;
    exited = 0;
    mask = original_mask;
    sigdelset(&mask, SIGCHLD);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    errno = cause;
    return started;
}

int dj_child_poll(struct pollfd *descriptors, size_t count) {
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual); /* so that none slips in between the test and the wait */
    int ready = exited || resized ? 0 : ppoll(descriptors, count, NULL, &usual);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return ready;
}

bool dj_child_ended(int *status) {
    if (waitpid(child, status, WNOHANG) == 0) {
        return false;
    }
    child = 0;
    dj_group_signals_stop();
    return true;
}

bool dj_child_take_resize(void) {
    bool happened = resized;
    resized = 0;
    return happened;
}

bool dj_child_was_stopped(void) {
    return interrupted && exited;
}

bool dj_os_was_interrupted(void) {
    return interrupted;
}

const char *dj_os_signal_description(int signal_number) {
    return strsignal(signal_number);
}

int dj_os_die_of_signal(int signal_number) {
    sigset_t none;
    sigemptyset(&none);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* our core file would replace the command's */
    signal(signal_number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(signal_number);
    return KILLED_BY_SIGNAL + signal_number;
}
