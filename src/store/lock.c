#include "store/lock.h"

#include <stdio.h>

#include "os/clock.h"
#include "os/file_lock.h"

enum { POLL_MS = 2, NOTICE_AFTER_MS = 5000 };

/* Sleeps before another try. False if the wait limit is used up. */
static bool pause_within_limit(dj_store *store) {
    if (store->options.wait_limit_ms && store->waited_ms >= store->options.wait_limit_ms) {
        return false;
    }
    double before = dj_os_clock(); /* measured, because a busy machine oversleeps */
    dj_os_sleep_ms(POLL_MS);
    store->waited_ms += (dj_os_clock() - before) * 1000;
    return true;
}

static int on_busy(void *context, int earlier_tries) {
    dj_store *store = context;
    if (earlier_tries == 0) {
        store->busy_began_ms = store->waited_ms;
    }
    return store->waited_ms - store->busy_began_ms < store->busy_limit_ms && pause_within_limit(store);
}

void dj_lock_set_busy_limit(dj_store *store, int milliseconds) {
    store->busy_limit_ms = milliseconds;
    sqlite3_busy_handler(store->db, on_busy, store);
}

/* Leaves `*taken` false at the wait limit. Polls at first, so that it can tell the user about a long wait. */
static dj_status wait_for_lock(dj_store *store, bool *taken, dj_error *error) {
    double began_ms = store->waited_ms;
    bool is_long = false;
    for (;;) {
        DJ_TRY(dj_os_lock(store->lock, is_long && !store->options.wait_limit_ms, taken, error));
        if (*taken || !pause_within_limit(store)) {
            return DJ_OK;
        }
        if (!is_long && store->waited_ms - began_ms >= NOTICE_AFTER_MS) {
            is_long = true;
            if (store->options.notice) {
                store->options.notice(store->options.notice_context,
                                      "waiting for another process that writes the database");
            }
        }
    }
}

void dj_lock_take(dj_store *store) {
    const char *file = store->status == DJ_OK ? sqlite3_db_filename(store->db, "main") : NULL;
    if (!file || !*file) {
        return; /* nobody else can see a temporary database */
    }
    char path[DJ_LONGEST_PATH + sizeof "-lock"];
    snprintf(path, sizeof path, "%s-lock", file);
    dj_error cause;
    bool taken = false;
    dj_status status = store->lock == DJ_NO_FD ? dj_os_open_lock(path, &store->lock, &cause) : DJ_OK;
    status = status == DJ_OK ? wait_for_lock(store, &taken, &cause) : status;
    if (status == DJ_READ_ONLY) {
        dj_sql_note(store, SQLITE_READONLY);
    } else if (status != DJ_OK) {
        store->status = DJ_FAIL(&store->error, status, "%s-lock: %s", file, cause.message);
    } else if (!taken) {
        dj_sql_note(store, SQLITE_BUSY);
    }
}

void dj_lock_release(dj_store *store) {
    if (store->lock != DJ_NO_FD) {
        dj_os_unlock(store->lock);
    }
}
