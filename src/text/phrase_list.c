#include "text/phrase_list.h"

/* The phrase is no longer than the text. */
static bool has_phrase(const dj_phrase_list *list, dj_str text, dj_str phrase) {
    if (list->position == DJ_LIST_ANYWHERE) {
        return (list->any_case ? dj_str_find_nocase(text, phrase) : dj_str_find(text, phrase)) != DJ_ABSENT;
    }
    if (list->position == DJ_LIST_WHOLE && text.len != phrase.len) {
        return false;
    }
    dj_str part = {text.ptr + (list->position == DJ_LIST_END ? text.len - phrase.len : 0), phrase.len};
    return list->any_case ? dj_str_equal_nocase(part, phrase)
                          : part.ptr[part.len - 1] == phrase.ptr[part.len - 1] && dj_str_equal(part, phrase);
}

size_t dj_list_search(const dj_phrase_list *list, dj_str text) {
    const char *at = list->phrases + list->buckets[dj_list_bucket(list->position, text)];
    for (size_t len; (len = (unsigned char)*at); at += 1 + len) {
        if (len <= text.len && has_phrase(list, text, (dj_str){at + 1, len})) {
            return len;
        }
    }
    return 0;
}
