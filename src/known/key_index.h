/* A read-only hash table from keys to lists of numbers. It holds no pointers, so a built-in one needs no start-up work.
 */
#ifndef DJ_KNOWN_KEY_INDEX_H
#define DJ_KNOWN_KEY_INDEX_H

#include "base/arena.h"

/* Different texts may share a key, so the caller checks what it finds. */
typedef struct {
    uint32_t key;
    uint32_t value;
} dj_posting;

typedef DJ_LIST(dj_posting) dj_postings;

typedef struct {
    const uint32_t *starts; /* of each bucket in `postings`, and one more for the end */
    const dj_posting *postings;
    uint32_t bucket_count; /* a power of two */
} dj_key_index;

/* Continues a key with more text. Start from any constant that sets this sort of key apart. */
static inline uint32_t dj_key_add_byte(uint32_t key, char c) {
    return (key ^ (unsigned char)c) * 16777619U; /* FNV-1a */
}

uint32_t dj_key_add(uint32_t key, dj_str text);
uint32_t dj_key_add_nocase(uint32_t key, dj_str text);

/* Sorts the postings, and borrows them. Check the arena afterwards. */
dj_key_index dj_key_index_build(dj_postings *postings, dj_arena *arena);

/* The postings of one key, in order of value, each once. */
typedef struct {
    const dj_posting *items;
    size_t count;
} dj_found_postings;

dj_found_postings dj_key_index_find(const dj_key_index *index, uint32_t key);

#endif
