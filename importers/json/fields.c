#include "importers/json/fields.h"

#include "importers/json/object_end.h"

const cJSON *dj_field(const cJSON *object, const char *key) {
    const cJSON *item = dj_json_get(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

const cJSON *dj_field_either(const cJSON *object, const char *key, const char *other) {
    const cJSON *item = dj_field(object, key);
    return item ? item : dj_field(object, other);
}

int64_t dj_field_number(const cJSON *object, const char *key) {
    const cJSON *item = dj_json_get(object, key);
    int64_t number = dj_json_int(item, NULL);
    if (cJSON_IsString(item) && !dj_str_to_int(dj_str_trim(dj_json_str(item, NULL)), &number)) {
        return 0;
    }
    return number > 0 ? number : 0;
}

dj_time dj_field_time(const cJSON *object, const char *key) {
    static const int64_t year_5000 = 95617584000;
    const cJSON *item = dj_json_get(object, key);
    if (!cJSON_IsNumber(item)) {
        return dj_json_time(item, NULL);
    }
    int64_t count = dj_field_number(item, NULL);
    while (count > year_5000) {
        count /= 1000;
    }
    return count;
}

const cJSON *dj_field_first(const cJSON *list) {
    if (cJSON_IsObject(list)) {
        list = dj_field_either(list, "nodes", "edges");
    }
    return cJSON_IsArray(list) ? list->child : NULL;
}

const cJSON *dj_field_node(const cJSON *item) {
    const cJSON *node = dj_field(item, "node");
    return node ? node : item;
}

dj_str dj_number_text(dj_source *source, int64_t number) {
    return dj_arena_printf(&source->arena, "%lld", (long long)number);
}

dj_status dj_json_parse_leniently(dj_str text, bool needs_mending, cJSON **document, dj_error *error) {
    dj_status status = needs_mending ? DJ_INVALID : dj_json_parse(text, document, error);
    if (status != DJ_INVALID) {
        return status;
    }
    dj_buf mended = {0};
    dj_json_mend(&mended, text);
    status = dj_buf_check(&mended, error);
    if (status == DJ_OK) {
        status = dj_json_parse(dj_buf_str(&mended), document, error);
    }
    dj_buf_free(&mended);
    return status;
}
