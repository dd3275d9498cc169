/* What identifies a failure of each kind. The built-in kinds are in data/diagnose/kinds.json. */
#ifndef DJ_SIGNATURE_KINDS_H
#define DJ_SIGNATURE_KINDS_H

#include "base/arena.h"

typedef enum {
    DJ_BY_TEXT,
    DJ_BY_SENTENCE, /* its author's first sentence, without versions */
    DJ_BY_TEXT_AND_FILE,
    DJ_BY_DIAGNOSTIC, /* the text, and the file unless the text holds a rare name */
    DJ_BY_SYMBOL,
    DJ_BY_HEADER,
    DJ_BY_LIBRARY,
    DJ_BY_FILE,
    DJ_BY_PACKAGE,
    DJ_BY_DOWNLOAD, /* its name or its checksum, versions included */
    DJ_BY_NAME,     /* of something in the source; an everyday one needs its file */
    DJ_BY_EXACT,
    DJ_BY_TEST,
    DJ_BY_HOST,
    DJ_BY_REQUEST,  /* the text, and the status if the server refused */
    DJ_BY_RESOURCE, /* the kind, and the subject if there is one */
    DJ_BY_KIND,
    DJ_BY_PLACE, /* the subject if there is one, and the file or scope */
} dj_identity;

typedef struct {
    dj_str name;
    dj_identity identity;
    dj_str noun;   /* reads well after "same "; empty if the name says it */
    dj_str source; /* the rule file that declares it; empty for a built-in kind */
} dj_kind;

typedef DJ_LIST(dj_kind) dj_kinds;

/* A user's kind (`user_kinds` may be NULL), else a built-in one. A kind that nobody declares is identified by text. */
dj_kind dj_kind_named(const dj_kinds *user_kinds, dj_str name);

/* As the build writes data/diagnose/kinds.json out. */
typedef struct {
    char name[32];
    char noun[48];
    dj_identity identity;
} dj_builtin_kind;

extern const dj_builtin_kind dj_builtin_kinds[];
extern const uint32_t dj_builtin_kind_count;

#endif
