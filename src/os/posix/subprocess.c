#include "os/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/posix/child.h"

enum {
    CHANNELS = 2,
    CHUNK = 64 << 10,
    LATE_WAIT_MS = 200, /* for a `tee` or the like that outlives the command */
    LATE_READS = 256,
    STALLED_MS = 2000,
    NOT_EXECUTABLE = 126,
    NOT_FOUND = 127,
    LONGEST_SHEBANG = 256,
    LONGEST_NOTICE = 1024,
};

/* A pipe or pseudo-terminal that carries one of the command's streams to us. */
typedef struct {
    dj_fd target;              /* our standard output or error */
    dj_fd read_end, write_end; /* we read, and the command writes */
    int failure;               /* the errno with which the target refused a write */
    bool mid_line;
} channel;

typedef struct {
    dj_observer *observer;
    bool observed; /* false in the forked process that forwards a daemon's output */
    channel channels[CHANNELS];
    bool shared; /* both streams go to one place, so the first channel carries both, in their true order */
} subprocess;

static DJ_PRINTF(2, 3) void notify(dj_observer *observer, const char *format, ...) {
    char message[LONGEST_NOTICE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    observer->notice(observer, message);
}

static void copy_window_size(const channel *self) {
    struct winsize size;
    if (ioctl(self->target, TIOCGWINSZ, &size) == 0) {
        ioctl(self->read_end, TIOCSWINSZ, &size);
    }
}

/* The command keeps the real terminal for input, Ctrl-C and job control. A pseudo-terminal for its output
 * makes it print colours. */
static bool open_terminal(channel *self) {
    struct termios modes;
    self->read_end = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    const char *name = self->read_end >= 0 && grantpt(self->read_end) == 0 && unlockpt(self->read_end) == 0
                           ? ptsname(self->read_end)
                           : NULL;
    self->write_end = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (self->write_end < 0 || tcgetattr(self->target, &modes) != 0) {
        dj_os_close(&self->read_end);
        dj_os_close(&self->write_end);
        return false;
    }
    modes.c_oflag &= ~(tcflag_t)OPOST; /* the real terminal adds the carriage returns */
    tcsetattr(self->write_end, TCSANOW, &modes);
    copy_window_size(self);
    return true;
}

static bool open_channel(channel *self) {
    int ends[2];
    if (isatty(self->target) && open_terminal(self)) {
        return true;
    }
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    self->read_end = ends[0];
    self->write_end = ends[1];
    return true;
}

static bool streams_are_same_file(void) {
    dj_path_info output;
    dj_path_info errors;
    dj_error ignored;
    return dj_os_fstat(DJ_STDOUT, &output, &ignored) == DJ_OK && dj_os_fstat(DJ_STDERR, &errors, &ignored) == DJ_OK &&
           dj_os_is_same_file(output, errors);
}

/* exec also gives ENOENT for a script whose interpreter is missing, as when its first line is "#!/bin/sh\r". */
static bool report_bad_interpreter(dj_observer *observer, const char *script) {
    char head[LONGEST_SHEBANG] = "";
    int file = open(script, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool is_script = read(file, head, sizeof head - 1) > 2 && dj_str_starts(dj_str_of(head), "#!");
    close(file);
    if (is_script) {
        const char *name = head + 2 + strspn(head + 2, " \t");
        size_t length = strcspn(name, " \t\r\n");
        notify(observer, "%s: %.*s%s: bad interpreter: %s", script, (int)length, name, name[length] == '\r' ? "^M" : "",
               strerror(ENOENT));
    }
    return is_script;
}

static _Noreturn void execute(dj_observer *observer, char *const *arguments) {
    execvp(arguments[0], arguments);
    int cause = errno;
    if (cause == ENOENT && !strchr(arguments[0], '/')) {
        notify(observer, "%s: command not found", arguments[0]);
    } else if (cause != ENOENT || !report_bad_interpreter(observer, arguments[0])) {
        notify(observer, "%s: %s", arguments[0], strerror(cause));
    }
    _exit(cause == ENOENT ? NOT_FOUND : NOT_EXECUTABLE);
}

static void start(subprocess *self, char *const *arguments) {
    channel *output = &self->channels[0];
    channel *errors = self->shared ? output : &self->channels[1];
    bool opened = open_channel(output) && (self->shared || open_channel(errors));
    pid_t started = opened ? dj_child_fork(DJ_SIGNALS_ONCE) : -1;
    if (started < 0) {
        notify(self->observer, "cannot watch the command (%s), so it runs alone", strerror(errno));
        if (opened) {
            dj_child_restore_signals();
        }
        execute(self->observer, arguments);
    }
    if (started == 0) {
        dup2(output->write_end, STDOUT_FILENO);
        dup2(errors->write_end, STDERR_FILENO);
        execute(self->observer, arguments);
    }
    dj_os_close(&output->write_end);
    dj_os_close(&errors->write_end);
}

/* As dj_os_write_all. But once an interrupted command has ended, it gives up on a reader that takes nothing. */
static int forward_bytes(int target, dj_str bytes) {
    while (bytes.len) {
        bool leaving = dj_child_was_stopped();
        int ready = poll(&(struct pollfd){.fd = target, .events = POLLOUT}, 1, STALLED_MS);
        if (ready == 0 && leaving) {
            return EPIPE;
        }
        ssize_t written =
            ready > 0 ? write(target, bytes.ptr, leaving && bytes.len > PIPE_BUF ? PIPE_BUF : bytes.len) : 0;
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return errno;
        }
        bytes = dj_str_from(bytes, written > 0 ? (size_t)written : 0);
    }
    return 0;
}

static void forward_chunk(subprocess *self, channel *from) {
    char chunk[CHUNK];
    ssize_t count = read(from->read_end, chunk, sizeof chunk);
    if (count <= 0) {
        if (count == 0 || errno != EINTR) { /* a terminal gives EIO at its end */
            dj_os_close(&from->read_end);
        }
        return;
    }
    dj_str bytes = {chunk, (size_t)count};
    int failure = from->failure ? 0 : forward_bytes(from->target, bytes);
    from->mid_line = !dj_str_ends(bytes, "\n");
    if (failure == EPIPE) {
        dj_os_close(&from->read_end); /* so the command meets the closed pipe, as it would have without us */
    } else if (failure) {
        from->failure = failure;
        notify(self->observer, "cannot pass on the command's output: %s", strerror(failure));
    }
    if (self->observed) {
        self->observer->output(self->observer, from->target, bytes);
    }
}

static bool is_open(const subprocess *self) {
    return self->channels[0].read_end >= 0 || self->channels[1].read_end >= 0;
}

/* Waits for output, the child's end or, if `limit_ms` is not negative, that long. Gives the milliseconds waited. */
static int forward_ready(subprocess *self, int limit_ms) {
    struct pollfd watched[CHANNELS] = {{self->channels[0].read_end, POLLIN, 0},
                                       {self->channels[1].read_end, POLLIN, 0}};
    double before = dj_os_clock();
    int ready = limit_ms < 0 ? dj_child_poll(watched, CHANNELS) : poll(watched, CHANNELS, limit_ms);
    int waited = (int)((dj_os_clock() - before) * 1000);
    bool resized = dj_child_take_resize();
    for (size_t i = 0; i < CHANNELS; i++) {
        if (resized) {
            copy_window_size(&self->channels[i]);
        }
        if (ready > 0 && watched[i].revents) {
            forward_chunk(self, &self->channels[i]);
        }
    }
    return waited;
}

/*
 * A daemon that the command started may still hold the channels open. It must neither delay our exit nor die of a
 * closed pipe, so a copy of this process stays behind to forward its output.
 */
static void forward_daemon_output(subprocess *self) {
    if (!is_open(self) || fork() != 0) {
        return;
    }
    dj_child_restore_signals();
    close(STDIN_FILENO);
    self->observer->release(self->observer);
    self->observed = false;
    while (is_open(self)) {
        forward_ready(self, -1);
    }
    _exit(0);
}

dj_subprocess_result dj_os_run_subprocess(char *const *arguments, dj_observer *observer) {
    subprocess self = {
        .observer = observer,
        .observed = true,
        .channels = {{.target = DJ_STDOUT, .read_end = DJ_NO_FD, .write_end = DJ_NO_FD},
                     {.target = DJ_STDERR, .read_end = DJ_NO_FD, .write_end = DJ_NO_FD}},
        .shared = streams_are_same_file(),
    };
    int status = 0;
    start(&self, arguments);
    while (!dj_child_ended(&status)) {
        forward_ready(&self, -1);
    }
    for (int left_ms = LATE_WAIT_MS, reads = 0; is_open(&self) && left_ms > 0 && reads < LATE_READS; reads++) {
        left_ms -= forward_ready(&self, left_ms);
    }
    forward_daemon_output(&self);
    dj_os_close(&self.channels[0].read_end);
    dj_os_close(&self.channels[1].read_end);
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    int errors_failure = self.channels[1].failure; /* EBADF means that the user closed it, with 2>&- */
    return (dj_subprocess_result){
        .exit_code = signal_number ? 0 : WEXITSTATUS(status),
        .signal = signal_number,
        .cancelled = signal_number == SIGINT || signal_number == SIGPIPE,
        .mid_line = self.channels[0].mid_line,
        .output_lost = self.channels[0].failure || (errors_failure && errors_failure != EBADF),
    };
}
