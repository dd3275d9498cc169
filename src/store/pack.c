#include "store/pack.h"

#include <stdio.h>

#include "base/wordlist.h"
#include "os/files.h"
#include "store/copy.h"
#include "store/migrate.h"
#include "store/settings.h"

#define AREA DJ_STR("pack")

bool dj_is_pack_name(dj_str name) {
    for (size_t i = 0; i < name.len; i++) {
        if (!dj_is_alnum(name.ptr[i]) && (i == 0 || !dj_is_one_of(name.ptr[i], "._-"))) {
            return false;
        }
    }
    return name.len > 0 && name.len <= DJ_LONGEST_PACK_NAME;
}

dj_status dj_store_pack_name(dj_store *pack, dj_arena *arena, dj_str *name, dj_error *error) {
    *name = dj_store_setting(pack, AREA, DJ_STR("name"), arena);
    DJ_TRY(dj_store_check(pack, error));
    return dj_is_pack_name(*name)
               ? DJ_OK
               : DJ_FAIL(error, DJ_INVALID, "%s: the pack is damaged (it has no valid name); get a new copy",
                         pack->options.path);
}

dj_time dj_store_pack_created(dj_store *pack) {
    return DJ_NUMBER(pack, "SELECT value FROM settings WHERE area = ? AND name = 'created'", DJ_TEXT(AREA));
}

/* Reads only the header, so that a pack which is damaged or newer can be replaced too. */
static bool has_pack_header(const char *path) {
    enum { APPLICATION_ID_OFFSET = 68 };
    dj_fd file = DJ_NO_FD;
    dj_error ignored;
    char id[4] = {0};
    size_t got = 0;
    bool was_read = dj_os_open(path, DJ_OPEN_READ, &file, &ignored) == DJ_OK &&
                    dj_os_read_at(file, APPLICATION_ID_OFFSET, id, sizeof id, &got, &ignored) == DJ_OK;
    dj_os_close(&file);
    return was_read && dj_str_is((dj_str){id, got}, "DEJP");
}

dj_status dj_store_check_pack_path(const char *path, dj_error *error) {
    dj_path_info existing = dj_os_path_info(path);
    bool is_free = existing.type == DJ_PATH_MISSING ||
                   (existing.type == DJ_PATH_FILE && (existing.size == 0 || has_pack_header(path)));
    return is_free ? DJ_OK
                   : DJ_FAIL(error, DJ_INVALID, "%s: exists already, and only an earlier pack is replaced", path);
}

dj_status dj_store_write_pack(dj_store *store, const char *path, dj_str name, dj_time now, dj_error *error) {
    char seal[64];
    snprintf(seal, sizeof seal, "PRAGMA application_id = %d", DJ_PACK_APPLICATION_ID);
    DJ_RUN(store, "INSERT INTO settings VALUES (?1, 'name', ?2), (?1, 'created', ?3)", DJ_TEXT(AREA), DJ_TEXT(name),
           DJ_INT(now));
    dj_sql_script(store, "INSERT INTO report_words (report_words) VALUES ('optimize')");
    dj_sql_script(store, seal);
    DJ_TRY(dj_sql_take_status(store, error));
    return dj_copy_store(store, path, DJ_USUAL_PERMISSIONS, error);
}
