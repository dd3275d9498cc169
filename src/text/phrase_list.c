#include "text/phrase_list.h"

static bool stands_at(dj_str text, size_t at, dj_str phrase) {
    size_t last = phrase.len - 1;
    return text.ptr[at] == phrase.ptr[0] && text.ptr[at + last] == phrase.ptr[last] &&
           memcmp(text.ptr + at, phrase.ptr, last) == 0;
}

/* The phrase is no longer than the text. */
static bool has_phrase(dj_str text, dj_str phrase, dj_list_position position) {
    switch (position) {
    case DJ_LIST_WHOLE:
        return text.len == phrase.len && stands_at(text, 0, phrase);
    case DJ_LIST_WHOLE_ANY_CASE:
        return text.len == phrase.len && dj_str_equal_nocase(text, phrase);
    case DJ_LIST_START:
        return stands_at(text, 0, phrase);
    case DJ_LIST_END:
        return stands_at(text, text.len - phrase.len, phrase);
    case DJ_LIST_ANYWHERE:
        return dj_str_find(text, phrase) != DJ_ABSENT;
    }
    return false;
}

size_t dj_list_search(const dj_phrase_list *list, dj_str text) {
    for (const dj_str *phrase = list->phrases; phrase < list->phrases + list->count; phrase++) {
        if (phrase->len <= text.len && has_phrase(text, *phrase, list->position)) {
            return phrase->len;
        }
    }
    return 0;
}
