#include "match/snippet.h"

#include "match/search_terms.h"

/* In bytes: a snippet, the part of it before the first hit, and the part in which its hits start. */
enum { SNIPPET_SIZE = 200, LEAD_SIZE = 60, HIT_SPAN = 110 };

typedef struct {
    dj_str text;
    size_t at;    /* of the first hit */
    size_t found; /* how many of the query's words stand there */
} place;

/* Where in the word's source the query's word starts, or DJ_ABSENT. */
static size_t find_in_word(const dj_word *word, dj_str wanted) {
    dj_str text = dj_word_text(word);
    if (word->plain || wanted.len < 3) {
        return dj_str_equal(text, wanted) ? 0 : DJ_ABSENT;
    }
    return dj_str_find(text, wanted);
}

static void consider(const dj_search_query *query, dj_str text, place *best) {
    size_t seen[DJ_QUERY_WORD_LIMIT]; /* where each of the query's words last stood */
    for (size_t i = 0; i < query->words.count; i++) {
        seen[i] = DJ_ABSENT;
    }
    dj_str rest = text;
    for (dj_word word; best->found < query->words.count && dj_word_next(&rest, &word);) {
        size_t latest = DJ_ABSENT;
        for (size_t i = 0; i < query->words.count; i++) {
            size_t inside = find_in_word(&word, query->words.items[i]);
            if (inside != DJ_ABSENT) {
                latest = seen[i] = (size_t)(word.source.ptr - text.ptr) + inside;
            }
        }
        place here = {.text = text, .at = latest};
        for (size_t i = 0; latest != DJ_ABSENT && i < query->words.count; i++) {
            if (seen[i] != DJ_ABSENT && seen[i] + HIT_SPAN > latest) {
                here.at = seen[i] < here.at ? seen[i] : here.at;
                here.found++;
            }
        }
        *best = here.found > best->found ? here : *best;
    }
}

/* The start of the hit's line if that is near, else of a word a little before it. */
static size_t start_before(dj_str text, size_t at) {
    size_t earliest = at > LEAD_SIZE ? at - LEAD_SIZE : 0;
    dj_str lead = dj_str_slice(text, earliest, at);
    size_t gap = dj_str_find_last_char(lead, '\n');
    if (gap == DJ_ABSENT && earliest > 0) {
        gap = dj_str_find_char(lead, ' ');
    }
    return gap != DJ_ABSENT ? earliest + gap + 1 : dj_str_clip(text, earliest).len;
}

static dj_str cut(dj_arena *arena, place where) {
    size_t start = start_before(where.text, where.at);
    dj_str rest = dj_str_trim(dj_str_from(where.text, start));
    dj_str shown = dj_str_clip(rest, SNIPPET_SIZE);
    size_t space = dj_str_find_last_char(shown, ' ');
    if (shown.len < rest.len && space != DJ_ABSENT && space > SNIPPET_SIZE - LEAD_SIZE / 3) {
        shown.len = space;
    }
    dj_buf line = {0};
    dj_buf_puts(&line, start > 0 && where.text.ptr[start - 1] != '\n' ? "…" : "");
    for (size_t i = 0; i < shown.len; i++) {
        if (!dj_is_space(shown.ptr[i])) {
            dj_buf_putc(&line, shown.ptr[i]);
        } else if (i + 1 < shown.len && !dj_is_space(shown.ptr[i + 1])) {
            dj_buf_putc(&line, ' ');
        }
    }
    dj_buf_puts(&line, shown.len < rest.len ? "…" : "");
    return dj_arena_take(arena, &line);
}

dj_str dj_snippet(dj_arena *arena, const dj_search_query *query, const dj_document_text *report) {
    /* The title is shown anyway, so it comes last. */
    const dj_str texts[] = {report->causes, report->body, report->fixes, report->comments};
    place best = {.text = dj_str_or(dj_str_trim(report->causes), dj_str_or(dj_str_trim(report->body), report->title))};
    for (size_t i = 0; i < DJ_COUNT(texts); i++) {
        consider(query, texts[i], &best);
    }
    if (best.found == 0) {
        consider(query, report->title, &best);
    }
    return cut(arena, best);
}
