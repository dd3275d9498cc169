/* One rule, as docs/rules.md describes it, and the set that holds them. */
#ifndef DJ_DIAGNOSE_RULE_H
#define DJ_DIAGNOSE_RULE_H

#include "base/regex.h"
#include "diagnose/literals.h"
#include "diagnose/rules.h"
#include "text/lines.h"

typedef enum { DJ_RULE_NOISE, DJ_RULE_WRAPPER, DJ_RULE_SUCCESS, DJ_RULE_CAUSE, DJ_RULE_CONSEQUENCE } dj_rule_role;
typedef enum { DJ_BODY_DEFAULT, DJ_BODY_WHILE, DJ_BODY_UNTIL, DJ_BODY_ANY } dj_body_type;

/* A message under DJ_WEIGHT_WORDED has no word of failure, and only its place speaks for it. */
enum {
    DJ_WEIGHT_FAILURE_WORD = 10,
    DJ_WEIGHT_SURE = 60,
    DJ_WEIGHT_DEFAULT = 70,
    DJ_WEIGHT_FATAL = 80,
    DJ_BODY_LINES = 40,
    DJ_SUBJECT_PARTS = 6
};

typedef struct {
    dj_str text; /* empty where the rule has no such pattern */
    bool spans_lines;
    dj_regex *regex;
} dj_rule_pattern;

typedef struct {
    cJSON *json; /* owns the text below */
    dj_str source;
    dj_str id;
    dj_str tool;
    dj_str kind;
    dj_str hint;
    dj_rule_role role;
    int weight;
    bool generic;
    bool retryable;
    bool points_below;
    bool builtin;
    dj_strs literals;
    dj_strs subject;
    dj_rule_pattern pattern;
    dj_rule_pattern confirm;
    dj_rule_pattern above;
    DJ_LIST(dj_rule_pattern) details;
    dj_body_type body_type;
    dj_rule_pattern body;
    size_t body_lines;
    uint64_t slow_input; /* the input in which it last reached the limits of a search, and how often */
    int slow_searches;
} dj_rule;

/* Fills the rule from its `json`. `tool` is the file's. The message gives the reason alone. */
dj_status dj_rule_parse(dj_rule *rule, dj_arena *arena, dj_str tool, dj_error *error);
/* Compiles all its patterns, and checks that they capture the subject. */
dj_status dj_rule_compile(dj_rule *rule, dj_error *error);
dj_status dj_rule_pattern_compile(dj_rule_pattern *pattern, dj_error *error);
void dj_rule_free(dj_rule *rule);
const char *dj_rule_role_name(dj_rule_role role);

/* A built-in rule stays text until a line holds one of its literals. */
typedef struct {
    dj_str json;
    dj_str tool;
    dj_rule *rule;
} dj_rule_slot;

/* The value of a prefilter's hit is the index of a rule's slot, or this flag with what describes a word. */
enum { DJ_HIT_WORD = 1 << 30 };

struct dj_rules {
    dj_arena arena;
    DJ_LIST(dj_rule_slot) slots; /* a user's come first */
    size_t user_rules;
    dj_literals *literals;
    /* The last input's buffers, since fresh memory costs more than reading into it. */
    dj_buf spare_text;
    dj_lines spare_lines;
    uint64_t inputs; /* diagnosed so far */
};

dj_status dj_rules_get(dj_rules *rules, size_t index, dj_rule **rule, dj_error *error);

#endif
