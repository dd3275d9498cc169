/* An exported record goes through all that an import does to it before the store, and prints as one that parses. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "kb/derive/scrub.h"
#include "model/combine.h"

static bool parse(dj_str text, dj_arena *arena, dj_record *scrubbed) {
    dj_error error;
    dj_record record;
    cJSON *object = NULL;
    bool parsed =
        dj_json_parse(text, &object, &error) == DJ_OK && dj_record_parse(object, arena, &record, &error) == DJ_OK;
    if (parsed) {
        *scrubbed = dj_scrub_record(arena, &record);
    }
    cJSON_Delete(object);
    return parsed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dj_arena arena = {0};
    dj_buf printed = {0};
    dj_record first;
    dj_record again;
    if (parse((dj_str){(const char *)data, size}, &arena, &first)) {
        dj_record_print(&printed, &first);
        if (!parse(dj_buf_str(&printed), &arena, &again)) {
            abort();
        }
        dj_report_combine(&arena, &first.report, &again.report, INT64_MAX);
        dj_report_parts(&arena, &first.report);
    }
    dj_buf_free(&printed);
    dj_arena_free(&arena);
    return 0;
}
