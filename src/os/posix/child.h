/* One child process at a time, which gets the signals that were meant for us. */
#ifndef DJ_OS_POSIX_CHILD_H
#define DJ_OS_POSIX_CHILD_H

#include <poll.h>
#include <stdbool.h>
#include <sys/types.h>

typedef enum {
    DJ_SIGNALS_MAY_REPEAT, /* a signal to our process group may reach the child twice: directly, and through us */
    DJ_SIGNALS_ONCE,       /* each arrives once, as if the child ran alone */
} dj_child_signals;

/* As fork. The child has the signal handling that we started with, and is killed if we are. */
pid_t dj_child_fork(dj_child_signals signals);
/* As poll with no time limit, but it also returns when the child ends or the window changes size. */
int dj_child_poll(struct pollfd *descriptors, size_t count);
/* Whether the child has ended, with its status as from waitpid. */
bool dj_child_ended(int *status);
/* Whether the window changed size since the last call. */
bool dj_child_take_resize(void);
/* Whether the child has ended after someone asked us to stop, as Ctrl-C does. */
bool dj_child_was_stopped(void);
/* Gives up our handling of signals, in a process that is to go on without a child. */
void dj_child_restore_signals(void);

#endif
