/*
 * Tells whether a signal was sent to our whole process group, or to us alone. The kernel does not say which, so we keep
 * an idle shell in the group, which reports each signal that it gets.
 */
#ifndef DJ_OS_POSIX_GROUP_SIGNALS_H
#define DJ_OS_POSIX_GROUP_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>

/* Returns once the shell traps these signals. If it cannot be started, no signal counts as the group's. */
void dj_group_signals_watch(const int *signals, size_t count);
/* Whether the group got the signal that we are handling. Call it from a handler that blocks all other signals. */
bool dj_group_signals_include(int number);
void dj_group_signals_stop(void);

#endif
