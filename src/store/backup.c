/* Backing up the database. */
#include <stdio.h>

#include "os/paths.h"
#include "store/copy.h"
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

/* Nobody may read the copy who may not read the original. Its owner may always write it. */
static unsigned permissions_of_copy(dj_path_info original) {
    return original.type == DJ_PATH_MISSING ? 0600 : (original.permissions & 0666) | 0200;
}

dj_status dj_store_backup(dj_store *store, const char *path, int64_t *bytes, dj_error *error) {
    dj_path_info original = store->options.path ? dj_os_path_info(store->options.path) : (dj_path_info){0};
    DJ_TRY(check_destination(original, path, error));
    DJ_TRY(dj_copy_store(store, path, permissions_of_copy(original), error));
    *bytes = (int64_t)dj_os_path_info(path).size;
    return DJ_OK;
}
