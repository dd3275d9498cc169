/* The functions of libmicrohttpd that we call. */
#ifndef DJ_SERVER_LIBMICROHTTPD_H
#define DJ_SERVER_LIBMICROHTTPD_H

#include <microhttpd.h>

#include "base/library.h"

#define DJ_MHD_FUNCTIONS(EACH)                                                                                         \
    EACH(MHD_, add_response_header)                                                                                    \
    EACH(MHD_, create_post_processor)                                                                                  \
    EACH(MHD_, create_response_from_buffer)                                                                            \
    EACH(MHD_, destroy_post_processor)                                                                                 \
    EACH(MHD_, destroy_response)                                                                                       \
    EACH(MHD_, get_connection_info)                                                                                    \
    EACH(MHD_, get_connection_values)                                                                                  \
    EACH(MHD_, get_connection_values_n)                                                                                \
    EACH(MHD_, lookup_connection_value)                                                                                \
    EACH(MHD_, lookup_connection_value_n)                                                                              \
    EACH(MHD_, post_process)                                                                                           \
    EACH(MHD_, queue_response)                                                                                         \
    EACH(MHD_, quiesce_daemon)                                                                                         \
    EACH(MHD_, start_daemon)                                                                                           \
    EACH(MHD_, stop_daemon)

typedef struct {
    DJ_MHD_FUNCTIONS(DJ_LIBRARY_MEMBER)
} dj_mhd_functions;

/* Call dj_mhd_load before using the table. */
extern dj_mhd_functions dj_mhd;
dj_status dj_mhd_load(dj_error *error);

#endif
