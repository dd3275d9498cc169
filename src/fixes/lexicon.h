/* The vocabulary compiled for look-up, and the matching of its phrases against a row of tokens. */
#ifndef DJ_FIXES_LEXICON_H
#define DJ_FIXES_LEXICON_H

#include "base/arena.h"
#include "base/map.h"
#include "fixes/vocabulary.h"

/* Words are numbered. The first numbers are the kinds that patterns name in angle brackets. */
enum {
    DJ_UNKNOWN_WORD,
    DJ_KIND_DO,
    DJ_KIND_DOING,
    DJ_KIND_DID,
    DJ_KIND_CODE,
    DJ_KIND_VERSION,
    DJ_KIND_NUMBER,
    DJ_KIND_ISSUE,
    DJ_KIND_LINK,
    DJ_KIND_NAME,
    DJ_KIND_PAUSE,
    DJ_KIND_OTHER,
    DJ_KIND_OTHER_ED,
    DJ_KIND_OTHER_ING,
    DJ_KIND_OTHER_S,
};

typedef struct {
    dj_str text;
    uint16_t word;
    uint16_t kind;
    uint16_t traits;
} dj_token;

typedef DJ_LIST(uint16_t) dj_numbers;

typedef struct {
    uint16_t traits;
    uint16_t kind;
    uint16_t verb_group; /* from 1 */
    dj_numbers phrases;  /* the phrases that can start with this word */
    dj_numbers clauses;  /* the same, for phrases that must start a clause */
} dj_lexeme;

typedef struct {
    dj_arena arena;
    dj_map numbers; /* by dj_lexicon_key */
    DJ_LIST(dj_lexeme) words;
    DJ_LIST(struct dj_compiled_phrase) phrases;
    dj_map hints;
    bool may_be_hint[1 << 12]; /* by a hash of the stem */
} dj_lexicon;

/* Fills an empty lexicon from the built-in vocabulary. A failure leaves it empty. */
dj_status dj_lexicon_compile(dj_lexicon *lexicon, dj_error *error);
void dj_lexicon_free(dj_lexicon *lexicon);

/* A hash that ignores letter case. */
uint64_t dj_lexicon_key(dj_str text);
dj_token dj_lexicon_token(const dj_lexicon *lexicon, dj_str text);
dj_token dj_lexicon_token_of_kind(const dj_lexicon *lexicon, dj_str text, uint16_t kind);

/* Whether the text holds one of the vocabulary's hints, in any letter case. */
bool dj_lexicon_has_hint(const dj_lexicon *lexicon, dj_str text);

/* Called when tokens [start, end) match a phrase with the DJ_SAYS_ flags `says`. */
typedef void dj_phrase_visitor(void *context, unsigned says, size_t start, size_t end);
void dj_lexicon_match(const dj_lexicon *lexicon, const dj_token *tokens, size_t count, dj_phrase_visitor *visit,
                      void *context);

#endif
