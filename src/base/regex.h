/* PCRE2 on bytes, with limits that stop a slow pattern. A handle belongs to one thread at a time. */
#ifndef DJ_BASE_REGEX_H
#define DJ_BASE_REGEX_H

#include "base/error.h"
#include "base/str.h"

typedef struct dj_regex dj_regex;

enum {
    DJ_REGEX_NOCASE = 1,
    DJ_REGEX_MULTILINE = 2,
    DJ_REGEX_DOTALL = 4,
    DJ_REGEX_UTF = 8,
    DJ_REGEX_METERED = 16, /* for dj_regex_find_metered */
};

/* The message says what is wrong with the pattern, and where. */
dj_status dj_regex_compile(dj_str pattern, unsigned flags, dj_regex **regex, dj_error *error);
void dj_regex_free(dj_regex *regex);

/* False if the pattern is anchored, and the first byte rules a match out. */
bool dj_regex_may_start(const dj_regex *regex, dj_str text);
/* Searches from `offset`. A search that reaches the limits counts as no match. */
bool dj_regex_find(dj_regex *regex, dj_str text, size_t offset);
/*
 * For a stranger's pattern. PCRE2's own limit starts again at each position of the text, so it does not bound a whole
 * search. This takes each step from `*steps`, and gives up when none is left.
 */
bool dj_regex_find_metered(dj_regex *regex, dj_str text, size_t offset, int64_t *steps);
/* Whether the last search reached the limits. */
bool dj_regex_gave_up(const dj_regex *regex);
/* Slices of the text of the last successful search; `ptr` is NULL for a group that took no part. Group 0 is it all. */
dj_str dj_regex_group(const dj_regex *regex, size_t number);
dj_str dj_regex_named(const dj_regex *regex, const char *name);
bool dj_regex_has_name(const dj_regex *regex, const char *name);

#endif
