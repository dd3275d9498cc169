/* The functions of libcurl that we call. */
#ifndef DJ_HTTP_LIBCURL_H
#define DJ_HTTP_LIBCURL_H

#include <curl/curl.h>

#include "base/library.h"

#define DJ_CURL_FUNCTIONS(EACH)                                                                                        \
    EACH(curl_, easy_cleanup)                                                                                          \
    EACH(curl_, easy_getinfo)                                                                                          \
    EACH(curl_, easy_init)                                                                                             \
    EACH(curl_, easy_perform)                                                                                          \
    EACH(curl_, easy_reset)                                                                                            \
    EACH(curl_, easy_setopt)                                                                                           \
    EACH(curl_, easy_strerror)                                                                                         \
    EACH(curl_, free)                                                                                                  \
    EACH(curl_, slist_append)                                                                                          \
    EACH(curl_, slist_free_all)                                                                                        \
    EACH(curl_, url)                                                                                                   \
    EACH(curl_, url_cleanup)                                                                                           \
    EACH(curl_, url_get)                                                                                               \
    EACH(curl_, url_set)

typedef struct {
    DJ_CURL_FUNCTIONS(DJ_LIBRARY_MEMBER)
} dj_curl_functions;

/* Call dj_curl_load before using the table. */
extern dj_curl_functions dj_curl;
dj_status dj_curl_load(dj_error *error);

#endif
