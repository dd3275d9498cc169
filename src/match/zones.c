#include "match/zones.h"

#include "match/search_terms.h"

enum {
    TITLE_LIMIT = 512,
    CAUSES_LIMIT = 600,
    OPENING_WORDS = 100,
    ERROR_LINES = 3,
    ERROR_LINE_LIMIT = 400,
    TEXT_LIMIT = 24 << 10,
    LABEL_LIMIT = 20, /* from "error" to the colon, as in "error LNK2019:" */
};

/* A heuristic for lines that call themselves errors. It needs no rule, and accepts wrappers, which titles often quote.
 */
static bool labels_error(dj_str line) {
    for (size_t colon; (colon = dj_str_find_char(line, ':')) != DJ_ABSENT; line = dj_str_from(line, colon + 1)) {
        dj_str label = dj_str_slice(line, colon > LABEL_LIMIT ? colon - LABEL_LIMIT : 0, colon);
        if (dj_str_has_nocase(label, "error") || dj_str_has_nocase(label, "exception")) {
            return true;
        }
    }
    return false;
}

static dj_str error_text(dj_arena *arena, dj_str causes, dj_str body) {
    dj_buf text = {0};
    causes = dj_str_clip(causes, CAUSES_LIMIT);
    dj_buf_add_line(&text, causes);
    size_t found = 0;
    for (dj_str line; found < ERROR_LINES && dj_str_next_line(&body, &line);) {
        line = dj_str_clip(line, ERROR_LINE_LIMIT);
        if (labels_error(line)) {
            found++;
            dj_buf_add_line(&text, line);
        }
    }
    return dj_arena_take(arena, &text);
}

static dj_str opening_of(dj_str body) {
    dj_str rest = body;
    dj_word word;
    for (size_t i = 0; i < OPENING_WORDS && dj_word_next(&rest, &word); i++) {
    }
    return dj_str_slice(body, 0, body.len - rest.len);
}

dj_zones dj_zones_of(dj_arena *arena, const dj_document_text *text) {
    dj_zones zones = {0};
    dj_str body = dj_str_clip(text->body, TEXT_LIMIT);
    zones.text[DJ_ZONE_TITLE] = dj_str_clip(text->title, TITLE_LIMIT);
    zones.text[DJ_ZONE_ERROR] = error_text(arena, text->causes, body);
    zones.text[DJ_ZONE_OPENING] = opening_of(body);
    zones.text[DJ_ZONE_BODY] = body;
    zones.text[DJ_ZONE_COMMENTS] = dj_str_clip(text->comments, TEXT_LIMIT);
    return zones;
}
