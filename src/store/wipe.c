/*
 * Getting erased text out of the file and its write-ahead log. SQLite empties the log only while nobody reads, and
 * Litestream always does. But it restarts the log itself, after which the old text lies unused at the log's end.
 */
#include "os/clock.h"
#include "store/lock.h"
#include "store/upkeep.h"

enum {
    READERS_MILLISECONDS = 2000,
    RESTART_POLLS = 80,
    POLL_MS = 100,
    PAGES_FOR_RESTART = 1001, /* by default, Litestream restarts a log of 1,000 pages at once, and any after a minute */
};

/* From SQLite's file format. The salt changes whenever the log restarts. */
enum { LOG_HEADER_SIZE = 32, FRAME_HEADER_SIZE = 24, SALT_OFFSET = 16 };

#define UNWIPED "area = 'derived' AND name = 'unwiped'"

void dj_store_note_unwiped(dj_store *store) {
    dj_sql_script(store, "INSERT OR IGNORE INTO settings VALUES ('derived', 'unwiped', '0')");
}

bool dj_store_is_unwiped(dj_store *store) {
    return dj_query_number(dj_query_plain(store, "SELECT 1 FROM settings WHERE " UNWIPED));
}

static sqlite3_file *log_file(dj_store *store) {
    sqlite3_file *file = NULL;
    dj_sql_note(store, sqlite3_file_control(store->db, "main", SQLITE_FCNTL_JOURNAL_POINTER, &file));
    return store->status == DJ_OK && file && file->pMethods ? file : NULL;
}

static uint64_t salt_of_log(dj_store *store) {
    uint64_t salt = 0;
    sqlite3_file *file = log_file(store);
    int result = file ? file->pMethods->xRead(file, &salt, sizeof salt, SALT_OFFSET) : SQLITE_OK;
    dj_sql_note(store, result == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : result);
    return salt;
}

/* False if others are in the way. */
static bool checkpoint(dj_store *store, int mode, int *frames) {
    if (store->status != DJ_OK) {
        return false;
    }
    dj_lock_set_busy_limit(store, READERS_MILLISECONDS);
    int result = sqlite3_wal_checkpoint_v2(store->db, "main", mode, frames, NULL);
    dj_lock_set_busy_limit(store, DJ_BUSY_MILLISECONDS);
    return (result & 0xFF) != SQLITE_BUSY && dj_sql_note(store, result);
}

/* Each commit adds a page to the log, and none needs to reach the disk. */
static void lengthen_log(dj_store *store) {
    dj_sql_script(store, "PRAGMA synchronous = NORMAL");
    for (int i = 0; i < PAGES_FOR_RESTART; i++) {
        dj_query_run(dj_query_plain(store, "UPDATE settings SET value = value + 1 WHERE " UNWIPED));
    }
    dj_sql_script(store, "PRAGMA synchronous = FULL");
}

static int64_t commits_by_others(dj_store *store) {
    return dj_query_number(dj_query_plain(store, "PRAGMA data_version"));
}

/* Cuts the log after its last frame in use, as SQLite's journal_size_limit does. False if another program wrote
 * meanwhile. */
static bool cut_unused_end(dj_store *store) {
    int frames = 0;
    int64_t commits = commits_by_others(store);
    if (!checkpoint(store, SQLITE_CHECKPOINT_PASSIVE, &frames)) {
        return false;
    }
    dj_sql_script(store, "BEGIN IMMEDIATE");
    int64_t frame_size = FRAME_HEADER_SIZE + dj_query_number(dj_query_plain(store, "PRAGMA page_size"));
    sqlite3_file *file = commits_by_others(store) == commits ? log_file(store) : NULL;
    bool cut = file && frames >= 0 &&
               dj_sql_note(store, file->pMethods->xTruncate(file, LOG_HEADER_SIZE + frames * frame_size));
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return cut;
}

/* A restart means that every earlier page has reached the file itself. Other writers go on meanwhile. */
static bool wipe_after_restart(dj_store *store, uint64_t salt) {
    bool wiped = false;
    for (int poll = 0; poll < RESTART_POLLS && !wiped && store->status == DJ_OK; poll++) {
        dj_lock_release(store);
        dj_os_sleep_ms(POLL_MS);
        dj_lock_take(store);
        wiped = salt_of_log(store) != salt && cut_unused_end(store);
    }
    return wiped || checkpoint(store, SQLITE_CHECKPOINT_TRUNCATE, NULL);
}

dj_status dj_store_wipe(dj_store *store, bool *wiped, dj_error *error) {
    dj_lock_take(store);
    dj_sql_script(store, "VACUUM");
    *wiped = checkpoint(store, SQLITE_CHECKPOINT_TRUNCATE, NULL);
    if (!*wiped && store->status == DJ_OK) {
        uint64_t salt = salt_of_log(store);
        lengthen_log(store);
        *wiped = wipe_after_restart(store, salt);
    }
    if (*wiped) {
        dj_sql_script(store, "DELETE FROM settings WHERE " UNWIPED);
    }
    dj_lock_release(store);
    return dj_sql_take_status(store, error);
}
