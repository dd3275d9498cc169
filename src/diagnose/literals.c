/*
 * Each literal has a key: its rarest 8 bytes, or 6, 5 or 4 of a shorter one. One table lookup for each position of the
 * text says which keys may start or end there, and only where a start meets an end are literals compared. A marker is
 * filed under each gram of its key instead, so that a search for markers can skip most positions.
 */
#include "diagnose/literals.h"

#include "base/lanes.h"

enum {
    GRAM = 4,
    LONG_KEY = 8,
    TABLE_BITS = 14,
    FILTER_BITS = 16,
    BUCKET_BITS = 13,
    BLOCK = 1024,
    GROUP = 64, /* positions that are checked without a branch */
    PADDING = 2 * DJ_LANES,
    MARKER_STRIDE = DJ_MARKER_MIN - GRAM + 1
};

/* In a table, bit N says that a key of this length may start there, and bit N + 4 that its last gram may.
 * The shortest key has only one gram, so its second bit is for the middle gram of the longest. */
static const uint8_t key_lengths[] = {GRAM, 5, 6, LONG_KEY};
enum { END_BITS = 4, LONG_KIND = 3, MIDDLE = (LONG_KEY - GRAM) / 2 };

/* Keys have no letter case. A gram has only two bits of its last byte, so that three bytes make no more than four. */
static const uint64_t key_bits[] = {0x03DFDFDF, 0xDFDFDFDFDF, 0xDFDFDFDFDFDF, 0xDFDFDFDFDFDFDFDF};

typedef struct {
    uint64_t key;
    dj_str text;
    uint32_t key_offset;
    uint32_t value;
    uint32_t next;      /* in its bucket; an index plus one */
    uint32_t duplicate; /* another entry with the same text and group */
    dj_literal_group group;
} entry;

struct dj_literals {
    uint8_t table[1 << TABLE_BITS];
    bool markers[1 << TABLE_BITS];
    uint8_t filter[1 << FILTER_BITS >> 3]; /* a bit for each whole key, which spares most visits to the buckets */
    uint32_t buckets[1 << BUCKET_BITS];
    DJ_LIST(entry) entries;
};

typedef uint16_t pair_lanes __attribute__((vector_size(DJ_LANES)));

/* The table's slots for the grams at every second position. */
static inline pair_lanes slots_at(const char *text) {
    const dj_lanes kept = {~' ', 3, ~' ', 3, ~' ', 3, ~' ', 3, ~' ', 3, ~' ', 3, ~' ', 3, ~' ', 3};
    pair_lanes front = (pair_lanes)(dj_lanes_at(text) & ~' ');
    pair_lanes back = (pair_lanes)(dj_lanes_at(text + 2) & kept);
    return (front * 0x9E35 + back * 0x5BC9) >> (16 - TABLE_BITS);
}

static uint32_t gram_at(const char *text) {
    uint32_t gram = 0;
    memcpy(&gram, text, GRAM);
    return gram;
}

static uint32_t marker_slot(const char *text) {
    return gram_at(text) * 0x9E3779B1U >> (32 - TABLE_BITS);
}

static size_t filter_bit_of(uint64_t key) {
    return key * 0x9E3779B97F4A7C15U >> (64 - FILTER_BITS);
}

static size_t bucket_of(uint64_t key) {
    return filter_bit_of(key) >> (FILTER_BITS - BUCKET_BITS);
}

/* Roughly how seldom a byte occurs in build logs, in bits. */
static int rarity(char c) {
    static const char letters[] = "46554666487555458444577769";
    return dj_is_alpha(c) ? letters[dj_to_lower(c) - 'a'] - '0' : c == ' ' || c == '-' || c == '=' ? 3 : 6;
}

/* Parts of two words are much rarer together than one word is, and a key that another literal has is common. */
static size_t rarest_offset(const dj_literals *set, dj_str text, size_t length) {
    enum { TWO_WORDS = 12, SHARED = 16 };
    size_t best = 0;
    int best_rarity = -SHARED;
    int sum = 0;
    for (size_t end = 0; end < text.len && text.len > length; end++) {
        sum += rarity(text.ptr[end]) - (end >= length ? rarity(text.ptr[end - length]) : 0);
        if (end + 1 < length || sum + TWO_WORDS <= best_rarity) {
            continue;
        }
        const char *key = text.ptr + end + 1 - length;
        int total = sum;
        if (length >= LONG_KEY) {
            bool spans = key[length / 2 - 1] == ' ' || key[length / 2] == ' ' || key[length / 2 - 2] == ' ';
            uint32_t rival = set->buckets[bucket_of(dj_eight_at(key) & key_bits[LONG_KIND])];
            total +=
                (spans ? TWO_WORDS : 0) - (rival && set->entries.items[rival - 1].text.len != text.len ? SHARED : 0);
        }
        if (total > best_rarity) {
            best = (size_t)(key - text.ptr);
            best_rarity = total;
        }
    }
    return best;
}

dj_literals *dj_literals_new(dj_arena *arena) {
    return dj_arena_alloc(arena, 1, sizeof(dj_literals));
}

static bool are_duplicates(const entry *a, const entry *b) {
    return a->key == b->key && a->group == b->group && a->key_offset == b->key_offset &&
           (a->group == DJ_LITERAL_MARKER ? dj_str_equal : dj_str_equal_nocase)(a->text, b->text);
}

static void add_entry(dj_literals *set, dj_arena *arena, entry item) {
    uint32_t *link = &set->buckets[bucket_of(item.key)];
    DJ_PUSH(arena, &set->entries, item);
    if (arena->failed) {
        return;
    }
    entry *entries = set->entries.items;
    while (*link && !are_duplicates(&entries[*link - 1], &item)) {
        link = &entries[*link - 1].next;
    }
    if (*link) {
        link = &entries[*link - 1].duplicate;
        entries[set->entries.count - 1].duplicate = *link;
    }
    *link = (uint32_t)set->entries.count;
}

static void add_under_key(dj_literals *set, dj_arena *arena, const char *key, size_t kind, entry item) {
    size_t length = key_lengths[kind];
    char padded[PADDING] = {0};
    memcpy(padded, key, length);
    item.key = dj_eight_at(padded) & key_bits[kind];
    add_entry(set, arena, item);
    set->filter[filter_bit_of(item.key) / 8] |= (uint8_t)(1 << filter_bit_of(item.key) % 8);
    set->table[slots_at(padded)[0]] |= (uint8_t)(1 << kind);
    set->table[slots_at(padded + length - GRAM)[0]] |= (uint8_t)(kind ? 1 << kind << END_BITS : 0);
    set->table[slots_at(padded + MIDDLE)[0]] |= kind == LONG_KIND ? 1 << END_BITS : 0;
}

void dj_literals_add(dj_literals *set, dj_arena *arena, dj_str text, uint32_t value, dj_literal_group group) {
    entry item = {.text = text, .value = value, .group = group};
    if (group == DJ_LITERAL_MARKER) {
        item.key_offset = (uint32_t)rarest_offset(set, text, DJ_MARKER_MIN);
        for (size_t i = 0; i < MARKER_STRIDE; i++, item.key_offset++) {
            item.key = gram_at(text.ptr + item.key_offset);
            set->markers[marker_slot(text.ptr + item.key_offset)] = true;
            add_entry(set, arena, item);
        }
    } else if (text.len >= GRAM) {
        size_t kind = LONG_KIND;
        while (key_lengths[kind] > text.len) {
            kind--;
        }
        item.key_offset = (uint32_t)rarest_offset(set, text, key_lengths[kind]);
        add_under_key(set, arena, text.ptr + item.key_offset, kind, item);
    } else {
        for (char last = 0; text.len == DJ_LITERAL_MIN && last < 4; last++) {
            add_under_key(set, arena, (char[GRAM]){text.ptr[0], text.ptr[1], text.ptr[2], last}, 0, item);
        }
    }
}

/* The stretch of the text that the entry would fill if its key stood at `at`; empty if it would not fit. */
static dj_str place_of(const entry *item, dj_str text, size_t at) {
    size_t start = at - item->key_offset;
    bool fits = start <= text.len && item->text.len <= text.len - start;
    return fits ? (dj_str){text.ptr + start, item->text.len} : DJ_STR("");
}

static bool is_alike(dj_str place, dj_str literal) {
    size_t last = literal.len - 1;
    return place.len && !(((place.ptr[0] ^ literal.ptr[0]) | (place.ptr[last] ^ literal.ptr[last])) & ~' ') &&
           (dj_str_equal(place, literal) || dj_str_equal_nocase(place, literal));
}

static void add_hits(const dj_literals *set, dj_str text, size_t at, uint64_t key, dj_hits *hits) {
    const entry *entries = set->entries.items;
    for (uint32_t next = set->buckets[bucket_of(key)]; next; next = entries[next - 1].next) {
        const entry *item = &entries[next - 1];
        if (item->key != key || item->group == DJ_LITERAL_MARKER || !is_alike(place_of(item, text, at), item->text)) {
            continue;
        }
        hits->has_trigger |= item->group == DJ_LITERAL_TRIGGER;
        for (uint32_t duplicate = next; duplicate && hits->count < DJ_HITS_MAX;
             duplicate = entries[duplicate - 1].duplicate) {
            hits->items[hits->count++] =
                (dj_hit){entries[duplicate - 1].value, (uint32_t)(at - item->key_offset), (uint32_t)item->text.len};
        }
    }
}

/* The slots are volatile because moving lanes one by one out of a vector, or into one, costs twice as much. */
static inline void look_up(const uint8_t *table, const char *text, volatile char *found) {
    volatile union {
        pair_lanes lanes;
        uint16_t items[DJ_LANES / 2];
    } even = {slots_at(text)}, odd = {slots_at(text + 1)};
#pragma GCC unroll 8
    for (size_t i = 0; i < DJ_LANES / 2; i++) {
        found[2 * i] = (char)table[even.items[i]];
        found[2 * i + 1] = (char)table[odd.items[i]];
    }
}

/* For each position, the start bits whose end bits lie where they should. */
static inline dj_lanes keys_at(const char *found) {
    dj_lanes middles = (dj_lanes)((pair_lanes)(dj_lanes_at(found + MIDDLE) & (1 << END_BITS)) << LONG_KIND);
    dj_lanes ends = (dj_lanes_at(found + key_lengths[1] - GRAM) & (2 << END_BITS)) |
                    (dj_lanes_at(found + key_lengths[2] - GRAM) & (4 << END_BITS)) |
                    (dj_lanes_at(found + LONG_KEY - GRAM) & middles);
    return dj_lanes_at(found) & ((dj_lanes)((pair_lanes)ends >> END_BITS) | 1);
}

/* Finds the keys that start in the BLOCK bytes from `start` on. */
static void search_block(const dj_literals *set, dj_str text, size_t start, dj_hits *hits) {
    char padded[BLOCK + LONG_KEY + PADDING];
    char found[BLOCK + LONG_KEY + PADDING + GROUP];
    dj_str block = dj_str_slice(text, start, start + BLOCK + LONG_KEY);
    memcpy(padded, block.ptr, block.len);
    memset(padded + block.len, 0, PADDING);
    size_t grams = block.len - DJ_LITERAL_MIN + 1;
    for (size_t i = 0; i < grams; i += DJ_LANES) {
        look_up(set->table, padded + i, found + i);
    }
    memset(found + grams, 0, GROUP + DJ_LANES);
    for (size_t first = 0; first < grams && first < BLOCK; first += GROUP) {
        dj_lanes keys[GROUP / DJ_LANES];
        uint64_t places = 0;
        for (size_t i = 0; i < GROUP; i += DJ_LANES) {
            keys[i / DJ_LANES] = keys_at(found + first + i);
            places |= (uint64_t)dj_lanes_bits(keys[i / DJ_LANES] > 0) << i;
        }
        for (; places; places &= places - 1) {
            size_t place = (size_t)__builtin_ctzll(places);
            for (unsigned kinds = ((const uint8_t *)keys)[place]; kinds; kinds &= kinds - 1) {
                uint64_t key = dj_eight_at(padded + first + place) & key_bits[__builtin_ctz(kinds)];
                if (set->filter[filter_bit_of(key) / 8] >> filter_bit_of(key) % 8 & 1) {
                    add_hits(set, text, start + first + place, key, hits);
                }
            }
        }
    }
}

void dj_literals_find(const dj_literals *set, dj_str text, dj_hits *hits) {
    hits->count = 0;
    hits->has_trigger = false;
    for (size_t start = 0; start + DJ_LITERAL_MIN <= text.len; start += BLOCK) {
        search_block(set, text, start, hits);
    }
}

static bool is_in_marker(const dj_literals *set, dj_str text, size_t at) {
    uint64_t key = gram_at(text.ptr + at);
    for (uint32_t next = set->buckets[bucket_of(key)]; next; next = set->entries.items[next - 1].next) {
        const entry *item = &set->entries.items[next - 1];
        if (item->key == key && item->group == DJ_LITERAL_MARKER &&
            dj_str_equal(place_of(item, text, at), item->text)) {
            return true;
        }
    }
    return false;
}

size_t dj_literals_find_marker(const dj_literals *set, dj_str text) {
    enum { STEP = 4 * MARKER_STRIDE };
    for (size_t start = 0; start + GRAM <= text.len; start += STEP) {
        bool may_hold = text.len - start < STEP;
        for (size_t i = 0; i < STEP && text.len - start >= STEP; i += MARKER_STRIDE) {
            may_hold |= set->markers[marker_slot(text.ptr + start + i)];
        }
        for (size_t at = start; may_hold && at < start + STEP && at + GRAM <= text.len; at += MARKER_STRIDE) {
            if (set->markers[marker_slot(text.ptr + at)] && is_in_marker(set, text, at)) {
                return at;
            }
        }
    }
    return DJ_ABSENT;
}
