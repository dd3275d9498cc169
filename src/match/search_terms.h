/* Splits text into the words that are indexed, searched and compared. The same in every locale. */
#ifndef DJ_MATCH_SEARCH_TERMS_H
#define DJ_MATCH_SEARCH_TERMS_H

#include "base/str.h"

enum { DJ_WORD_LIMIT = 80, DJ_PART_LIMIT = 32 };

typedef struct {
    dj_str source; /* as it was written */
    /* In lower case, without underscores or an English ending, and cut at the limit: only letters and digits. */
    char text[DJ_WORD_LIMIT];
    size_t len;
    bool plain; /* letters alone, and not joined like ExtractGpuContext, init_gpu or LNK2019 */
} dj_word;

/* Takes the next word off `rest`. False when there is none. */
bool dj_word_next(dj_str *rest, dj_word *word);

static inline dj_str dj_word_text(const dj_word *word) {
    return (dj_str){word->text, word->len};
}

/* Stands for the word in the term statistics. Positive. */
uint64_t dj_word_key(const dj_word *word);

/* The pieces of a joined word: Extract, Gpu and Context. */
typedef struct {
    dj_str items[DJ_PART_LIMIT];
    size_t count;
} dj_parts;

/* False for a word that has no parts worth finding, such as a plain one or a hash. */
bool dj_word_split(const dj_word *word, dj_parts *parts);
/* The word that `count` parts from `first` on would be, if they stood alone. */
void dj_parts_word(const dj_parts *parts, size_t first, size_t count, dj_word *word);

#endif
