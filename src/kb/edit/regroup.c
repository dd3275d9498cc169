/* Correcting which reports are one failure: merge and split. */
#include "kb/derive/refresh.h"
#include "kb/edit/owner.h"
#include "kb/query/documents.h"
#include "kb/query/show.h"
#include "model/names.h"
#include "store/failures.h"
#include "store/merges.h"

static dj_status merge(dj_kb *kb, const dj_strs *ids, int64_t *into, dj_error *error) {
    if (ids->count < 2) {
        return DJ_FAIL(error, DJ_INVALID, "name at least two failures to merge");
    }
    DJ_TRY(dj_find_failure(kb, ids->items[0], into, error));
    for (size_t i = 1; i < ids->count; i++) {
        int64_t failure = 0;
        DJ_TRY(dj_find_failure(kb, ids->items[i], &failure, error));
        dj_store_merge_failures(kb->store, dj_id_parse(DJ_ID_FAILURE, ids->items[0]), failure);
    }
    return DJ_OK;
}

static dj_status end_with_failure(dj_kb *kb, dj_status status, int64_t failure, dj_arena *arena, cJSON **result,
                                  dj_error *error) {
    cJSON *document = cJSON_CreateObject();
    status = status == DJ_OK ? dj_show_failure(kb, failure, (dj_page){0}, document, arena, error) : status;
    return dj_json_finish(document, dj_kb_end(kb, status, arena, error), result, error);
}

dj_status dj_kb_merge(dj_kb *kb, const dj_strs *failures, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_reindex_and_begin_write(kb, error));
    int64_t into = 0;
    dj_status status = merge(kb, failures, &into, error);
    return end_with_failure(kb, status, into, &(dj_arena){0}, result, error);
}

/* A cause, in the failure that is being split, of a report that was named. */
typedef struct {
    int64_t report;
    size_t position;
    size_t part; /* an index of the parts */
} named_cause;

typedef struct {
    dj_kb *kb;
    dj_arena *arena;
    int64_t failure;
    dj_merge_parts parts; /* the failures that it was merged from, itself included */
    bool *leaves;         /* for each part */
    DJ_LIST(named_cause) causes;
} splitting;

static size_t index_of(const dj_merge_parts *parts, int64_t id) {
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].id == id) {
            return i;
        }
    }
    return DJ_ABSENT;
}

static bool was_merged_into(const dj_merge_parts *parts, size_t part, size_t target) {
    for (size_t steps = 0; part != DJ_ABSENT && part != target && steps < parts->count; steps++) {
        part = index_of(parts, parts->items[part].joined);
    }
    return part == target;
}

/* A merged failure leaves with those that had been merged into it. */
static dj_status choose_merged_failure(splitting *work, dj_str id, dj_error *error) {
    size_t named = index_of(&work->parts, dj_id_parse(DJ_ID_FAILURE, id));
    if (named == DJ_ABSENT || !work->parts.items[named].joined) {
        return DJ_FAIL(error, DJ_INVALID, "%.*s was not merged into that failure", DJ_FMT(id));
    }
    int64_t causes = 0;
    for (size_t i = 0; i < work->parts.count; i++) {
        if (was_merged_into(&work->parts, i, named)) {
            work->leaves[i] = true;
            causes += work->parts.items[i].causes;
        }
    }
    return causes ? DJ_OK : DJ_FAIL(error, DJ_INVALID, "%.*s has no reports of its own any more", DJ_FMT(id));
}

static dj_status choose_report(splitting *work, dj_str id, dj_error *error) {
    int64_t report = 0;
    DJ_TRY(dj_find_report(work->kb, id, &report, error));
    for (size_t i = 0; i < work->causes.count; i++) {
        if (work->causes.items[i].report == report) {
            return DJ_OK;
        }
    }
    size_t before = work->causes.count;
    dj_stored_causes causes = dj_store_causes(work->kb->store, report, work->arena);
    for (size_t i = 0; i < causes.count; i++) {
        size_t part = index_of(&work->parts, causes.items[i].place.premerge_id);
        if (part != DJ_ABSENT) {
            DJ_PUSH(work->arena, &work->causes, (named_cause){report, i, part});
        }
    }
    return work->causes.count > before ? DJ_OK
                                       : DJ_FAIL(error, DJ_INVALID, "%.*s is not a report of that failure", DJ_FMT(id));
}

/* A part leaves whole if all its reports were named. If that is every part, as when they came from the same logs, the
 * first stays. */
static void choose_whole_parts(splitting *work) {
    size_t first = DJ_ABSENT;
    bool some_stay = false;
    for (size_t i = 0; i < work->parts.count; i++) {
        const dj_merge_part *part = &work->parts.items[i];
        int64_t named = 0;
        for (size_t k = 0; k < work->causes.count; k++) {
            named += work->causes.items[k].part == i;
        }
        work->leaves[i] |= part->causes && named == part->causes;
        some_stay |= part->causes && !work->leaves[i];
        first = part->causes && (first == DJ_ABSENT || !part->joined) ? i : first;
    }
    if (!some_stay && work->causes.count) {
        work->leaves[first] = false;
    }
}

/* A part with no reports is an old id, and goes where the one that it was merged into goes. */
static void choose_old_ids(splitting *work) {
    for (size_t i = 0; i < work->parts.count; i++) {
        size_t part = i;
        for (size_t steps = 0; part != DJ_ABSENT && !work->parts.items[part].causes && steps < work->parts.count;
             steps++) {
            part = index_of(&work->parts, work->parts.items[part].joined);
        }
        work->leaves[i] |= part != DJ_ABSENT && work->leaves[part];
    }
}

static bool joined_other_side(const splitting *work, size_t part) {
    size_t joined = index_of(&work->parts, work->parts.items[part].joined);
    return joined == DJ_ABSENT || work->leaves[joined] != work->leaves[part];
}

/* Makes one failure of the parts that leave, or of those that stay. Gives its id, or 0 if there are none. */
static int64_t regroup_side(const splitting *work, bool leaving) {
    int64_t root = 0;
    for (size_t i = 0; i < work->parts.count; i++) {
        if (work->leaves[i] == leaving && joined_other_side(work, i) && (!root || !work->parts.items[i].joined)) {
            root = work->parts.items[i].id;
        }
    }
    for (size_t i = 0; i < work->parts.count; i++) {
        dj_merge_part part = work->parts.items[i];
        if (work->leaves[i] == leaving) {
            part.joined = part.id == root ? 0 : joined_other_side(work, i) ? root : part.joined;
            dj_store_set_merge_part(work->kb->store, &part, root);
        }
    }
    return root;
}

/* Whether taking out whole parts takes out something of every named report, which is all that undoing a merge means. */
static bool only_undoes_merges(const splitting *work) {
    for (size_t i = 0; i < work->causes.count; i++) {
        bool leaves = false;
        for (size_t k = 0; k < work->causes.count; k++) {
            leaves |= work->causes.items[k].report == work->causes.items[i].report &&
                      work->leaves[work->causes.items[k].part];
        }
        if (!leaves) {
            return false;
        }
    }
    return true;
}

static bool leaves_nothing(const splitting *work) {
    int64_t staying = 0;
    for (size_t i = 0; i < work->parts.count; i++) {
        staying += work->leaves[i] ? 0 : work->parts.items[i].causes;
    }
    for (size_t i = 0; i < work->causes.count; i++) {
        staying -= !work->leaves[work->causes.items[i].part];
    }
    return staying == 0;
}

/* Gives the failure that the leaving causes now form. */
static int64_t apply_split(const splitting *work, bool moves_causes) {
    dj_store *store = work->kb->store;
    regroup_side(work, false);
    int64_t formed = regroup_side(work, true);
    int64_t added = moves_causes ? dj_store_add_failure(store, 0) : 0;
    for (size_t i = 0; added && i < work->causes.count; i++) {
        const named_cause *cause = &work->causes.items[i];
        if (!work->leaves[cause->part]) {
            dj_store_split_cause(store, cause->report, cause->position, added);
        }
    }
    dj_store_merge_failures(store, formed, added);
    dj_store_reassign(store, work->failure);
    return formed ? formed : added;
}

static dj_status split(splitting *work, dj_str id, const dj_strs *leaving, int64_t *formed, dj_error *error) {
    dj_kb *kb = work->kb;
    DJ_TRY(dj_find_failure(kb, id, &work->failure, error));
    work->parts = dj_store_merge_parts(kb->store, work->failure, work->arena);
    work->leaves = dj_arena_alloc(work->arena, work->parts.count, sizeof *work->leaves);
    if (!work->leaves) {
        return DJ_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < leaving->count; i++) {
        DJ_TRY((dj_id_parse(DJ_ID_FAILURE, leaving->items[i]) ? choose_merged_failure
                                                              : choose_report)(work, leaving->items[i], error));
    }
    choose_whole_parts(work);
    choose_old_ids(work);
    bool moves_causes = !only_undoes_merges(work);
    if (!leaving->count || (moves_causes && leaves_nothing(work))) {
        return DJ_FAIL(error, DJ_INVALID, "name some, but not all, of the reports of %.*s", DJ_FMT(id));
    }
    dj_ids holders = dj_store_correction_holders(kb->store, work->failure, work->arena);
    *formed = apply_split(work, moves_causes);
    for (size_t i = 0; i < holders.count; i++) {
        DJ_TRY(dj_move_corrections_after_split(kb, holders.items[i], work->arena, error));
    }
    return DJ_OK;
}

dj_status dj_kb_split(dj_kb *kb, dj_str failure, const dj_strs *leaving, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_reindex_and_begin_write(kb, error));
    dj_arena arena = {0};
    int64_t formed = 0;
    dj_status status = split(&(splitting){.kb = kb, .arena = &arena}, failure, leaving, &formed, error);
    return end_with_failure(kb, status, formed, &arena, result, error);
}
