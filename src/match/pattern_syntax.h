/* Reading the Java and .NET regular expressions that known failures are written in. */
#ifndef DJ_MATCH_PATTERN_SYNTAX_H
#define DJ_MATCH_PATTERN_SYNTAX_H

#include "base/regex.h"
#include "model/report.h"

/* Compiles one step of any type but DJ_PATTERN_LITERAL. DJ_INVALID, with the reason, if PCRE2 would differ. */
dj_status dj_pattern_compile(dj_str step, dj_pattern_type type, unsigned flags, dj_regex **regex, dj_error *error);

/* ASCII texts, one of which is in every match if letter case is ignored. None if that cannot be told. */
dj_strs dj_pattern_literals(dj_arena *arena, dj_str regex);

#endif
