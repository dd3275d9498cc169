#include "kb/publish/log_stand_in.h"

#include <inttypes.h>

#include "kb/derive/derive.h"
#include "kb/derive/reproduce.h"
#include "store/occurrences.h"
#include "store/reports.h"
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

/* The pack's readers lack the publisher's own rules, so they may see another cause on that line, or none. */
static dj_status as_readers_see_it(dj_kb *from, int64_t log, const dj_stored_cause *cause, dj_kb *pack, dj_arena *arena,
                                   const dj_stored_cause **seen, dj_error *error) {
    dj_rules *rules = NULL;
    dj_report report;
    dj_stored_causes causes = {0};
    dj_store_load_report(from->store, log, arena, &report);
    DJ_TRY(dj_kb_rules(pack, &rules, error));
    DJ_TRY(dj_derive_causes(rules, &report, arena, &causes, error));
    *seen = NULL;
    for (size_t i = 0; i < causes.count && !*seen; i++) {
        const dj_membership *place = &causes.items[i].place;
        *seen =
            place->line == cause->place.line && dj_str_equal(place->part, cause->place.part) ? &causes.items[i] : NULL;
    }
    return DJ_OK;
}

dj_status dj_log_stand_in(dj_kb *from, int64_t log, const dj_stored_cause *cause, dj_kb *pack, dj_arena *arena,
                          dj_report *stand_in, dj_error *error) {
    const dj_stored_cause *seen = cause;
    DJ_TRY(from->rule_files.count ? as_readers_see_it(from, log, cause, pack, arena, &seen, error) : DJ_OK);
    *stand_in =
        (dj_report){.type = DJ_REPORT_LOG, .name.key = dj_arena_printf(arena, "F%" PRId64, cause->place.premerge_id)};
    if (!seen) {
        return DJ_OK;
    }
    dj_str text = without_branches(from, log, dj_without_local_folders(arena, seen->text), arena);
    dj_str title = dj_str_trim(text);
    stand_in->title = dj_str_clip(dj_str_slice(title, 0, dj_str_find_char(title, '\n')), LONGEST_TITLE);
    return dj_reproduce_cause(pack, text, seen->fingerprint, arena, &stand_in->body, error);
}
