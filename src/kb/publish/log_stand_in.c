#include "kb/publish/log_stand_in.h"

#include <inttypes.h>

#include "kb/derive/reproduce.h"
#include "store/occurrences.h"
#include "text/local_paths.h"

enum { LONGEST_TITLE = 200 };

static dj_str without_branch(dj_str text, dj_str branch, dj_arena *arena) {
    if (!branch.len || dj_str_is(branch, "main") || dj_str_is(branch, "master") ||
        dj_str_find(text, branch) == DJ_ABSENT) {
        return text;
    }
    dj_buf out = {0};
    for (size_t at; (at = dj_str_find(text, branch)) != DJ_ABSENT;) {
        size_t end = at + branch.len;
        bool is_whole = (at == 0 || !dj_is_alnum(text.ptr[at - 1])) && (end == text.len || !dj_is_alnum(text.ptr[end]));
        dj_buf_add(&out, dj_str_slice(text, 0, at));
        dj_buf_add(&out, is_whole ? DJ_STR("BRANCH") : branch);
        text = dj_str_from(text, end);
    }
    dj_buf_add(&out, text);
    return dj_arena_take(arena, &out);
}

static dj_str without_branches(dj_kb *kb, int64_t log, dj_str text, dj_arena *arena) {
    dj_occurrences runs = dj_store_report_occurrences(kb->store, log, SIZE_MAX, arena);
    for (size_t i = 0; i < runs.count; i++) {
        const dj_pairs *meta = &runs.items[i].where.meta;
        for (size_t k = 0; k < meta->count; k++) {
            if (dj_str_is(meta->items[k].key, "branch") || dj_str_is(meta->items[k].key, "base")) {
                text = without_branch(text, meta->items[k].value, arena);
            }
        }
    }
    return text;
}

dj_status dj_log_stand_in(dj_kb *kb, int64_t log, const dj_stored_cause *cause, dj_arena *arena, dj_report *stand_in,
                          dj_error *error) {
    dj_str text = without_branches(kb, log, dj_without_local_folders(arena, cause->text), arena);
    dj_str title = dj_str_trim(text);
    *stand_in = (dj_report){
        .type = DJ_REPORT_LOG,
        .name.key = dj_arena_printf(arena, "F%" PRId64, cause->place.premerge_id),
        .title = dj_str_clip(dj_str_slice(title, 0, dj_str_find_char(title, '\n')), LONGEST_TITLE),
    };
    return dj_reproduce_cause(kb, text, cause->fingerprint, arena, &stand_in->body, error);
}
