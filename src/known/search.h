/* Finds entries by their words. */
#ifndef DJ_KNOWN_SEARCH_H
#define DJ_KNOWN_SEARCH_H

#include "known/catalog.h"
#include "known/tables.h"

typedef struct {
    const dj_entry *entry;
    size_t score;
} dj_entry_result;

typedef DJ_LIST(dj_entry_result) dj_entry_results;

/* The entries that hold every word, in any letter case, best first. Check the arena afterwards. */
dj_entry_results dj_catalog_search(const dj_catalog *catalog, const dj_tables *tables, dj_str words, dj_arena *arena);

#endif
