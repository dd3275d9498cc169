/* Derives reports on worker threads while the caller reads and writes the database. Results come back in order. */
#ifndef DJ_KB_DERIVE_DERIVE_QUEUE_H
#define DJ_KB_DERIVE_DERIVE_QUEUE_H

#include "kb/derive/derive.h"
#include "kb/handle.h"

typedef struct {
    dj_arena arena;
    dj_report report;
    dj_derived derived;
    bool is_derived; /* `load` filled `derived` too */
} dj_derive_task;

typedef struct {
    void *context;
    /* Both are called on the caller's thread, with each index from 0 in order. */
    void (*load)(void *context, size_t index, dj_derive_task *task);
    dj_status (*save)(void *context, size_t index, dj_derive_task *task, dj_error *error);
    size_t already_derived; /* how many tasks will be loaded with `is_derived` */
} dj_derive_steps;

dj_status dj_derive_each(dj_kb *kb, size_t count, const dj_derive_steps *steps, dj_error *error);

#endif
