/* The number of processors, and random bytes. */
#ifndef DJ_OS_MACHINE_H
#define DJ_OS_MACHINE_H

#include <stddef.h>

#include "base/error.h"

/* At least 1. */
size_t dj_os_processor_count(void);
/* Up to 256 cryptographically secure bytes. */
dj_status dj_os_random_bytes(void *into, size_t count, dj_error *error);

#endif
