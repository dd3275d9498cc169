/* Choosing which matches to list, and writing them with the verdict. */
#include "base/map.h"
#include "diagnose/environment.h"
#include "kb/derive/scrub.h"
#include "kb/query/documents.h"
#include "kb/query/fix_pool.h"
#include "kb/query/matching.h"
#include "match/sameness.h"
#include "model/names.h"
#include "store/failures.h"
#include "store/reports.h"

enum {
    MOST_FIXES = 6,
    MOST_FAILED_FIXES = 3,
    MOST_READ = 24, /* of one failure's threads and fixes, so that a match takes no longer for a common failure */
};

/* How many of one cause's matches are listed. */
typedef struct {
    DJ_LIST(const dj_same_report *) reports;
    size_t next_report;
    size_t builtin;
} share;

typedef struct {
    dj_matching *match;
    cJSON *matches;
    dj_map listed;
    size_t count;
} listing;

/* Counts the key as listed, and says whether it was new. */
static bool list_once(listing *list, uint64_t key) {
    return dj_map_add(&list->listed, key, &list->match->arena.failed);
}

/* A report is listed once, unless it is the best answer to several causes. */
static bool take_report(listing *list, const dj_answer *answer, share *taken) {
    while (taken->next_report < answer->reports.count) {
        const dj_same_report *same = &answer->reports.items[taken->next_report++];
        if (list_once(list, (uint64_t)same->report) || taken->reports.count == 0) {
            DJ_PUSH(&list->match->arena, &taken->reports, same);
            return true;
        }
    }
    return false;
}

/* Causes take turns, so that each gets an answer. A cause's best report comes first, then the shipped knowledge. */
static void choose(listing *list, share *shares) {
    dj_matching *match = list->match;
    for (bool took = true; took;) {
        took = false;
        for (size_t i = 0; i < match->log.diagnosis.causes.count && list->count < match->limit; i++) {
            const dj_answer *answer = &match->answers[i];
            bool has_builtin = shares[i].builtin < (size_t)cJSON_GetArraySize(answer->builtin);
            bool builtin_turn = has_builtin && (shares[i].next_report || !answer->reports.count);
            shares[i].builtin += builtin_turn;
            if (builtin_turn || take_report(list, answer, &shares[i])) {
                took = true;
                list->count++;
            }
        }
    }
}

/* The best few, the best few that failed, and always the one that a person added last. */
static dj_fixes shortlist(const dj_fixes *ranked, dj_arena *arena) {
    int64_t newest = 0;
    for (size_t i = 0; i < ranked->count; i++) {
        newest = dj_fix_is_added(&ranked->items[i]) && ranked->items[i].id > newest ? ranked->items[i].id : newest;
    }
    dj_fixes listed = {0};
    size_t failed = 0;
    for (size_t i = 0; i < ranked->count; i++) {
        const dj_fix *fix = &ranked->items[i];
        bool has_room = fix->standing == DJ_FIX_FAILED ? failed++ < MOST_FAILED_FIXES : i < MOST_FIXES;
        if (has_room || fix->id == newest) {
            DJ_PUSH(arena, &listed, *fix);
        }
    }
    return listed;
}

static void add_fixes(dj_matching *match, const dj_same_report *same, bool fills_patterns, cJSON *object) {
    dj_fix_pool pool = {match->kb, &match->arena, .environment = &match->environment, .project = match->project,
                        .most_read = MOST_READ};
    dj_fix_pool_add_report(&pool, same->report, &same->causes, same->twin);
    (same->proven ? dj_fix_pool_add_failure : dj_fix_pool_add_given)(&pool, same->failure);
    dj_fixes ranked = dj_fix_pool_ranked(&pool);
    dj_fixes fixes = shortlist(&ranked, &match->arena);
    for (size_t i = 0; fills_patterns && i < fixes.count; i++) {
        dj_str filled = dj_patterns_fill(&match->arena, fixes.items[i].text, same->report, &match->hits);
        fixes.items[i].text = dj_scrub_text(&match->arena, filled);
    }
    dj_add_fixes(match->kb, object, &fixes);
    dj_json_add_count(object, "more_fixes", (int64_t)(ranked.count - fixes.count));
}

static dj_status add_match(listing *list, const dj_same_report *same, size_t cause, dj_error *error) {
    dj_matching *match = list->match;
    cJSON *object = dj_json_add_object(list->matches, NULL);
    DJ_TRY(dj_kb_add_report_summary(match->kb, same->report, object, error));
    dj_json_add_text(object, "relation", cause == DJ_ABSENT ? "related" : "same");
    if (cause != DJ_ABSENT) {
        dj_json_add_int(object, "cause", (int64_t)cause);
    }
    dj_json_add_score(object, "score", same->score);
    dj_json_add_strs(object, "why", &same->why);
    dj_strs differences = {0};
    dj_pairs theirs = dj_store_environment(match->kb->store, same->report, &match->arena);
    dj_environment_compare(&match->arena, &match->environment, &theirs, &differences);
    if (differences.count) {
        dj_json_add_strs(object, "differs", &differences);
    }
    add_fixes(match, same, cause != DJ_ABSENT && same->twin == DJ_ABSENT, object);
    return DJ_OK;
}

static dj_status add_matches(listing *list, dj_error *error) {
    dj_matching *match = list->match;
    size_t cause_count = match->log.diagnosis.causes.count;
    share *shares = dj_arena_alloc(&match->arena, cause_count, sizeof *shares);
    if (!shares) {
        return DJ_FAIL_MEMORY(error);
    }
    choose(list, shares);
    for (size_t i = 0; i < cause_count; i++) {
        for (size_t k = 0; k < shares[i].reports.count; k++) {
            DJ_TRY(add_match(list, shares[i].reports.items[k], i, error));
        }
        for (size_t k = 0; k < shares[i].builtin; k++) {
            dj_json_add(list->matches, NULL, cJSON_DetachItemFromArray(match->answers[i].builtin, 0));
        }
    }
    for (size_t i = 0; i < match->related.count && list->count < match->limit; i++) {
        const dj_related *related = &match->related.items[i];
        if (list_once(list, (uint64_t)related->report)) {
            /* Words alone never score as high as a shared failure. */
            dj_same_report entry = {.report = related->report,
                                    .score = related->score * DJ_LOWEST_SAME_SCORE,
                                    .why = related->why,
                                    .causes = dj_store_causes(match->kb->store, related->report, &match->arena)};
            entry.failure = entry.causes.count ? entry.causes.items[0].place.failure : 0;
            DJ_TRY(add_match(list, &entry, DJ_ABSENT, error));
            list->count++;
        }
    }
    return DJ_OK;
}

static const char *verdict_of(const dj_matching *match, size_t known, size_t independent) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    if (diagnosis->outcome == DJ_OUTCOME_PASSED) {
        return "no-failure";
    }
    if (diagnosis->outcome == DJ_OUTCOME_WRAPPERS) {
        return "no-cause";
    }
    if (known) {
        return known == independent && !diagnosis->unlisted ? "known" : "partly-known";
    }
    return match->related.count ? "related" : "new";
}

dj_status dj_matching_write(dj_matching *match, dj_str input, bool why, cJSON *document, dj_error *error) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    cJSON *object = dj_json_first(dj_add_diagnosis(document, input, diagnosis, why));
    size_t independent = 0;
    size_t known = 0;
    size_t retryable = 0;
    for (size_t i = 0; i < diagnosis->causes.count && object; i++, object = object->next) {
        const dj_cause *cause = &diagnosis->causes.items[i];
        const dj_answer *answer = &match->answers[i];
        bool is_known = answer->reports.count || dj_json_first(answer->builtin);
        independent += cause->independent;
        retryable += cause->independent && cause->retryable;
        known += is_known;
        dj_json_add_bool(object, "known", is_known);
        dj_json_add_id(object, "failure", DJ_ID_FAILURE, answer->failure);
        if (cause->independent && !match->kb->options.no_builtin) {
            DJ_TRY(dj_builtin_advise(match->kb->builtin, cause, object, error));
        }
    }
    dj_json_add_text(document, "verdict", verdict_of(match, known, independent));
    dj_json_add_bool(document, "retryable", independent && retryable == independent && !diagnosis->unlisted);
    listing list = {.match = match, .matches = dj_json_add_array(document, "matches")};
    dj_status status = add_matches(&list, error);
    dj_map_free(&list.listed);
    return status;
}
