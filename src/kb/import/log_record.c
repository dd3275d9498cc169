#include "kb/import/log_record.h"

#include "text/prose.h"

enum { LONGEST_TITLE = 200 };

static dj_str title_of(const dj_diagnosis *diagnosis, const dj_log_origin *origin) {
    if (origin->title.len) {
        return origin->title;
    }
    if (dj_is_written_report(diagnosis->excerpt)) {
        return dj_written_title(diagnosis->excerpt);
    }
    dj_str cause = diagnosis->causes.count ? dj_str_trim(diagnosis->causes.items[0].text) : DJ_STR("");
    dj_str line = {0};
    dj_str_next_line(&cause, &line);
    return dj_str_or(line, dj_str_or(dj_str_basename(origin->source), DJ_STR("A log with no known cause")));
}

static uint64_t key_of(const dj_occurrence *given) {
    if (!given->time && !given->project.len && !given->url.len && !given->meta.count) {
        return 0;
    }
    uint64_t key = dj_str_hash(given->url, dj_str_hash(given->project, (uint64_t)given->time));
    for (size_t i = 0; i < given->meta.count; i++) { /* summed, as their order means nothing */
        key += dj_str_hash(given->meta.items[i].value, dj_str_hash(given->meta.items[i].key, 0));
    }
    return key;
}

/* Adds what the file says of a run, unless the user gave that key. */
static void add_meta(dj_arena *arena, dj_pairs *meta, const char *key, dj_str value) {
    bool is_given = false;
    for (size_t i = 0; i < meta->count; i++) {
        is_given |= dj_str_is(meta->items[i].key, key);
    }
    if (value.len && !is_given) {
        DJ_PUSH(arena, meta, (dj_pair){dj_str_of(key), value});
    }
}

dj_record dj_record_of_log(dj_arena *arena, const dj_diagnosed_log *log, const dj_log_origin *origin) {
    dj_stored_occurrence occurrence = {.where = origin->given, .key = key_of(&origin->given)};
    occurrence.key += origin->given.time ? 0 : origin->run;
    occurrence.where.time = origin->given.time ? origin->given.time : origin->seen;
    occurrence.where.meta = (dj_pairs){0};
    for (size_t i = 0; i < origin->given.meta.count; i++) {
        DJ_PUSH(arena, &occurrence.where.meta, origin->given.meta.items[i]);
    }
    add_meta(arena, &occurrence.where.meta, "job", origin->job);
    add_meta(arena, &occurrence.where.meta, "rerun", dj_str_of(origin->flaky ? "passed" : ""));
    dj_record record = {
        .report =
            {
                .type = DJ_REPORT_LOG,
                .name = {origin->given.project, dj_str_of(log->key)},
                .url = origin->given.url,
                .source = origin->source,
                .title = dj_str_clip(title_of(&log->diagnosis, origin), LONGEST_TITLE),
                .body = log->diagnosis.excerpt,
                .created = occurrence.where.time,
            },
    };
    DJ_PUSH(arena, &record.occurrences, occurrence);
    return record;
}
