#include "os/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include "os/posix/errors.h"

static dj_status fail(dj_error *error) {
    int cause = errno;
    return DJ_FAIL(error, cause == EACCES || cause == EROFS ? DJ_READ_ONLY : DJ_IO, "%s", strerror(cause));
}

dj_status dj_os_open_lock(const char *path, dj_fd *file, dj_error *error) {
    *file = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    return *file >= 0 ? DJ_OK : fail(error);
}

dj_status dj_os_lock(dj_fd file, bool waits, bool *taken, dj_error *error) {
    *taken = flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
    return *taken || errno == EWOULDBLOCK || errno == EINTR ? DJ_OK : fail(error);
}

void dj_os_unlock(dj_fd file) {
    flock(file, LOCK_UN);
}
