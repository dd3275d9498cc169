/* Finding the stored reports that share a failure with a log. */
#include "base/map.h"
#include "kb/derive/derive.h"
#include "kb/query/matching.h"
#include "match/sameness.h"
#include "store/failures.h"
#include "store/fixes.h"
#include "store/mismatches.h"
#include "store/occurrences.h"
#include "store/reports.h"

enum { REPORTS_WITH_FIXES = 3 };

/* An equal fingerprint that proves nothing still deserves a look. */
static const double VAGUE_SCORE = 0.5;

typedef struct {
    int64_t id;
    dj_stored_causes causes;
} candidate;

typedef struct {
    dj_matching *match;
    int64_t identical; /* the report that is this very log, or 0 */
    dj_map seen;
    DJ_LIST(candidate) candidates;
} finding;

dj_status dj_matching_is_refused(dj_matching *match, const dj_pairs *marked, size_t cause, bool *refused,
                                 dj_error *error) {
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    size_t index = cause == DJ_ABSENT ? 0 : cause;
    *refused = false;
    for (size_t i = 0; i < marked->count && !*refused; i++) {
        dj_rules *rules = NULL;
        dj_stored_causes theirs = {0};
        dj_report log = {.type = DJ_REPORT_LOG, .body = marked->items[i].value};
        DJ_TRY(dj_kb_rules(match->kb, &rules, error));
        DJ_TRY(dj_derive_causes(rules, &log, &match->arena, &theirs, error));
        *refused = dj_str_is(marked->items[i].key, match->log.key);
        for (size_t k = 0; k < theirs.count && index < diagnosis->causes.count; k++) {
            const dj_cause *ours = &diagnosis->causes.items[index];
            *refused |= theirs.items[k].fingerprint == ours->fingerprint && theirs.items[k].detail == ours->detail;
        }
    }
    return DJ_OK;
}

/* Stale fingerprints mean nothing, so the report is diagnosed afresh, keeping the failures of causes that stay put. */
static dj_status rederive(dj_matching *match, candidate *report, dj_error *error) {
    dj_rules *rules = NULL;
    dj_report text;
    dj_stored_causes stored = report->causes;
    dj_store_load_report(match->kb->store, report->id, &match->arena, &text);
    DJ_TRY(dj_kb_rules(match->kb, &rules, error));
    DJ_TRY(dj_derive_causes(rules, &text, &match->arena, &report->causes, error));
    for (size_t i = 0; i < report->causes.count; i++) {
        dj_membership *place = &report->causes.items[i].place;
        for (size_t k = 0; k < stored.count && !place->premerge_id; k++) {
            if (stored.items[k].place.line == place->line && dj_str_equal(stored.items[k].place.part, place->part)) {
                *place = stored.items[k].place;
            }
        }
    }
    return DJ_OK;
}

static dj_status consider(finding *find, int64_t id, dj_error *error) {
    dj_matching *match = find->match;
    int64_t *seen = dj_map_put(&find->seen, (uint64_t)id);
    if (!seen) {
        return DJ_FAIL_MEMORY(error);
    }
    if ((*seen)++ || !dj_store_report_in_project(match->kb->store, id, match->project)) {
        return DJ_OK;
    }
    candidate report = {id, dj_store_causes(match->kb->store, id, &match->arena)};
    DJ_TRY(match->kb->stale ? rederive(match, &report, error) : DJ_OK);
    DJ_PUSH(&match->arena, &find->candidates, report);
    return DJ_OK;
}

/* A failure may have any number of reports, so only the likeliest few are read. */
static dj_status consider_failure(finding *find, int64_t failure, const dj_cause *cause, dj_error *error) {
    dj_matching *match = find->match;
    dj_store *store = match->kb->store;
    dj_ids lists[] = {
        dj_store_reports_with_detail(store, failure, cause->detail, match->project, match->limit, &match->arena),
        dj_store_failure_reports(store, failure, match->project, match->limit, 0, &match->arena),
    };
    for (size_t list = 0; list < DJ_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            DJ_TRY(consider(find, lists[list].items[i], error));
        }
    }
    dj_fixes fixes = dj_store_failure_fixes(store, failure, false, REPORTS_WITH_FIXES, &match->arena);
    for (size_t i = 0; i < fixes.count; i++) {
        DJ_TRY(consider(find, fixes.items[i].report, error));
    }
    return DJ_OK;
}

static dj_membership place_of(const finding *find, const dj_cause *cause) {
    dj_kb *kb = find->match->kb;
    for (size_t i = 0; i < find->candidates.count; i++) {
        const candidate *report = &find->candidates.items[i];
        for (size_t k = 0; k < report->causes.count; k++) {
            const dj_stored_cause *theirs = &report->causes.items[k];
            bool tells = report->id == find->identical || (kb->stale && !theirs->place.split);
            if (tells && theirs->place.premerge_id && theirs->fingerprint == cause->fingerprint) {
                return theirs->place;
            }
        }
    }
    return dj_store_place_for(kb->store, cause->fingerprint, cause->detail);
}

static size_t twin_of(const dj_cause *cause, const dj_membership *place, const candidate *report) {
    for (size_t i = 0; i < report->causes.count; i++) {
        const dj_stored_cause *theirs = &report->causes.items[i];
        bool together = place->failure && theirs->place.failure == place->failure;
        bool merged = together && (theirs->place.premerge_id != place->premerge_id || place->split);
        bool split_apart = !together && (theirs->place.split || place->split);
        if (merged || (theirs->fingerprint == cause->fingerprint && !split_apart)) {
            return i;
        }
    }
    return DJ_ABSENT;
}

static dj_related *related_entry(const dj_matching *match, int64_t report) {
    for (size_t i = 0; i < match->related.count; i++) {
        if (match->related.items[i].report == report) {
            return &match->related.items[i];
        }
    }
    return NULL;
}

static dj_same_report describe(const finding *find, const dj_membership *places, size_t index, const candidate *report,
                               size_t twin) {
    dj_matching *match = find->match;
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    const dj_cause *cause = &diagnosis->causes.items[index];
    const dj_stored_cause *theirs = twin < report->causes.count ? &report->causes.items[twin] : NULL;
    const dj_related *related = related_entry(match, report->id);
    dj_sameness evidence = {
        .identical = report->id == find->identical,
        .equal_detail = theirs && theirs->detail == cause->detail,
        .leads_both = index == 0 && twin == 0,
        .total = report->causes.count,
        .related = related ? related->score : 0,
    };
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        if (diagnosis->causes.items[i].independent) {
            bool shared = twin_of(&diagnosis->causes.items[i], &places[i], report) != DJ_ABSENT;
            evidence.shared += shared;
            evidence.total += !shared;
        }
    }
    dj_same_report same = {
        .report = report->id, .score = dj_sameness_score(&evidence), .causes = report->causes, .twin = twin};
    bool merged = theirs && theirs->fingerprint != cause->fingerprint;
    DJ_PUSH(&match->arena, &same.why,
            merged ? DJ_STR("someone merged these two failures")
                   : dj_sameness_phrase(&match->arena, cause->kind, cause->subject));
    if (evidence.identical) {
        DJ_PUSH(&match->arena, &same.why, DJ_STR("this very log was stored before"));
    } else if (evidence.shared > 1) {
        DJ_PUSH(&match->arena, &same.why, dj_arena_printf(&match->arena, "%zu causes in common", evidence.shared));
    }
    return same;
}

static void note_vague(dj_matching *match, int64_t report) {
    if (!related_entry(match, report)) {
        DJ_PUSH(&match->arena, &match->related, (dj_related){.report = report, .score = VAGUE_SCORE});
    }
    dj_related *related = related_entry(match, report);
    if (related) {
        DJ_PUSH(&match->arena, &related->why,
                DJ_STR("the same message, but too common a one to prove the same failure"));
    }
}

static dj_status answer(finding *find, const dj_membership *places, size_t index, dj_error *error) {
    dj_matching *match = find->match;
    const dj_cause *cause = &match->log.diagnosis.causes.items[index];
    bool refused = false;
    dj_pairs marked = dj_store_failure_mismatches(match->kb->store, places[index].failure, &match->arena);
    DJ_TRY(dj_matching_is_refused(match, &marked, index, &refused, error));
    for (size_t i = 0; i < find->candidates.count; i++) {
        const candidate *report = &find->candidates.items[i];
        size_t twin = twin_of(cause, &places[index], report);
        bool proven = twin != DJ_ABSENT && !refused && !cause->vague;
        if (proven || report->id == find->identical) {
            dj_same_report same = describe(find, places, index, report, twin);
            same.failure = refused ? 0 : places[index].failure;
            same.proven = proven;
            match->answers[index].failure = places[index].failure;
            DJ_PUSH(&match->arena, &match->answers[index].reports, same);
        } else if (twin != DJ_ABSENT && refused) {
            dj_related *related = related_entry(match, report->id);
            if (related) {
                related->report = 0;
            }
        } else if (twin != DJ_ABSENT && index == 0) {
            note_vague(match, report->id);
        }
    }
    return DJ_OK;
}

static dj_status find_same(finding *find, dj_error *error) {
    dj_matching *match = find->match;
    const dj_diagnosis *diagnosis = &match->log.diagnosis;
    dj_membership *places = dj_arena_alloc(&match->arena, diagnosis->causes.count, sizeof *places);
    if (!places) {
        return DJ_FAIL_MEMORY(error);
    }
    find->identical =
        dj_store_find_report(match->kb->store, DJ_REPORT_LOG, (dj_issue_name){.key = dj_str_of(match->log.key)});
    DJ_TRY(find->identical ? consider(find, find->identical, error) : DJ_OK);
    for (size_t i = 0; i < match->related.count; i++) {
        DJ_TRY(consider(find, match->related.items[i].report, error));
    }
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        const dj_cause *cause = &diagnosis->causes.items[i];
        places[i] = cause->independent ? place_of(find, cause) : (dj_membership){0};
        DJ_TRY(places[i].failure ? consider_failure(find, places[i].failure, cause, error) : DJ_OK);
    }
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        DJ_TRY(diagnosis->causes.items[i].independent ? answer(find, places, i, error) : DJ_OK);
    }
    return DJ_OK;
}

dj_status dj_matching_find_same(dj_matching *match, dj_error *error) {
    finding find = {.match = match};
    dj_status status = match->log.diagnosis.causes.count ? find_same(&find, error) : DJ_OK;
    dj_map_free(&find.seen);
    return status;
}
