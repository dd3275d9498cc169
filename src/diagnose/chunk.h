/* A stretch of a log that fits in memory, and what the passes over it have found. */
#ifndef DJ_DIAGNOSE_CHUNK_H
#define DJ_DIAGNOSE_CHUNK_H

#include "diagnose/diagnose.h"
#include "diagnose/rule_set.h"
#include "text/lines.h"
#include "text/prefix.h"

/* Positions here are indexes into the list of lines, not line numbers. */

enum {
    DJ_MARK_SEARCHED = 1,           /* by the prefilter */
    DJ_MARK_TRIGGER = 2,            /* which found a reason to read it */
    DJ_MARK_SCRIPT = 4,             /* a CI system's own line, or its echo of a script */
    DJ_MARK_STEP_BOUNDARY = 8,      /* shows where a step starts or ends */
    DJ_MARK_FAILED = 16,            /* and that it failed */
    DJ_MARK_FINAL_OUTPUT = 32,      /* among the last lines of a failed step */
    DJ_MARK_KEEP = 64,              /* goes into the excerpt */
    DJ_MARK_PROGRESS_CHECKED = 128, /* for whether it shows progress */
    DJ_MARK_PROGRESS = 256,
};

typedef enum { DJ_STEP_OPEN, DJ_STEP_PASSED, DJ_STEP_FAILED } dj_step_state;

typedef struct {
    size_t first;
    size_t last;
    dj_step_state state;
    dj_str name;
} dj_step;

typedef struct {
    const dj_rule *rule; /* NULL where the program recognised it */
    dj_rule_role role;
    int weight;
    uint32_t opening; /* where reading it began, as at the word Traceback */
    uint32_t first;
    uint32_t at; /* the line that says what went wrong */
    uint32_t last;
    uint32_t grouped;  /* how many of the following messages are part of this one */
    bool is_guess;     /* of the general scorer */
    bool lacks_reason; /* a guess that names what failed, and not why */
    bool is_generic;
    bool points_below;
    bool is_joined; /* `text` holds its later lines already */
    bool is_merged; /* another message speaks for it */
    dj_str tool;
    dj_str kind;
    dj_str subject;
    dj_str text; /* what went wrong, without the frame */
    dj_str file;
    dj_str test;
    dj_str target;
    int64_t file_line;

    int score;
    uint32_t evidence;       /* a bit for each dj_evidence */
    uint32_t section;        /* how many wrappers come before it */
    uint32_t target_wrapper; /* the wrapper that names a target and points to it, plus one */
    const dj_step *step;
} dj_message;

typedef struct dj_line_view dj_line_view;

typedef struct {
    dj_rules *rules;
    const dj_diagnose_options *options;
    dj_lines lines;
    dj_arena arena; /* owns what follows, but for the messages */
    uint16_t *marks;
    dj_line_view **views;
    DJ_LIST(dj_step) steps;
    size_t failed_steps;
    bool failed_step_explains; /* one holds a cause that a rule is sure of */
    bool ci_passed;
    bool ci_failed;
    bool is_report; /* people's writing surrounds the log */
    bool shows_failure;
    bool shows_success;
    dj_message *messages; /* in order of line */
    size_t message_count;
    size_t message_capacity;
    dj_buf scratch;
    dj_status status; /* the first failure; the passes carry on harmlessly after it */
    dj_error *error;
} dj_chunk;

/* Forgets all about an earlier stretch, and splits this one into lines, in place. */
dj_status dj_chunk_load(dj_chunk *chunk, char *text, size_t len);
dj_status dj_chunk_check(dj_chunk *chunk);
void dj_chunk_free(dj_chunk *chunk);

/* A line as patterns see it: without prefixes, and with straight quotes. */
struct dj_line_view {
    dj_str text;
    dj_str trimmed;    /* the text without its indentation and quote marks */
    dj_bare_line bare; /* its text has its own quotes, and any length */
};

const dj_line_view *dj_chunk_make_view(dj_chunk *chunk, size_t index);

/* Past the last line, it is blank. */
static inline const dj_line_view *dj_chunk_view(dj_chunk *chunk, size_t index) {
    return index < chunk->lines.count && chunk->views[index] ? chunk->views[index] : dj_chunk_make_view(chunk, index);
}

static inline dj_str dj_chunk_trimmed(dj_chunk *chunk, size_t index) {
    return dj_chunk_view(chunk, index)->trimmed;
}

/* A later line of the message that starts at `first`, without the margin that they share. */
dj_str dj_chunk_body_line(dj_chunk *chunk, size_t first, size_t index);
/* The same for any text of such a line. */
dj_str dj_chunk_without_margin(dj_chunk *chunk, size_t first, dj_str text);
/* Whether a later line may belong to a message: it exists, and is on the same side of any step's or code block's end.
 */
bool dj_chunk_continues(const dj_chunk *chunk, size_t index);

/* Whether the line holds a literal that makes it worth reading. */
bool dj_chunk_has_trigger(dj_chunk *chunk, size_t index);
/* The same, and if it does, gives the hits in its head. */
bool dj_chunk_find_triggers(dj_chunk *chunk, size_t index, dj_hits *hits);

/* Such a rule needs no second opinion on what sort of line it matched. */
static inline bool dj_matched_line_start(const dj_message *message) {
    const dj_rule *rule = message->rule;
    return rule && (!rule->builtin || (!rule->generic && dj_str_starts(rule->pattern.text, "^")));
}

static inline int64_t dj_chunk_line_number(const dj_chunk *chunk, size_t index) {
    return chunk->lines.items[index].number;
}

#endif
