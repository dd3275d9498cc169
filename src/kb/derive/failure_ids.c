#include "kb/derive/failure_ids.h"

#include "store/failures.h"
#include "store/merges.h"

typedef enum { BY_FINGERPRINT, BY_LINE, BY_RANK, WAY_COUNT } way;

static bool is_twin(const dj_former_causes *former, size_t old, const dj_stored_cause *cause, size_t rank, way how) {
    const dj_membership *place = &former->places.items[old];
    if (how == BY_FINGERPRINT) {
        return old < former->causes.count && former->causes.items[old].fingerprint == cause->fingerprint;
    }
    return dj_str_equal(place->part, cause->place.part) &&
           (how == BY_LINE ? place->line == cause->place.line : old == rank);
}

static size_t former_index(const dj_former_causes *former, size_t cause) {
    for (size_t old = 0; former->became && old < former->places.count; old++) {
        if (former->became[old] == (int64_t)cause) {
            return old;
        }
    }
    return DJ_ABSENT;
}

dj_former_causes dj_placing_recall(dj_store *store, int64_t report, const dj_stored_causes *causes, dj_arena *arena) {
    dj_former_causes former = {.places = dj_store_memberships(store, report, arena),
                               .causes = dj_store_causes(store, report, arena)};
    former.became = dj_arena_alloc(arena, former.places.count, sizeof *former.became);
    if (!former.became) {
        return (dj_former_causes){0};
    }
    for (size_t old = 0; old < former.places.count; old++) {
        former.became[old] = -1;
    }
    for (way how = BY_FINGERPRINT; how < WAY_COUNT; how++) {
        for (size_t old = 0; old < former.places.count; old++) {
            for (size_t i = 0; i < causes->count && former.became[old] < 0; i++) {
                if (is_twin(&former, old, &causes->items[i], i, how) && former_index(&former, i) == DJ_ABSENT) {
                    former.became[old] = (int64_t)i;
                }
            }
        }
    }
    return former;
}

static int64_t found_home(dj_store *store, uint64_t fingerprint, const dj_membership *before) {
    bool inherits = before && !dj_store_home_is_taken(store, before->premerge_id);
    int64_t home = inherits ? before->premerge_id : dj_store_add_failure(store, 0);
    dj_store_set_fingerprint_home(store, fingerprint, home);
    if (before && !inherits && before->premerge_id != before->failure) {
        dj_store_merge_failures(store, before->premerge_id, home); /* new rules tell it apart, but a person merged it */
    }
    return home;
}

static void place(dj_placing *placing, dj_stored_cause *cause, const dj_membership *before, dj_arena *arena) {
    dj_store *store = placing->store;
    dj_membership found = {0};
    if (before && before->split) {
        found = *before;
    } else if (before) {
        found.premerge_id = dj_store_fingerprint_home(store, cause->fingerprint);
    } else {
        found = dj_store_place_for(store, cause->fingerprint, cause->detail);
    }
    cause->place.split = found.split;
    cause->place.premerge_id = found.premerge_id ? found.premerge_id : found_home(store, cause->fingerprint, before);
    cause->place.failure = dj_store_failure_root(store, cause->place.premerge_id);
    if (before && before->premerge_id != cause->place.premerge_id) {
        int64_t *destination = dj_map_put(&placing->moved, (uint64_t)before->premerge_id);
        arena->failed |= !destination;
        if (destination && !*destination) {
            *destination = cause->place.premerge_id;
        }
    }
}

void dj_placing_place(dj_placing *placing, dj_refresh_reason reason, const dj_former_causes *former,
                      dj_stored_causes *causes, dj_arena *arena) {
    for (size_t i = 0; i < causes->count; i++) {
        size_t old = former_index(former, i);
        bool carries = old != DJ_ABSENT &&
                       (reason != DJ_REFRESH_EDITED || is_twin(former, old, &causes->items[i], i, BY_FINGERPRINT));
        place(placing, &causes->items[i], carries ? &former->places.items[old] : NULL, arena);
    }
}

void dj_placing_finish(dj_placing *placing) {
    for (size_t i = 0; i < placing->moved.count; i++) {
        dj_map_entry move = placing->moved.entries[i];
        if (!dj_store_home_is_taken(placing->store, (int64_t)move.key)) {
            dj_store_merge_failures(placing->store, move.value, (int64_t)move.key);
        }
    }
    dj_map_free(&placing->moved);
}
