/* Finds any of thousands of short texts in one pass, in any letter case. Cheap to build, since every run builds it. */
#ifndef DJ_DIAGNOSE_LITERALS_H
#define DJ_DIAGNOSE_LITERALS_H

#include "base/arena.h"

enum { DJ_LITERAL_MIN = 3, DJ_MARKER_MIN = 9, DJ_HITS_MAX = 256 };

typedef struct dj_literals dj_literals;

typedef enum {
    DJ_LITERAL_TRIGGER, /* a reason to look at a line */
    DJ_LITERAL_PASSIVE, /* matters only in a line that is looked at anyway, as that of noise does */
    DJ_LITERAL_MARKER,  /* of a CI system: DJ_MARKER_MIN bytes or more, searched for apart, in its own letter case */
} dj_literal_group;

typedef struct {
    uint32_t value;
    uint32_t offset;
    uint32_t len;
} dj_hit;

/* The first DJ_HITS_MAX occurrences. */
typedef struct {
    dj_hit items[DJ_HITS_MAX];
    size_t count;
    bool has_trigger; /* among all of them */
} dj_hits;

/* The set lives in the arena, which records a failed allocation, and borrows each text. */
dj_literals *dj_literals_new(dj_arena *arena);
void dj_literals_add(dj_literals *set, dj_arena *arena, dj_str text, uint32_t value, dj_literal_group group);

/* Alarms and passive literals. */
void dj_literals_find(const dj_literals *set, dj_str text, dj_hits *hits);
/* An offset inside the first marker, or DJ_ABSENT. Several times faster than the above. */
size_t dj_literals_find_marker(const dj_literals *set, dj_str text);

#endif
