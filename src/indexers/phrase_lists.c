/* Turns files of named phrase lists into the constants that text/phrase_list.h describes. */
#include <inttypes.h>

#include "base/json.h"
#include "indexers/indexer.h"
#include "text/phrase_list.h"

static const char *const position_names[] = {
    [DJ_LIST_WHOLE] = "whole",       [DJ_LIST_WHOLE_ANY_CASE] = "whole-any-case",
    [DJ_LIST_START] = "start",       [DJ_LIST_END] = "end",
    [DJ_LIST_ANYWHERE] = "anywhere",
};

static bool can_start_match(char byte, dj_str phrase, size_t position) {
    if (position == DJ_LIST_WHOLE_ANY_CASE) {
        return dj_to_lower(byte) == dj_to_lower(phrase.ptr[0]);
    }
    return position == DJ_LIST_END || position == DJ_LIST_ANYWHERE || byte == phrase.ptr[0];
}

static dj_status add_list(const cJSON *list, dj_buf *out, dj_error *error) {
    size_t position = 0;
    while (!dj_str_is(dj_json_str(list, "match"), position_names[position])) {
        if (++position == DJ_COUNT(position_names)) {
            return DJ_FAIL(error, DJ_INVALID, "%s: \"match\" must be whole, whole-any-case, start, end or anywhere",
                           list->string);
        }
    }
    uint64_t first_bytes[4] = {0};
    size_t count = 0;
    dj_buf_printf(out, "static const dj_str %s[] = {\n", list->string);
    DJ_JSON_EACH(item, dj_json_get(list, "phrases")) {
        dj_str phrase = dj_json_str(item, NULL);
        if (!phrase.len) {
            return DJ_FAIL(error, DJ_INVALID, "%s: a phrase must be text that is not empty", list->string);
        }
        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            first_bytes[byte / 64] |= (uint64_t)can_start_match((char)byte, phrase, position) << byte % 64;
        }
        dj_buf_putc(out, '{');
        dj_indexer_add_literal(out, phrase);
        dj_buf_printf(out, ", %zu},\n", phrase.len);
        count++;
    }
    dj_buf_printf(out, "};\nconst dj_phrase_list dj_list_%s = {%zu, %s, %zu, {", list->string, position, list->string,
                  count);
    for (size_t i = 0; i < DJ_COUNT(first_bytes); i++) {
        dj_buf_printf(out, "%" PRIu64 "U, ", first_bytes[i]);
    }
    dj_buf_puts(out, "}};\n");
    return count ? DJ_OK : DJ_FAIL(error, DJ_INVALID, "%s has no \"phrases\"", list->string);
}

static dj_status add_lists(const cJSON *lists, dj_buf *out, dj_error *error) {
    if (!cJSON_IsObject(lists)) {
        return DJ_FAIL(error, DJ_INVALID, "is not an object of named lists");
    }
    DJ_JSON_EACH(list, lists) {
        DJ_TRY(add_list(list, out, error));
    }
    return DJ_OK;
}

static dj_status index_lists(const dj_embedded *inputs, dj_arena *arena, dj_buf *out, dj_error *error) {
    (void)arena;
    dj_buf_puts(out, "#include \"text/phrase_list.h\"\n");
    for (size_t i = 0; i < inputs->count; i++) {
        cJSON *lists = NULL;
        dj_status status = dj_json_parse(inputs->files[i].content, &lists, error);
        status = status == DJ_OK ? add_lists(lists, out, error) : status;
        cJSON_Delete(lists);
        if (status != DJ_OK) {
            dj_error_prefix(error, "%s", inputs->files[i].name);
            return status;
        }
    }
    return DJ_OK;
}

int main(int argc, char **argv) {
    return dj_indexer_main(argc, argv, index_lists);
}
