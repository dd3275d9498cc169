/* An exclusive lock on a file, between processes and threads. It ends when its holder closes the file or dies. */
#ifndef DJ_OS_FILE_LOCK_H
#define DJ_OS_FILE_LOCK_H

#include "os/files.h"

/* Creates the file if it is missing. DJ_READ_ONLY if the user may not. */
dj_status dj_os_open_lock(const char *path, dj_fd *file, dj_error *error);
/* With `waits`, blocks while another holds the lock; a signal may still end the wait with `*taken` false. */
dj_status dj_os_lock(dj_fd file, bool waits, bool *taken, dj_error *error);
void dj_os_unlock(dj_fd file);

#endif
