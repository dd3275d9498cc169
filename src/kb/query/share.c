/*
 * No rule can say which lines an answer rests on: a far wrapper, a version or a sentence may tip it. So the lines that
 * the page shows are tried first, then more, and what was added is cut down again for as long as the answer holds.
 */
#include "kb/query/share.h"

#include <inttypes.h>
#include <stdlib.h>

#include "diagnose/environment.h"
#include "kb/derive/scrub.h"
#include "model/names.h"
#include "store/failures.h"
#include "store/reports.h"
#include "text/lines.h"

enum {
    SHORT_TEXT = 3000, /* bytes; once packed, it fits a chat message of 2,000 characters */
    LONGEST_VERSION_LINE = 200,
    NEAR_LINES = 3,
    MOST_TRIALS = 60, /* each is a whole match */
};

/* From the lines that a link always holds to those that it holds last. */
typedef enum { SHOWN, LIKELY, UNLIKELY } need;

typedef struct {
    int64_t number;
    size_t order; /* among lines of one number */
    dj_str text;
    need need;
    bool kept;
} link_line;

typedef struct {
    dj_matching *match;
    dj_match_options options;
    dj_str key;
    dj_buf wanted; /* the gist of the whole log's answer */
    DJ_LIST(link_line) lines;
    size_t shown_bytes;
    size_t trials;
    bool unpasted; /* a few lines of a log look like a paste, whose repairs may change them */
} sharing;

static void add_fields(dj_buf *gist, const cJSON *object, const char *const *keys) {
    for (; *keys; keys++) {
        if (dj_json_get(object, *keys)) {
            dj_buf_puts(gist, *keys);
            dj_json_print(gist, dj_json_get(object, *keys));
        }
    }
}

/* What must not differ. Scores and the lesser leads may, as they turn on every word of a log. */
static void write_gist(dj_buf *gist, const cJSON *answer) {
    dj_str verdict = dj_json_str(answer, "verdict");
    add_fields(gist, answer, (const char *[]){"verdict", "retryable", "hint", NULL});
    dj_buf_puts(gist,
                dj_json_int(answer, "unlisted") ? "unlisted" : ""); /* to give the count could take the whole log */
    DJ_JSON_EACH(cause, dj_json_get(answer, "causes")) {
        add_fields(
            gist, cause,
            (const char *[]){"line", "text", "file", "target", "independent", "fingerprint", "known", "failure", NULL});
    }
    const cJSON *matches = dj_json_get(answer, "matches");
    if (dj_str_is(verdict, "related")) {
        add_fields(gist, dj_json_first(matches), (const char *[]){"id", NULL});
    }
    DJ_JSON_EACH(found, matches) {
        if (dj_str_is(dj_json_str(found, "relation"), "same")) {
            add_fields(gist, found, (const char *[]){"id", "cause", "differs", "fixes", NULL});
        }
    }
}

static int by_place(const void *a, const void *b) {
    const link_line *first = a;
    const link_line *second = b;
    if (first->number != second->number) {
        return first->number < second->number ? -1 : 1;
    }
    return (first->order > second->order) - (first->order < second->order);
}

static void add_line(sharing *share, int64_t number, dj_str text) {
    DJ_PUSH(&share->match->arena, &share->lines,
            (link_line){.number = number, .order = share->lines.count, .text = text, .need = UNLIKELY});
}

static bool has_line(const sharing *share, int64_t number) {
    for (size_t i = 0; i < share->lines.count; i++) {
        if (share->lines.items[i].number == number) {
            return true;
        }
    }
    return false;
}

/* The excerpt's lines, and those outside it that a known failure's pattern matched. */
static void gather_lines(sharing *share) {
    dj_matching *match = share->match;
    dj_marked_text excerpt = {.rest = match->log.diagnosis.excerpt};
    for (dj_str line; dj_marked_text_next(&excerpt, &line);) {
        add_line(share, excerpt.number, line);
    }
    for (size_t i = 0; i < match->hits.count; i++) {
        const dj_pattern_hit *hit = &match->hits.items[i];
        dj_str rest = dj_scrub_text(&match->arena, hit->text);
        int64_t number = hit->line;
        for (dj_str line; dj_str_next_line(&rest, &line); number = rest.len ? number + 1 : number) {
            number = rest.len ? number : hit->last_line;
            if (!has_line(share, number)) {
                add_line(share, number, line);
            }
        }
    }
    if (share->lines.count) {
        qsort(share->lines.items, share->lines.count, sizeof *share->lines.items, by_place);
    }
}

/* Raises the need of the lines numbered `first` to `last`, but for those that would take the shown ones past `room`. */
static void raise_need(sharing *share, int64_t first, int64_t last, need level, size_t room) {
    for (size_t i = 0; i < share->lines.count && share->lines.items[i].number <= last; i++) {
        link_line *line = &share->lines.items[i];
        if (line->number >= first && line->need > level && share->shown_bytes + line->text.len < room) {
            line->need = level;
            share->shown_bytes += level == SHOWN ? line->text.len + 1 : 0;
        }
    }
}

/* The first short line that names each of the log's versions, so that "what differs" stays true as reports come. */
static void show_versions(sharing *share) {
    const dj_pairs *whole = &share->match->environment;
    dj_arena scratch = {0};
    dj_pairs named = {0};
    for (size_t i = 0; i < share->lines.count && named.count < whole->count; i++) {
        const link_line *line = &share->lines.items[i];
        size_t before = named.count;
        dj_strs differences = {0};
        dj_environment_read(&scratch, line->text.len <= LONGEST_VERSION_LINE ? line->text : DJ_STR(""), &named);
        dj_pairs added = {named.count > before ? named.items + before : NULL, named.count - before, 0};
        if (dj_environment_compare(&scratch, whole, &added, &differences) > 0 && !differences.count) {
            raise_need(share, line->number, line->number, SHOWN, SHORT_TEXT);
        } else {
            named.count = before;
        }
    }
    share->match->arena.failed |= scratch.failed;
    dj_arena_free(&scratch);
}

static void weigh_lines(sharing *share) {
    const dj_diagnosis *diagnosis = &share->match->log.diagnosis;
    const dj_cause *causes = diagnosis->causes.items;
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        raise_need(share, causes[i].first_line - NEAR_LINES, causes[i].last_line + NEAR_LINES, LIKELY, SIZE_MAX);
        if (causes[i].independent) {
            raise_need(share, causes[i].line, causes[i].line, SHOWN, SIZE_MAX);
        }
    }
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        raise_need(share, causes[i].first_line, causes[i].last_line, SHOWN, SHORT_TEXT);
    }
    for (size_t i = 0; i < diagnosis->passed_over.count; i++) {
        int64_t number = diagnosis->passed_over.items[i].line;
        raise_need(share, number, number, diagnosis->outcome == DJ_OUTCOME_WRAPPERS ? SHOWN : LIKELY, SIZE_MAX);
    }
    for (size_t i = 0; i < share->match->hits.count; i++) {
        const dj_pattern_hit *hit = &share->match->hits.items[i];
        raise_need(share, hit->line, hit->last_line, LIKELY, SIZE_MAX);
    }
    show_versions(share);
    for (int64_t reach = 1; reach <= (int64_t)share->options.context && share->shown_bytes < SHORT_TEXT; reach++) {
        for (size_t i = 0; i < diagnosis->causes.count && causes[i].independent; i++) {
            raise_need(share, causes[i].first_line - reach, causes[i].last_line + reach, SHOWN, SHORT_TEXT);
        }
    }
    int64_t last = share->lines.count ? share->lines.items[share->lines.count - 1].number : 0;
    raise_need(share, last, last, diagnosis->causes.count ? LIKELY : SHOWN, SIZE_MAX);
}

static void keep_up_to(sharing *share, need level) {
    for (size_t i = 0; i < share->lines.count; i++) {
        share->lines.items[i].kept = share->lines.items[i].need <= level;
    }
}

static bool is_spare(const link_line *line) {
    return line->kept && line->need != SHOWN;
}

/* Writes the kept lines, without the spare ones among those at [from, to). */
static dj_buf write_lines(const sharing *share, size_t from, size_t to) {
    dj_buf text = {0};
    int64_t previous = 0;
    for (size_t i = 0; i < share->lines.count; i++) {
        const link_line *line = &share->lines.items[i];
        if (line->kept && !(i >= from && i < to && is_spare(line))) {
            dj_lines_write_mark(&text, previous, line->number);
            dj_buf_add_line(&text, line->text);
            previous = line->number;
        }
    }
    if (share->unpasted) {
        dj_lines_write_unpasted(&text);
    }
    return text;
}

/* Matches what write_lines gives, as the link's reader will: with no baseline. */
static dj_status try_without(sharing *share, size_t from, size_t to, bool *holds, dj_error *error) {
    dj_kb *kb = share->match->kb;
    dj_buf text = write_lines(share, from, to);
    dj_memory_reader bytes = dj_memory_reader_of(dj_buf_str(&text));
    dj_input input = {.name = DJ_STR("the link"), .bytes = &bytes.reader, .key = share->key};
    dj_baseline *baseline = kb->baseline;
    cJSON *answer = NULL;
    dj_buf gist = {0};
    kb->baseline = NULL;
    dj_status status = dj_buf_check(&text, error);
    status = status == DJ_OK ? dj_kb_match(kb, &input, &share->options, &answer, error) : status;
    kb->baseline = baseline;
    write_gist(&gist, answer);
    *holds = status == DJ_OK && dj_str_equal(dj_buf_str(&gist), dj_buf_str(&share->wanted));
    status = status == DJ_OK ? dj_buf_check(&gist, error) : status;
    share->trials++;
    cJSON_Delete(answer);
    dj_buf_free(&gist);
    dj_buf_free(&text);
    return status == DJ_INVALID ? DJ_OK : status; /* a few lines may look like a binary file */
}

static size_t spare_bytes(const link_line *line) {
    return is_spare(line) ? line->text.len + 1 : 0;
}

/* Tries to drop ever smaller runs of spare lines, as delta debugging does. */
static dj_status cut_down(sharing *share, dj_error *error) {
    link_line *lines = share->lines.items;
    size_t spare = 0;
    for (size_t i = 0; i < share->lines.count; i++) {
        spare += spare_bytes(&lines[i]);
    }
    for (size_t run = spare / 2; run > 0; run /= 2) {
        for (size_t from = 0, to = 0; from < share->lines.count; from = to) {
            if (share->shown_bytes + spare <= SHORT_TEXT || spare <= SHORT_TEXT / 4 || share->trials >= MOST_TRIALS) {
                return DJ_OK;
            }
            size_t bytes = 0;
            while (to < share->lines.count && bytes < run) {
                bytes += spare_bytes(&lines[to++]);
            }
            bool holds = false;
            DJ_TRY(bytes ? try_without(share, from, to, &holds, error) : DJ_OK);
            for (size_t i = from; holds && i < to; i++) {
                spare -= spare_bytes(&lines[i]);
                lines[i].kept = lines[i].need == SHOWN;
            }
        }
    }
    return DJ_OK;
}

static dj_status choose_lines(sharing *share, bool *exact, dj_error *error) {
    for (need level = SHOWN; level <= UNLIKELY; level++) {
        keep_up_to(share, level);
        for (int unpasted = 0; unpasted <= 1; unpasted++) {
            share->unpasted = unpasted;
            DJ_TRY(try_without(share, 0, 0, exact, error));
            if (*exact) {
                return cut_down(share, error);
            }
        }
    }
    share->unpasted = false;
    keep_up_to(share, LIKELY);
    return DJ_OK;
}

static dj_status name_stored_log(sharing *share, dj_error *error) {
    dj_matching *match = share->match;
    DJ_TRY(dj_kb_begin_read(match->kb, error));
    dj_issue_name name = {.key = dj_str_of(match->log.key)};
    int64_t report = dj_store_find_report(match->kb->store, DJ_REPORT_LOG, name);
    share->key = report ? dj_arena_printf(&match->arena, "%c%" PRId64, DJ_ID_REPORT, report) : DJ_STR("");
    return dj_kb_end(match->kb, dj_arena_check(&match->arena, error), NULL, error);
}

dj_status dj_share_add(dj_matching *match, const dj_match_options *options, cJSON *document, dj_error *error) {
    sharing share = {.match = match, .options = *options};
    share.options.share = false;
    gather_lines(&share);
    weigh_lines(&share);
    write_gist(&share.wanted, document);
    bool exact = false;
    dj_status status = dj_buf_check(&share.wanted, error);
    status = status == DJ_OK ? name_stored_log(&share, error) : status;
    status = status == DJ_OK ? choose_lines(&share, &exact, error) : status;
    dj_buf_free(&share.wanted);
    DJ_TRY(status);
    dj_buf text = write_lines(&share, 0, 0);
    cJSON *object = dj_json_add_object(document, "share");
    dj_json_add_str(object, "text", dj_arena_take(&match->arena, &text));
    dj_json_add_optional(object, "key", share.key);
    dj_json_add_bool(object, "exact", exact);
    return dj_arena_check(&match->arena, error);
}

static bool has_causes(const dj_stored_causes *stored, const dj_diagnosis *diagnosis) {
    bool has_all = true;
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        bool found = !diagnosis->causes.items[i].independent;
        for (size_t k = 0; k < stored->count; k++) {
            found |= stored->items[k].fingerprint == diagnosis->causes.items[i].fingerprint;
        }
        has_all &= found;
    }
    return has_all;
}

dj_status dj_share_adopt_key(dj_matching *match, dj_str key, dj_error *error) {
    dj_kb *kb = match->kb;
    int64_t report = dj_id_parse(DJ_ID_REPORT, key);
    if (!report) {
        return DJ_OK;
    }
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_report header = {0};
    dj_stored_causes causes = dj_store_causes(kb->store, report, &match->arena);
    if (dj_store_has_report(kb->store, report) && has_causes(&causes, &match->log.diagnosis)) {
        dj_store_load_header(kb->store, report, &match->arena, &header);
    }
    if (header.type == DJ_REPORT_LOG && header.name.key.len == DJ_LOG_KEY_LENGTH) {
        memcpy(match->log.key, header.name.key.ptr, DJ_LOG_KEY_LENGTH);
    }
    return dj_kb_end(kb, dj_arena_check(&match->arena, error), NULL, error);
}
