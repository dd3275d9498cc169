#include "importers/dotnet.h"

#include "importers/json/fields.h"
#include "match/patterns.h"

/* The first fenced block that is a JSON object with "ErrorMessage" or "ErrorPattern". */
static dj_str find_block(dj_str body) {
    for (size_t open; (open = dj_str_find(body, DJ_STR("```"))) != DJ_ABSENT;) {
        body = dj_str_from(body, open + 3);
        size_t close = dj_str_find(body, DJ_STR("```"));
        dj_str block = dj_str_trim(dj_str_slice(body, 0, close));
        bool is_json = dj_str_starts_nocase(block, "json");
        block = dj_str_trim(dj_str_from(block, is_json ? strlen("json") : 0));
        if (dj_str_starts(block, "{") &&
            (dj_str_has(block, "\"ErrorMessage\"") || dj_str_has(block, "\"ErrorPattern\""))) {
            return block;
        }
        body = close == DJ_ABSENT ? DJ_STR("") : dj_str_from(body, close + 3);
    }
    return DJ_STR("");
}

/* A service's error reply may have an ErrorMessage too, but it comes with keys of its own. */
static bool has_only_known_keys(const cJSON *block) {
    DJ_JSON_EACH(item, block) {
        dj_str key = dj_str_of(item->string);
        if (!dj_str_is(key, "ErrorMessage") && !dj_str_is(key, "ErrorPattern") && !dj_str_is(key, "BuildRetry") &&
            !dj_str_is(key, "ExcludeConsoleLog")) {
            return false;
        }
    }
    return true;
}

static dj_pattern pattern_of(dj_source *source, const cJSON *value, dj_pattern_type type) {
    dj_pattern pattern = {.type = type};
    bool many = cJSON_IsArray(value);
    for (const cJSON *step = many ? value->child : value; step; step = many ? step->next : NULL) {
        if (dj_str_trim(dj_json_str(step, NULL)).len) {
            DJ_PUSH(&source->arena, &pattern.steps, dj_arena_copy(&source->arena, dj_json_str(step, NULL)));
        }
    }
    return pattern;
}

static dj_status read_pattern(dj_source *source, dj_str text, dj_report *report, dj_error *error) {
    cJSON *block = NULL;
    bool marked = dj_str_has(text, "\"BuildRetry\"") || dj_str_has(text, "\"ErrorPattern\"");
    dj_status status = dj_json_parse_leniently(text, true, &block, error);
    if (status != DJ_OK) {
        return status == DJ_INVALID && !marked ? DJ_OK : status;
    }
    dj_pattern pattern = pattern_of(source, dj_field(block, "ErrorPattern"), DJ_PATTERN_REGEX_NOCASE);
    if (!pattern.steps.count) {
        pattern = pattern_of(source, dj_field(block, "ErrorMessage"), DJ_PATTERN_LITERAL);
    }
    bool wanted = pattern.steps.count && (marked || has_only_known_keys(block));
    cJSON_Delete(block);
    if (wanted) {
        DJ_TRY(dj_pattern_check(&pattern, error));
        DJ_PUSH(&source->arena, &report->patterns, pattern);
    }
    return DJ_OK;
}

dj_status dj_dotnet_read_block(dj_source *source, dj_report *report, dj_error *error) {
    enum { LARGEST_BLOCK = 64 << 10 };
    dj_str text = dj_str_has(report->body, "\"Error") ? find_block(report->body) : DJ_STR("");
    dj_status status = text.len && text.len <= LARGEST_BLOCK ? read_pattern(source, text, report, error) : DJ_OK;
    if (status == DJ_INVALID) {
        dj_error_prefix(error, "issue %.*s is kept, but its known-issue block cannot be honoured",
                        DJ_FMT(report->name.key));
        dj_emit_rejection(source, (dj_position){0}, error->message);
        return DJ_OK;
    }
    return status;
}
