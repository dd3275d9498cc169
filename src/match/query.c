#include "match/query.h"

#include "match/search_terms.h"

/* Takes the next quotation, or run of text between spaces, off `rest`. */
static bool next_phrase(dj_str *rest, dj_str *phrase) {
    *rest = dj_str_trim_start(*rest);
    size_t end = dj_str_starts(*rest, "\"") ? dj_str_find_char(dj_str_from(*rest, 1), '"') : DJ_ABSENT;
    if (end != DJ_ABSENT) {
        end += 2;
    } else {
        for (end = 0; end < rest->len && !dj_is_space(rest->ptr[end]);) {
            end++;
        }
    }
    *phrase = dj_str_slice(*rest, 0, end);
    *rest = dj_str_from(*rest, end);
    return phrase->len > 0;
}

/* A name of three parts or more may lie inside a longer one, which the index holds as its pairs of parts. */
static void add_inner_name(dj_buf *out, const dj_word *word) {
    dj_parts parts;
    if (!dj_word_split(word, &parts) || parts.count < 3) {
        return;
    }
    dj_buf_puts(out, " OR \"");
    for (size_t i = 0; i + 1 < parts.count; i++) {
        dj_word pair;
        dj_parts_word(&parts, i, 2, &pair);
        dj_buf_printf(out, "%s%.*s", i ? " " : "", DJ_FMT(dj_word_text(&pair)));
    }
    dj_buf_putc(out, '"');
}

/* Index words hold no quote mark, so quoting them is all the escaping that FTS5 needs. */
static void add_phrase(dj_buf *out, dj_arena *arena, dj_search_query *query, dj_str phrase) {
    size_t count = 0;
    dj_word last;
    for (dj_word word; query->words.count < DJ_QUERY_WORD_LIMIT && dj_word_next(&phrase, &word); count++) {
        dj_buf_puts(out, count ? " " : out->len ? " AND (\"" : "(\"");
        dj_buf_add(out, dj_word_text(&word));
        DJ_PUSH(arena, &query->words, dj_arena_copy(arena, dj_word_text(&word)));
        last = word;
    }
    if (count) {
        dj_buf_putc(out, '"');
        if (count == 1) {
            add_inner_name(out, &last);
        }
        dj_buf_putc(out, ')');
    }
}

dj_search_query dj_search_query_parse(dj_arena *arena, dj_str text) {
    dj_search_query query = {0};
    dj_buf expression = {0};
    for (dj_str phrase; query.words.count < DJ_QUERY_WORD_LIMIT && next_phrase(&text, &phrase);) {
        add_phrase(&expression, arena, &query, phrase);
    }
    query.expression = dj_arena_take(arena, &expression);
    return query;
}
