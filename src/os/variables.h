/* Environment variables. The core takes its settings from its caller, and never calls this. */
#ifndef DJ_OS_VARIABLES_H
#define DJ_OS_VARIABLES_H

#include "base/str.h"

/* Followed by a NUL; empty when the variable is not set. */
dj_str dj_os_variable(const char *name);

#endif
