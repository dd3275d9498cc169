/* Files that cmake/Embed.cmake compiles into the binary. */
#ifndef DJ_BASE_EMBEDDED_H
#define DJ_BASE_EMBEDDED_H

#include "base/str.h"

typedef struct {
    const char *name;
    dj_str content; /* followed by a NUL */
} dj_embedded_file;

/* A folder's files, in order of name. Its user declares `extern const dj_embedded dj_embedded_NAME`. */
typedef struct {
    const dj_embedded_file *files;
    size_t count;
} dj_embedded;

/* Names the data and the version of the code that derive results from text. See src/indexers/stamp.c. */
extern const char dj_derivation_stamp[];

#endif
