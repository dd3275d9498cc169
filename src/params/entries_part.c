#include "params/entries_part.h"

static dj_status add_file(cJSON *list, const dj_entry_file *file, dj_error *error) {
    dj_arena arena = {0};
    dj_str text = {0};
    dj_status status = dj_kb_entry_file_text(file, &arena, &text, error);
    if (status == DJ_OK) {
        cJSON *object = dj_json_add_object(list, NULL);
        dj_json_add_str(object, "name", file->name);
        dj_json_add_str(object, "text", text);
    }
    dj_arena_free(&arena);
    return status == DJ_NO_MEMORY ? status : DJ_OK;
}

dj_status dj_entries_part_write(const dj_entry_files *files, dj_buf *out, dj_error *error) {
    cJSON *part = cJSON_CreateObject();
    cJSON *list = dj_json_add_array(part, "files");
    dj_status status = DJ_OK;
    for (size_t i = 0; i < files->count && status == DJ_OK; i++) {
        status = add_file(list, &files->items[i], error);
    }
    DJ_TRY(dj_json_finish(part, status, &part, error));
    dj_json_print(out, part);
    cJSON_Delete(part);
    return dj_buf_check(out, error);
}

dj_status dj_entries_part_read(const cJSON *part, dj_arena *arena, dj_entry_files *files, dj_error *error) {
    *files = (dj_entry_files){0};
    const cJSON *list = dj_json_get(part, "files");
    if (!cJSON_IsArray(list)) {
        return DJ_FAIL(error, DJ_INVALID, "\"files\" must be an array");
    }
    size_t total = 0;
    DJ_JSON_EACH(item, list) {
        if (!cJSON_IsString(dj_json_get(item, "name")) || !cJSON_IsString(dj_json_get(item, "text"))) {
            return DJ_FAIL(error, DJ_INVALID, "each of \"files\" needs the strings \"name\" and \"text\"");
        }
        dj_str text = dj_json_str(item, "text");
        total += text.len;
        if (files->count == DJ_MOST_ENTRY_FILES || text.len > DJ_LARGEST_ENTRY_FILE || total > DJ_ENTRY_FILES_TOTAL) {
            return DJ_FAIL(error, DJ_TOO_LARGE, "there may be at most %d files, of %d MiB each and %d MiB together",
                           DJ_MOST_ENTRY_FILES, DJ_LARGEST_ENTRY_FILE >> 20, DJ_ENTRY_FILES_TOTAL >> 20);
        }
        dj_str name = dj_arena_copy(arena, dj_json_str(item, "name"));
        DJ_PUSH(arena, files, (dj_entry_file){name, .bytes = dj_arena_copy(arena, text)});
    }
    return dj_arena_check(arena, error);
}
