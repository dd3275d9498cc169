#include "match/document.h"

#include "base/map.h"
#include "match/search_terms.h"

/* Shorter parts of a name are too common to be worth indexing. */
enum { SHORTEST_PART = 3 };
/* Enough for most threads, so that the table seldom has to grow. */
enum { USUAL_WORDS = 512 };

typedef struct {
    dj_arena *arena;
    dj_map seen;       /* a word's key, to whether its parts are listed */
    dj_map seen_parts; /* keys of the single parts that are listed */
    dj_buf words;
    dj_buf parts;
} builder;

static void add_word(dj_buf *out, const dj_word *word) {
    if (out->capacity > out->len + DJ_WORD_LIMIT + 1 || dj_buf_reserve(out, DJ_WORD_LIMIT + 1)) {
        memcpy(out->ptr + out->len, word->text, DJ_WORD_LIMIT); /* a fixed size copies fastest */
        out->len += word->len;
        out->ptr[out->len++] = ' ';
        out->ptr[out->len] = '\0';
    }
}

/* Indexes each pair of neighbouring parts as a word, so that GpuContextPool is found inside ExtractGpuContextPool. */
static void add_parts(builder *b, const dj_parts *parts) {
    dj_word word = {0};
    for (size_t i = 0; parts->count > 2 && i + 1 < parts->count; i++) {
        dj_parts_word(parts, i, 2, &word);
        add_word(&b->parts, &word);
    }
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].len < SHORTEST_PART) {
            continue;
        }
        dj_parts_word(parts, i, 1, &word);
        uint64_t key = dj_word_key(&word);
        if (!dj_map_get(&b->seen, key) && !dj_map_get(&b->seen_parts, key)) {
            b->arena->failed |= !dj_map_put(&b->seen_parts, key);
            add_word(&b->parts, &word);
        }
    }
}

static dj_str index_words(builder *b, dj_str text) {
    dj_buf_truncate(&b->words, 0);
    dj_word word = {0};
    dj_parts parts;
    while (dj_word_next(&text, &word)) {
        add_word(&b->words, &word);
        int64_t *split = dj_map_put(&b->seen, dj_word_key(&word));
        if (!split) {
            b->arena->failed = true;
            break;
        }
        if (!word.plain && !*split && dj_word_split(&word, &parts)) {
            *split = true;
            add_parts(b, &parts);
        }
    }
    b->arena->failed |= b->words.status != DJ_OK;
    return dj_arena_copy(b->arena, dj_buf_str(&b->words));
}

void dj_document_prepare(dj_arena *arena, const dj_document_text *text, dj_document *document) {
    builder b = {.arena = arena};
    *document = (dj_document){0};
    arena->failed |= !dj_map_reserve(&b.seen, USUAL_WORDS);
    document->words.title = index_words(&b, text->title);
    document->words.causes = index_words(&b, text->causes);
    document->words.body = index_words(&b, text->body);
    document->words.comments = index_words(&b, text->comments);
    document->words.fixes = index_words(&b, text->fixes);
    document->parts = dj_arena_take(arena, &b.parts);
    document->keys = dj_arena_alloc(arena, b.seen.count + 1, sizeof *document->keys);
    for (size_t i = 0; document->keys && i < b.seen.count; i++) {
        document->keys[document->key_count++] = b.seen.entries[i].key;
    }
    dj_buf_free(&b.words);
    dj_map_free(&b.seen);
    dj_map_free(&b.seen_parts);
}
