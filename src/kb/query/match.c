/* The steps of a match, in order. */
#include <stdlib.h>

#include "diagnose/environment.h"
#include "kb/query/matching.h"
#include "kb/query/share.h"
#include "store/mismatches.h"
#include "store/settings.h"
#include "text/lines.h"

enum {
    DEFAULT_LIMIT = 5,
    LARGEST_LIMIT = 1000,
    STALE_CANDIDATES = 40, /* with stale fingerprints, words alone must bring up the right report */
    LONGEST_EXCERPT = 2 << 20,
};

/* Passes a log to the patterns, and keeps its opening, which is all of it if it is an excerpt. */
typedef struct {
    dj_writer writer;
    dj_writer *patterns;
    dj_buf opening;
} pattern_feed;

static dj_status feed_patterns(dj_writer *self, dj_str bytes, dj_error *error) {
    pattern_feed *feed = (pattern_feed *)self;
    dj_buf_add(&feed->opening, dj_str_slice(bytes, 0, LONGEST_EXCERPT - feed->opening.len));
    DJ_TRY(dj_buf_check(&feed->opening, error));
    return feed->patterns->write(feed->patterns, bytes, error);
}

/* Patterns count line feeds, while causes are numbered by an excerpt's marks. */
static int64_t marked_number(dj_str opening, int64_t counted) {
    dj_marked_text text = {.rest = opening};
    dj_str line;
    while (text.lines_read < counted && dj_marked_text_next(&text, &line)) {
    }
    return text.number + counted - text.lines_read;
}

/* Reading may take as long as the build, so no transaction stays open across it. */
static dj_status read_log(dj_matching *match, const dj_input *input, const dj_match_options *options, dj_error *error) {
    dj_kb *kb = match->kb;
    dj_patterns *patterns = NULL;
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_status status = dj_kb_end(kb, dj_matching_load_patterns(match, &patterns, error), NULL, error);
    pattern_feed feed = {.writer = {feed_patterns}, .patterns = patterns ? dj_patterns_writer(patterns) : NULL};
    if (status == DJ_OK) {
        dj_diagnose_options diagnose = {
            .baseline = kb->baseline, .context = options->context, .why = options->why, .excerpt = true};
        status = dj_log_read(kb, input, &diagnose, patterns ? &feed.writer : NULL, &match->log, error);
    }
    if (status == DJ_OK && patterns) {
        status = dj_patterns_finish(patterns, &match->arena, &match->hits, error);
    }
    for (size_t i = 0; i < match->hits.count; i++) {
        dj_pattern_hit *hit = &match->hits.items[i];
        hit->line = marked_number(dj_buf_str(&feed.opening), hit->line);
        hit->last_line = marked_number(dj_buf_str(&feed.opening), hit->last_line);
    }
    dj_buf_free(&feed.opening);
    dj_patterns_close(patterns);
    return status;
}

static dj_status find_related(dj_matching *match, dj_error *error) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    dj_buf causes = {0};
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        if (diagnosis->causes.items[i].independent) {
            dj_buf_add_line(&causes, diagnosis->causes.items[i].text);
        }
    }
    dj_document_text query = {.title = dj_log_heading(diagnosis->excerpt),
                              .causes = dj_arena_take(&match->arena, &causes),
                              .body = diagnosis->excerpt};
    size_t limit = match->limit + (match->kb->stale ? STALE_CANDIDATES : 0);
    return dj_find_related(match->kb, &query, match->project, limit, &match->arena, &match->related, error);
}

static dj_status drop_refused_related(dj_matching *match, dj_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < match->related.count; i++) {
        dj_related related = match->related.items[i];
        dj_pairs marked = dj_store_mismatches(match->kb->store, related.report, &match->arena);
        bool refused = false;
        DJ_TRY(dj_matching_is_refused(match, &marked, DJ_ABSENT, &refused, error));
        if (related.report && !refused) {
            match->related.items[kept++] = related;
        }
    }
    match->related.count = kept;
    return DJ_OK;
}

static dj_status find_builtin(dj_matching *match, size_t index, dj_error *error) {
    cJSON *found = match->answers[index].builtin = cJSON_CreateArray();
    if (!found) {
        return DJ_FAIL_MEMORY(error);
    }
    DJ_TRY(dj_builtin_match(match->kb->builtin, &match->log.diagnosis, index, &match->environment, found, error));
    for (cJSON *entry = found->child, *next = NULL; entry; entry = next) {
        next = entry->next;
        dj_pairs marked = dj_store_settings(match->kb->store, dj_json_str(entry, "id"), &match->arena);
        bool refused = false;
        DJ_TRY(dj_matching_is_refused(match, &marked, index, &refused, error));
        if (refused) {
            cJSON_Delete(cJSON_DetachItemViaPointer(found, entry));
        }
    }
    return DJ_OK;
}

static int by_score(double first, int64_t first_report, double second, int64_t second_report) {
    if (first != second) {
        return first > second ? -1 : 1;
    }
    return (first_report < second_report) - (first_report > second_report); /* the newer first */
}

static int same_by_score(const void *a, const void *b) {
    const dj_same_report *first = a;
    const dj_same_report *second = b;
    return by_score(first->score, first->report, second->score, second->report);
}

static int related_by_score(const void *a, const void *b) {
    const dj_related *first = a;
    const dj_related *second = b;
    return by_score(first->score, -first->report, second->score, -second->report); /* an original precedes its copies */
}

static dj_status find_answers(dj_matching *match, dj_error *error) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    dj_environment_read(&match->arena, diagnosis->excerpt, &match->environment);
    DJ_TRY(find_related(match, error));
    DJ_TRY(dj_matching_answer_hits(match, error));
    DJ_TRY(dj_matching_find_same(match, error));
    DJ_TRY(drop_refused_related(match, error));
    if (match->related.count) {
        qsort(match->related.items, match->related.count, sizeof *match->related.items, related_by_score);
    }
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        dj_answer *answer = &match->answers[i];
        if (answer->reports.count) {
            qsort(answer->reports.items, answer->reports.count, sizeof *answer->reports.items, same_by_score);
        }
        if (diagnosis->causes.items[i].independent && !match->kb->options.no_builtin) {
            DJ_TRY(find_builtin(match, i, error));
        }
    }
    return DJ_OK;
}

static dj_status answer_log(dj_matching *match, dj_str input, bool why, cJSON *document, dj_error *error) {
    dj_kb *kb = match->kb;
    dj_matching_promote_hits(match);
    match->answers = dj_arena_alloc(&match->arena, match->log.diagnosis.causes.count, sizeof *match->answers);
    if (!match->answers) {
        return DJ_FAIL_MEMORY(error);
    }
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_kb_notice_if_stale(kb);
    dj_status status = match->log.diagnosis.outcome == DJ_OUTCOME_PASSED ? DJ_OK : find_answers(match, error);
    status = status == DJ_OK ? dj_matching_write(match, input, why, document, error) : status;
    for (size_t i = 0; i < match->log.diagnosis.causes.count; i++) {
        cJSON_Delete(match->answers[i].builtin);
    }
    return dj_kb_end(kb, status == DJ_OK ? dj_arena_check(&match->arena, error) : status, NULL, error);
}

dj_status dj_kb_match(dj_kb *kb, const dj_input *input, const dj_match_options *options, cJSON **result,
                      dj_error *error) {
    size_t limit = options->limit ? options->limit : DEFAULT_LIMIT;
    dj_matching match = {.kb = kb, .project = options->project, .limit = limit < LARGEST_LIMIT ? limit : LARGEST_LIMIT};
    cJSON *document = cJSON_CreateObject();
    dj_status status = read_log(&match, input, options, error);
    status = status == DJ_OK ? dj_share_adopt_key(&match, input->key, error) : status;
    status = status == DJ_OK ? answer_log(&match, input->name, options->why, document, error) : status;
    status = status == DJ_OK && options->share ? dj_share_add(&match, options, document, error) : status;
    dj_diagnosis_free(&match.log.diagnosis);
    dj_arena_free(&match.arena);
    return dj_json_finish(document, status, result, error);
}
