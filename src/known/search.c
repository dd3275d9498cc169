#include "known/search.h"

#include "base/map.h"
#include "base/sort.h"
#include "known/search_words.h"

/* What a word counts for, by where the entry has it. */
enum { ELSEWHERE = 1, IN_EXAMPLE, IN_ID, IN_TITLE, IN_TABLE = IN_ID };

static bool field_holds(const dj_catalog *catalog, uint32_t field, const dj_sought *word) {
    return dj_sought_is_in(word, dj_catalog_text(catalog, field));
}

/* The row of the entry's table that the word names, as a log would ("zlib.h") or as people do ("zlib"). */
static size_t named_row(const dj_catalog *catalog, const dj_tables *tables, const dj_entry *entry, dj_str word) {
    size_t row = DJ_ABSENT;
    for (uint32_t i = entry->matchers; i < entry->matchers_end && row == DJ_ABSENT; i++) {
        const dj_entry_matcher *matcher = &catalog->matchers[i];
        if (matcher->table) {
            dj_str table = dj_catalog_text(catalog, matcher->table);
            row = dj_tables_find_row(tables, table, dj_catalog_text(catalog, matcher->column), word);
            row = row == DJ_ABSENT ? dj_tables_find_row(tables, table, DJ_STR("titles"), word) : row;
        }
    }
    return row;
}

static size_t weight_of(const dj_catalog *catalog, const dj_entry *entry, const dj_sought *word) {
    if (field_holds(catalog, entry->title, word)) {
        return IN_TITLE;
    }
    if (field_holds(catalog, entry->id, word)) {
        return IN_ID;
    }
    for (uint32_t i = entry->examples; i < entry->near_misses; i++) {
        if (field_holds(catalog, catalog->examples[i], word)) {
            return IN_EXAMPLE;
        }
    }
    for (uint32_t i = entry->fixes; i < entry->fixes_end; i++) {
        if (field_holds(catalog, catalog->fixes[i].text, word) || field_holds(catalog, catalog->fixes[i].when, word)) {
            return ELSEWHERE;
        }
    }
    for (uint32_t i = entry->matchers; i < entry->matchers_end; i++) {
        if (field_holds(catalog, catalog->matchers[i].kind, word)) {
            return ELSEWHERE;
        }
    }
    return field_holds(catalog, entry->explanation, word) ? ELSEWHERE : 0;
}

/* The score is 0 unless the entry holds every word that is needed. */
static dj_entry_result rate(const dj_catalog *catalog, const dj_tables *tables, const dj_entry *entry,
                            const dj_sought_list *words) {
    dj_entry_result result = {entry, .row = DJ_ABSENT};
    bool rows_differ = false;
    for (size_t i = 0; i < words->count; i++) {
        const dj_sought *word = &words->items[i];
        size_t weight = weight_of(catalog, entry, word);
        size_t row = word->type == DJ_SOUGHT_WORD && weight < IN_TABLE ? named_row(catalog, tables, entry, word->text)
                                                                       : DJ_ABSENT;
        if (row != DJ_ABSENT) {
            weight = IN_TABLE;
            rows_differ |= result.row != DJ_ABSENT && result.row != row;
            result.row = row;
        }
        if (weight == 0 && word->type != DJ_SOUGHT_FILLER) {
            return (dj_entry_result){0};
        }
        result.score += word->type == DJ_SOUGHT_FILLER ? weight > 0 : weight;
    }
    result.row = rows_differ ? DJ_ABSENT : result.row;
    return result;
}

/* The entries that hold the rarest run of letters and digits, or may through a table. All, if there is no such run. */
static void add_candidates(const dj_catalog *catalog, const dj_sought_list *words, dj_map *entries, bool *failed) {
    dj_found_values rarest = {.count = SIZE_MAX};
    for (size_t i = 0; i < words->count; i++) {
        dj_str rest = words->items[i].text;
        for (dj_str stem; words->items[i].type == DJ_SOUGHT_WORD && dj_catalog_next_indexed_word(&rest, &stem);) {
            dj_found_values found = dj_key_index_find(&catalog->by_name, dj_catalog_key(DJ_KEY_WORD, stem));
            rarest = found.count < rarest.count ? found : rarest;
        }
    }
    if (rarest.count == SIZE_MAX) {
        for (size_t i = 0; i < catalog->entry_count; i++) {
            dj_map_add(entries, i, failed);
        }
        return;
    }
    dj_found_values lists[] = {rarest, dj_key_index_find(&catalog->by_name, dj_catalog_key(DJ_KEY_TABLES, DJ_STR("")))};
    for (size_t list = 0; list < DJ_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            dj_map_add(entries, lists[list].items[i], failed);
        }
    }
}

static int best_first(const void *left, const void *right) {
    const dj_entry_result *a = left;
    const dj_entry_result *b = right;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return (a->entry > b->entry) - (a->entry < b->entry);
}

dj_entry_results dj_catalog_search(const dj_catalog *catalog, const dj_tables *tables, dj_str words, dj_arena *arena) {
    dj_entry_results results = {0};
    dj_sought_list sought = dj_sought_read(arena, words);
    dj_map candidates = {0};
    if (sought.count) {
        add_candidates(catalog, &sought, &candidates, &arena->failed);
    }
    for (size_t i = 0; i < candidates.count; i++) {
        dj_entry_result result = rate(catalog, tables, &catalog->entries[candidates.entries[i].key], &sought);
        if (result.score) {
            DJ_PUSH(arena, &results, result);
        }
    }
    dj_map_free(&candidates);
    dj_sort(results.items, results.count, sizeof *results.items, best_first);
    return results;
}
