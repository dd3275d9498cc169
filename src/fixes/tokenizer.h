/* Turns prose into the tokens that phrases are matched against, a statement at a time. */
#ifndef DJ_FIXES_TOKENIZER_H
#define DJ_FIXES_TOKENIZER_H

#include "fixes/lexicon.h"

enum { DJ_MOST_TOKENS = 96 };

/* A sentence, or its part before or after a word such as "but". */
typedef struct {
    dj_str text;
    dj_token items[DJ_MOST_TOKENS + 2]; /* a contraction may add two, and the caller one */
    size_t count;
    bool is_question;
    bool ends_sentence;
} dj_tokens;

/* Takes the next statement off `rest`. False at the end. */
bool dj_next_tokens(const dj_lexicon *lexicon, dj_str *rest, dj_tokens *tokens);

#endif
