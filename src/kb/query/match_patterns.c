/* Matching a log to the known failures that people described by a pattern. */
#include <inttypes.h>

#include "kb/derive/scrub.h"
#include "kb/query/matching.h"
#include "store/mismatches.h"
#include "store/occurrences.h"
#include "store/reports.h"

/* Below the very same log, and above any fingerprint: a person wrote the pattern for just this purpose. */
static const double PATTERN_SCORE = 0.995;

dj_status dj_matching_load_patterns(dj_matching *match, dj_patterns **patterns, dj_error *error) {
    dj_store *store = match->kb->store;
    dj_ids owners = dj_store_pattern_owners(store, &match->arena);
    for (size_t i = 0; i < owners.count; i++) {
        dj_report report = {0};
        if (dj_store_report_in_project(store, owners.items[i], match->project)) {
            dj_store_load_patterns(store, owners.items[i], &match->arena, &report);
        }
        for (size_t k = 0; k < report.patterns.count; k++) {
            DJ_TRY(*patterns ? DJ_OK : dj_patterns_open(patterns, error));
            DJ_TRY(dj_patterns_add(*patterns, owners.items[i], &report.patterns.items[k], error));
        }
    }
    return DJ_OK;
}

/* An error that merely lies between the two ends of a match is not what the pattern describes. */
static bool touches(const dj_pattern_hit *hit, const dj_cause *cause) {
    return (hit->line >= cause->first_line && hit->line <= cause->last_line) ||
           (hit->last_line >= cause->first_line && hit->last_line <= cause->last_line);
}

/* Whether any hit of the owner lies in the cause. */
static bool owner_touches(const dj_pattern_hits *hits, int64_t owner, const dj_cause *cause) {
    for (size_t i = 0; i < hits->count; i++) {
        if (hits->items[i].owner == owner && touches(&hits->items[i], cause)) {
            return true;
        }
    }
    return false;
}

static bool is_first_of_owner(const dj_pattern_hits *hits, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (hits->items[i].owner == hits->items[index].owner) {
            return false;
        }
    }
    return true;
}

static dj_cause cause_of(dj_arena *arena, const dj_pattern_hit *hit) {
    dj_str text = dj_scrub_text(arena, dj_str_trim(hit->text));
    uint64_t fingerprint = dj_str_hash(text, 0);
    return (dj_cause){.line = hit->line,
                      .first_line = hit->line,
                      .last_line = hit->last_line,
                      .text = text,
                      .independent = true,
                      .kind = DJ_STR("error"),
                      .fingerprint = fingerprint,
                      .detail = fingerprint};
}

void dj_matching_promote_hits(dj_matching *match) {
    dj_diagnosis *diagnosis = &match->log.diagnosis;
    if (diagnosis->outcome == DJ_OUTCOME_PASSED) {
        match->hits.count = 0;
    }
    for (size_t i = 0; i < match->hits.count; i++) {
        const dj_pattern_hit *hit = &match->hits.items[i];
        bool placed = !is_first_of_owner(&match->hits, i);
        for (int independent = 1; independent >= 0; independent--) {
            for (size_t k = 0; k < diagnosis->causes.count && !placed; k++) {
                dj_cause *cause = &diagnosis->causes.items[k];
                placed = cause->independent == independent && owner_touches(&match->hits, hit->owner, cause);
                cause->independent |= placed;
            }
        }
        /* A hit outside every cause answers only itself, so that it cannot hide a new failure. */
        if (!placed) {
            DJ_PUSH(&match->arena, &diagnosis->causes, cause_of(&match->arena, hit));
            diagnosis->outcome = DJ_OUTCOME_CAUSE;
            diagnosis->hint = DJ_STR("");
        }
    }
}

dj_status dj_matching_answer_hits(dj_matching *match, dj_error *error) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    for (size_t i = 0; i < match->hits.count; i++) {
        int64_t owner = match->hits.items[i].owner;
        for (size_t k = 0; k < diagnosis->causes.count && is_first_of_owner(&match->hits, i); k++) {
            const dj_cause *cause = &diagnosis->causes.items[k];
            bool refused = !cause->independent || !owner_touches(&match->hits, owner, cause);
            if (!refused) {
                dj_pairs marked = dj_store_mismatches(match->kb->store, owner, &match->arena);
                DJ_TRY(dj_matching_is_refused(match, &marked, k, &refused, error));
            }
            if (!refused) {
                dj_same_report same = {.report = owner, .score = PATTERN_SCORE, .twin = DJ_ABSENT};
                DJ_PUSH(&match->arena, &same.why,
                        dj_arena_printf(&match->arena, "its pattern matches the error on line %" PRId64, cause->line));
                DJ_PUSH(&match->arena, &match->answers[k].reports, same);
            }
        }
    }
    return DJ_OK;
}
