#include "os/machine.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

size_t dj_os_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

dj_status dj_os_random_bytes(void *into, size_t count, dj_error *error) {
    if (getentropy(into, count) != 0) {
        return DJ_FAIL(error, DJ_IO, "cannot get random bytes: %s", strerror(errno));
    }
    return DJ_OK;
}
