/* The state of a thread while it is mined. Its parts, the body and then the comments, are read oldest first. */
#ifndef DJ_FIXES_THREAD_H
#define DJ_FIXES_THREAD_H

#include "fixes/excerpt.h"
#include "model/report.h"

/* A proposal is a passage that may be a fix. Each part has one at most. */
typedef enum {
    DJ_PROPOSAL_NONE,
    DJ_PROPOSAL_EXPLANATION, /* gives no instruction; a fix only if a reply confirms it */
    DJ_PROPOSAL_OWN_STEP,    /* a vague "I did X" by the reporter; a fix only if it ends a closed thread */
    DJ_PROPOSAL_ADVICE,
    DJ_PROPOSAL_OWN_FIX,     /* its author did it, and it worked */
    DJ_PROPOSAL_OWN_FAILURE, /* its author did it, and it did not */
    DJ_PROPOSAL_RELEASE,     /* the project was changed */
} dj_proposal_type;

typedef struct {
    dj_proposal_type type;
    dj_passage passage;
    unsigned says; /* the DJ_SAYS_ flags of all its statements */
} dj_proposal;

/* The body or a comment. */
typedef struct {
    const dj_comment *comment;
    bool by_reporter;
    dj_parsed_text parsed;
    dj_proposal proposal;
    size_t answers; /* the part that showed the failure which this one is about */
    bool starts_new_failure;
    /* What later parts said of its proposal. */
    unsigned confirmations;
    unsigned rejections;
    unsigned acknowledgements; /* thanks, or progress to another error */
    unsigned doubts;           /* the reporter replied with a negation or a question */
    bool fixed_for_reporter;   /* the reporter confirmed it briefly, in one of the next replies */
    bool fixed_for_author;     /* the reporter proposed it, and later said that it worked */
    bool rejected_last;        /* the latest verdict that counts is that it failed */
} dj_thread_part;

typedef struct {
    dj_thread_part *parts;
    dj_parsed_text title;
    bool has_cause;
} dj_thread;

static inline bool dj_same_author(const dj_thread_part *a, const dj_thread_part *b) {
    return a->comment->author.len && dj_str_equal_nocase(a->comment->author, b->comment->author);
}

/* proposals.c: what the part proposes, before any reply is considered. */
dj_proposal dj_proposal_find(const dj_thread_part *part, bool is_body);
/* The steps that led to the outcome in statement `at`, as "I cleared the cache" before "Now it builds". */
dj_proposal dj_steps_behind(const dj_parsed_text *parsed, size_t at);

/* A statement that something worked. */
typedef struct {
    const dj_thread_part *part;
    size_t at;
    unsigned behind;     /* the DJ_SAYS_ flags of dj_steps_behind */
    bool names_proposal; /* it quotes the proposal, names its author, or repeats its terms */
} dj_success;

/* confirmation.c: whether the success is due to the proposal. */
bool dj_confirms(const dj_success *success, const dj_thread_part *proposer);
/* Whether the part's proposal neither gives an instruction nor claims to have solved the failure. */
bool dj_proposal_is_vague(const dj_thread_part *proposer);

/* replies.c: records the part's verdicts on earlier proposals. Drops its own proposal if that only repeats one. */
void dj_record_verdicts(dj_thread *thread, size_t index);
/* Whether the part quotes an earlier one, or names its author. */
bool dj_replies_to(const dj_thread_part *part, const dj_thread_part *earlier);

#endif
