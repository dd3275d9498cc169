#include "os/variables.h"

#include <stdlib.h>

dj_str dj_os_variable(const char *name) {
    return dj_str_of(getenv(name));
}
