/*
 * The SQLite file. A failure sticks: later statements do nothing and reads come back empty, until the transaction's
 * end reports it. So most functions of src/store return values, not a status.
 */
#ifndef DJ_STORE_STORE_H
#define DJ_STORE_STORE_H

#include "base/arena.h"

typedef struct dj_store dj_store;

typedef struct {
    const char *path; /* NULL for an empty store that vanishes on closing */
    bool writable;    /* creates the file and its folder */
    bool may_be_missing;
    bool is_pack;       /* and not a database: it is read-only, and may come from anyone */
    bool checks_whole;  /* for a pack: read all of it now, to find any damage */
    bool only_identify; /* leaves an older file as it is, so the store is fit only for closing */
    int wait_limit_ms;  /* for all waits on locks together; 0 for no limit */
    void (*notice)(void *context, const char *message);
    void *notice_context;
} dj_store_options;

/* Migrates an older file, on a temporary copy if it is read-only. Refuses a newer or foreign one, untouched. */
dj_status dj_store_open(const dj_store_options *options, dj_store **store, dj_error *error);
void dj_store_close(dj_store *store);
int64_t dj_store_schema_version(void);

/* Goes on with a writable temporary copy, so that nothing reaches the file. */
dj_status dj_store_detach(dj_store *store, dj_error *error);
bool dj_store_is_writable(const dj_store *store);
bool dj_store_uses_wal(dj_store *store);

/* A reader sees one state throughout and waits for nobody. Writers queue. Transactions do not nest. */
dj_status dj_store_begin_read(dj_store *store, dj_error *error);
dj_status dj_store_begin_write(dj_store *store, dj_error *error);
/* Commits if `status` and the store are sound, and rolls back if not. Gives the first failure. */
dj_status dj_store_end(dj_store *store, dj_status status, dj_error *error);
dj_status dj_store_check(const dj_store *store, dj_error *error);

#endif
