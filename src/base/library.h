/*
 * Shared libraries that are loaded on first use: libcurl, libmicrohttpd, libarchive and uchardet. With their own
 * dependencies, they take longer to load than most logs take to explain. Callers go through a table of functions, as in
 * dj_curl.easy_init(). With the build option DEJAFAIL_LINK_LIBRARIES, the linker fills the tables instead.
 */
#ifndef DJ_BASE_LIBRARY_H
#define DJ_BASE_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

/* A library's header lists its functions in a macro, as EACH(prefix_, name). This makes each a member of the table. */
#define DJ_LIBRARY_MEMBER(prefix, name) __typeof__(prefix##name) *(name);

/* Defines the table NAME, of type NAME_functions, and the function NAME_load. http/libcurl.c is an example. */
#ifdef DJ_LINK_LIBRARIES
#define DJ_LIBRARY_ADDRESS(prefix, name) prefix##name,
#define DJ_DEFINE_LIBRARY(name, FUNCTIONS, file_name)                                                                  \
    name##_functions name = {FUNCTIONS(DJ_LIBRARY_ADDRESS)}; /* NOLINT(bugprone-macro-parentheses): a declaration */   \
    dj_status name##_load(dj_error *error) {                                                                           \
        (void)error;                                                                                                   \
        return DJ_OK;                                                                                                  \
    }
#else
#define DJ_LIBRARY_NAME(prefix, name) #prefix #name,
#define DJ_DEFINE_LIBRARY(name, FUNCTIONS, file_name)                                                                  \
    name##_functions name; /* NOLINT(bugprone-macro-parentheses): a declaration */                                     \
    dj_status name##_load(dj_error *error) {                                                                           \
        static const char *const names[] = {FUNCTIONS(DJ_LIBRARY_NAME) NULL};                                          \
        static dj_library library = {.file = (file_name), .names = names, .table = &(name)};                           \
        return dj_library_load(&library, error);                                                                       \
    }
#endif

typedef struct {
    const char *file;
    const char *const *names; /* ends with NULL */
    void *table;              /* a pointer for each name */
    bool loaded;
} dj_library;

/* Fills the table, once. Any thread may call it. */
dj_status dj_library_load(dj_library *library, dj_error *error);

#endif
