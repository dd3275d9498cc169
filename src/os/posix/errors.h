/* Turns errno into a status and a message. */
#ifndef DJ_OS_POSIX_ERRORS_H
#define DJ_OS_POSIX_ERRORS_H

#include <errno.h>
#include <string.h>

#include "base/error.h"

static inline dj_status dj_posix_fail(dj_error *error) {
    int cause = errno;
    if (cause == ENOMEM) {
        return DJ_FAIL_MEMORY(error);
    }
    return DJ_FAIL(error, cause == ENOENT ? DJ_NOT_FOUND : DJ_IO, "%s", strerror(cause));
}

#endif
