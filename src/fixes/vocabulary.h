/* The meanings that data/fixes/vocabulary.json gives to words and phrases. */
#ifndef DJ_FIXES_VOCABULARY_H
#define DJ_FIXES_VOCABULARY_H

#include "base/json.h"

/* What a statement says. */
enum {
    DJ_SAYS_IMPERATIVE = 1 << 0,      /* "Delete the cache" */
    DJ_SAYS_ADVICE = 1 << 1,          /* "you need to install it" */
    DJ_SAYS_NAMES_FIX = 1 << 2,       /* "the workaround is" */
    DJ_SAYS_STEP_TAKEN = 1 << 3,      /* "I deleted the cache" */
    DJ_SAYS_TRIED = 1 << 4,           /* "did that" */
    DJ_SAYS_FOUND_CAUSE = 1 << 5,     /* "it turned out that" */
    DJ_SAYS_RELEASED = 1 << 6,        /* "fixed in 2.1" */
    DJ_SAYS_SOLVED = 1 << 7,          /* "that did the trick" */
    DJ_SAYS_WORKS = 1 << 8,           /* "it compiles" */
    DJ_SAYS_MAY_HELP = 1 << 9,        /* SOLVED or WORKS, hedged or as a question */
    DJ_SAYS_NO_HELP = 1 << 10,        /* "no luck" */
    DJ_SAYS_SAME_ERROR = 1 << 11,     /* "the same error", which counts only after a try */
    DJ_SAYS_NEW_ERROR = 1 << 12,      /* "now I get another error" */
    DJ_SAYS_THANKS = 1 << 13,         /* "thanks" */
    DJ_SAYS_YES = 1 << 14,            /* "yep" */
    DJ_SAYS_FIXED_UPSTREAM = 1 << 15, /* "it is fixed on master": the project moved on, no thanks to any advice */
    DJ_SAYS_REQUEST = 1 << 16,        /* "attach the log": asks for facts, and fixes nothing */
    DJ_SAYS_ELSEWHERE = 1 << 17,      /* "it worked before", "for a similar problem" */
    DJ_SAYS_DISABLES_CHECK = 1 << 18, /* "turn the check off" */
    DJ_SAYS_GUESS = 1 << 19,          /* "maybe" */
    DJ_SAYS_ALL_OF_THEM = 1 << 20,    /* "none of these" */
    DJ_SAYS_ME_TOO = 1 << 21,         /* "same here" */
    DJ_SAYS_DUPLICATE = 1 << 22,      /* "duplicate of #1" */
    DJ_SAYS_SEE = 1 << 23,            /* "see #1" */
    DJ_SAYS_RETRACTED = 1 << 24,      /* "I spoke too soon" */
    DJ_SAYS_CREDIT = 1 << 25,         /* "your suggestion" */
    DJ_SAYS_PLAN = 1 << 26,           /* "I will try", "we should add" */
    DJ_SAYS_QUESTION = 1 << 27,       /* it ends in a question mark */
    DJ_SAYS_SPECIFICS = 1 << 28,      /* it holds code, a version or a link */
    DJ_SAYS_BY_USING = 1 << 29,       /* "with -O1" */
    DJ_SAYS_VAGUE_STEP = 1 << 30,     /* an instruction or a past step, with a verb outside the vocabulary */
};

/* What a word does. */
enum {
    DJ_WORD_FILLER = 1 << 0,    /* dropped before phrases are matched */
    DJ_WORD_COMMON = 1 << 1,    /* says nothing of which fix is meant */
    DJ_WORD_NEGATES = 1 << 2,   /* the rest of its clause */
    DJ_WORD_HEDGES = 1 << 3,    /* the rest of its clause */
    DJ_WORD_JOINS = 1 << 4,     /* ends the reach of a negation or a hedge */
    DJ_WORD_CONTRASTS = 1 << 5, /* starts a new statement */
    DJ_WORD_LEADS_IN = 1 << 6,  /* may stand before the first word of a clause */
    DJ_WORD_COMMAND = 1 << 7,   /* starts a command line */
};

/*
 * Parses the built-in vocabulary. The caller deletes it.
 *
 * A phrase's pattern is a row of slots with spaces between. A slot lists the words that fit it, as a|b, and may be
 * optional (a|b?) or take any word but those (!a|b). A word in capitals stands for one of the file's "sets". "*" is up
 * to four words, "^" and "$" are the ends of a clause, and "," is any punctuation within a sentence. Contractions are
 * spelt out. These stand for kinds of words: <do>, <doing> and <did> for the forms of the verbs of repair, <code>,
 * <version>, <number>, <issue>, <link> and <name>; <other>, <-ed>, <-ing> and <-s> for words that the vocabulary lacks,
 * by their endings.
 */
dj_status dj_vocabulary_parse(cJSON **vocabulary, dj_error *error);
/* The DJ_SAYS_ flags that a group of phrases names, or 0 if a name is unknown. */
unsigned dj_vocabulary_says(const cJSON *group);
/* The DJ_WORD_ flag with this name, or 0. */
unsigned dj_vocabulary_trait(dj_str name);

#endif
