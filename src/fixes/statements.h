/* Reads one comment or issue body into statements, each with its meanings (DJ_SAYS_ flags) and its terms. */
#ifndef DJ_FIXES_STATEMENTS_H
#define DJ_FIXES_STATEMENTS_H

#include "fixes/blocks.h"

/* A word that a statement is about. Replies are tied to fixes by the terms that they share. */
typedef struct {
    uint64_t key;
    enum { DJ_TERM_VERB, DJ_TERM_WORD, DJ_TERM_TECHNICAL, DJ_TERM_PERSON } type;
} dj_term;

typedef DJ_LIST(dj_term) dj_terms;

typedef struct {
    dj_block_type type; /* a block that is not prose is one statement */
    dj_str text;
    unsigned says;
    bool continues; /* it is the later part of a sentence */
    size_t first_term;
    size_t end_term;
    dj_str issue; /* the word that DJ_SAYS_DUPLICATE or DJ_SAYS_SEE points to */
} dj_statement;

typedef struct {
    DJ_LIST(dj_statement) statements;
    dj_terms terms;
    unsigned says; /* the flags of all its statements */
    bool has_negation;
} dj_parsed_text;

dj_parsed_text dj_parse_statements(const dj_lexicon *lexicon, dj_arena *arena, dj_str text);

static inline bool dj_statement_is_prose(const dj_statement *statement) {
    return statement->type == DJ_BLOCK_PROSE || statement->type == DJ_BLOCK_ITEM;
}

#endif
