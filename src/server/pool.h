/* A fixed number of knowledge base handles, lent in order of arrival. Their number bounds the server's memory. */
#ifndef DJ_SERVER_POOL_H
#define DJ_SERVER_POOL_H

#include "kb/kb.h"

typedef struct dj_pool dj_pool;
typedef struct dj_notice_switch dj_notice_switch;

typedef struct {
    dj_kb *kb;
    bool must_reopen; /* set by a borrower that changed the handle, so that the next gets a fresh one */
    uint64_t file_version;
    dj_notice_switch *notices;
} dj_lease;

/* Handles open on first use. With `follows_file`, a handle is opened again when the file is replaced or changed. */
dj_status dj_pool_open(const dj_kb_options *options, size_t size, bool follows_file, dj_pool **pool, dj_error *error);
void dj_pool_close(dj_pool *pool);

/* Waits for a free handle. */
dj_status dj_pool_borrow(dj_pool *pool, dj_lease *lease, dj_error *error);
void dj_pool_return(dj_pool *pool, dj_lease *lease);
/* Keeps the handle's notices out of the server's log, until this is undone or the handle is returned. */
void dj_lease_mute(dj_lease *lease, bool muted);

#endif
