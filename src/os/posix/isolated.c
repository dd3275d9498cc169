#include "os/isolated.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/posix/child.h"

dj_isolated_outcome dj_os_call_isolated(void (*function)(void *context), void *context, unsigned limit_seconds,
                                        dj_error *error) {
    pid_t started = dj_child_fork(DJ_SIGNALS_MAY_REPEAT);
    if (started == 0) {
        alarm(limit_seconds);
        function(context);
        exit(0);
    }
    if (started < 0) {
        dj_error_set(error, "%s", strerror(errno));
        return DJ_ISOLATED_NOT_STARTED;
    }
    int status = 0;
    while (!dj_child_ended(&status)) {
        dj_child_take_resize();
        dj_child_poll(NULL, 0);
    }
    if (status == 0) {
        return DJ_ISOLATED_RETURNED;
    }
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? DJ_ISOLATED_TIMED_OUT : DJ_ISOLATED_CRASHED;
}
