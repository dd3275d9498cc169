/* Copying the database to a file, which appears whole or not at all. */
#include <stdio.h>

#include "os/files.h"
#include "store/sql.h"
#include "store/upkeep.h"

static dj_status check_destination(dj_path_info original, const char *path, dj_error *error) {
    dj_path_info existing = dj_os_path_info(path);
    if (existing.type == DJ_PATH_MISSING) {
        return DJ_OK;
    }
    if (dj_os_is_same_file(existing, original)) {
        return DJ_FAIL(error, DJ_INVALID, "%s: is the database itself", path);
    }
    char log[DJ_LONGEST_PATH + sizeof "-wal"]; /* SQLite would replay a write-ahead log into the copy */
    snprintf(log, sizeof log, "%s-wal", path);
    if (dj_os_exists(log)) {
        return DJ_FAIL(error, DJ_INVALID, "%s: is a database that is open for writing", path);
    }
    dj_store *earlier = NULL;
    dj_status status = dj_store_open(&(dj_store_options){.path = path, .only_identify = true}, &earlier, error);
    dj_store_close(earlier);
    if (status == DJ_INVALID) {
        dj_error_prefix(error, "only an earlier backup is replaced");
    }
    return status == DJ_INVALID ? status : DJ_OK;
}

static void discard_copy(dj_staged_file *copy) {
    char journal[DJ_LONGEST_PATH + sizeof "-journal"]; /* SQLite leaves it when it cannot write */
    dj_error ignored;
    snprintf(journal, sizeof journal, "%s-journal", copy->temporary_path);
    dj_os_remove_file(journal, &ignored);
    dj_os_discard_file(copy);
}

/* Nobody may read the copy who may not read the original. Its owner may always write it. */
static unsigned permissions_of_copy(dj_path_info original) {
    return original.type == DJ_PATH_MISSING ? 0600 : (original.permissions & 0666) | 0200;
}

dj_status dj_store_backup(dj_store *store, const char *path, int64_t *bytes, dj_error *error) {
    dj_path_info original = store->options.path ? dj_os_path_info(store->options.path) : (dj_path_info){0};
    DJ_TRY(check_destination(original, path, error));
    dj_staged_file copy;
    dj_status status = dj_os_stage_file(path, permissions_of_copy(original), &copy, error);
    if (status == DJ_OK) {
        DJ_RUN(store, "VACUUM INTO ?", DJ_TEXT(dj_str_of(copy.temporary_path)));
        status = dj_sql_take_status(store, error);
        if (status != DJ_OK) {
            discard_copy(&copy);
            dj_error_prefix(error, "cannot write %s", path);
            return status;
        }
        *bytes = (int64_t)dj_os_path_info(copy.temporary_path).size;
        status = dj_os_commit_file(&copy, error);
    }
    if (status != DJ_OK) {
        dj_error_prefix(error, "%s", path);
    }
    return status;
}
