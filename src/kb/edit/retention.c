#include "kb/edit/retention.h"

#include "kb/query/fix_pool.h"
#include "store/failures.h"
#include "store/reports.h"
#include "store/upkeep.h"

const char *const dj_spared_reasons[] = {
    "",
    "it is a known failure's pattern",
    "people's fixes, votes or corrections rest on it",
    "it has a fix for a failure that stays",
};

static bool stays(const dj_map *old, int64_t report) {
    const int64_t *spared = dj_map_get(old, (uint64_t)report);
    return !spared || *spared != DJ_NOT_SPARED;
}

static void spare(dj_map *old, dj_ids reports, dj_spared reason) {
    for (size_t i = 0; i < reports.count; i++) {
        if (!stays(old, reports.items[i])) {
            *dj_map_get(old, (uint64_t)reports.items[i]) = reason;
        }
    }
}

/* A failure is only recognised through a stored report, so one that people worked on keeps its newest. */
static void spare_one_of_each_group(dj_kb *kb, dj_map *old, dj_arena *arena) {
    dj_grouped_reports members = dj_store_corrected_groups(kb->store, arena);
    for (size_t first = 0, end = 0; first < members.count; first = end) {
        bool has_one = false;
        for (end = first; end < members.count && members.items[end].group == members.items[first].group; end++) {
            has_one |= stays(old, members.items[end].report);
        }
        spare(old, (dj_ids){&members.items[first].report, !has_one, 1}, DJ_SPARED_CORRECTED);
    }
}

static void add_sources(dj_fix_pool *pool, dj_ids *sources, dj_arena *arena) {
    dj_fix_pool_ranked(pool);
    for (size_t i = 0; i < pool->sources.count; i++) {
        DJ_PUSH(arena, sources, pool->sources.items[i]);
    }
    arena->failed |= pool->arena->failed;
    dj_arena_free(pool->arena);
}

/* The threads that give fixes to the reports that stay, and to their failures. */
static dj_ids fix_sources(dj_kb *kb, const dj_map *old, dj_arena *arena) {
    dj_ids sources = {0};
    dj_map failures = {0};
    dj_ids reports = dj_store_report_ids(kb->store, 0, SIZE_MAX, arena);
    for (size_t i = 0; i < reports.count; i++) {
        if (!stays(old, reports.items[i])) {
            continue;
        }
        dj_arena scratch = {0};
        dj_memberships places = dj_store_memberships(kb->store, reports.items[i], &scratch);
        for (size_t k = 0; k < places.count; k++) {
            arena->failed |= !dj_map_put(&failures, (uint64_t)places.items[k].failure);
        }
        dj_fix_pool pool = {kb, .arena = &scratch};
        if (!places.count) {
            dj_fix_pool_add_whole_report(&pool, reports.items[i]);
        }
        add_sources(&pool, &sources, arena);
    }
    for (size_t i = 0; i < failures.count; i++) {
        dj_fix_pool pool = {kb, .arena = &(dj_arena){0}};
        dj_fix_pool_add_failure(&pool, (int64_t)failures.entries[i].key);
        add_sources(&pool, &sources, arena);
    }
    dj_map_free(&failures);
    return sources;
}

void dj_spare_knowledge(dj_kb *kb, dj_map *old, dj_arena *arena) {
    spare(old, dj_store_pattern_owners(kb->store, arena), DJ_SPARED_PATTERN);
    spare(old, dj_store_corrected_reports(kb->store, arena), DJ_SPARED_CORRECTED);
    spare_one_of_each_group(kb, old, arena);
    spare(old, fix_sources(kb, old, arena), DJ_SPARED_FIX);
}
