/* The functions of uchardet that we call. */
#ifndef DJ_TEXT_LIBUCHARDET_H
#define DJ_TEXT_LIBUCHARDET_H

#include <uchardet.h>

#include "base/library.h"

#define DJ_UCHARDET_FUNCTIONS(EACH)                                                                                    \
    EACH(uchardet_, data_end)                                                                                          \
    EACH(, uchardet_delete)                                                                                            \
    EACH(uchardet_, get_charset)                                                                                       \
    EACH(uchardet_, handle_data)                                                                                       \
    EACH(, uchardet_new)

typedef struct {
    DJ_UCHARDET_FUNCTIONS(DJ_LIBRARY_MEMBER)
} dj_uchardet_functions;

/* Empty until it is loaded. */
extern dj_uchardet_functions dj_uchardet;
dj_status dj_uchardet_load(dj_error *error);

#endif
