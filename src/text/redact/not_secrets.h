/* Heuristics for values that follow a name such as "password" and are not secrets: ordinary words, code and names. */
#ifndef DJ_TEXT_REDACT_NOT_SECRETS_H
#define DJ_TEXT_REDACT_NOT_SECRETS_H

#include "text/redact/values.h"

/* Whether the value is a word such as "true" or "required", a type, a path or a version. */
bool dj_is_ordinary(dj_str text);
/* Whether it says where a secret is kept: os.environ["PW"], args.password, GITHUB_TOKEN, `cat file`, op://a/b. */
bool dj_is_reference(const dj_scan *scan, dj_value value);
/* Whether the text could be a call or a member access that a compiler quotes. Some passwords look like that too. */
bool dj_may_be_expression(dj_str text);
/* Whether name and value together name a package, a task or a stored secret: org.x:secret:jar, --secret id=npmrc. */
bool dj_names_something(const dj_scan *scan, dj_range name, dj_value value);

bool dj_has_digit(dj_str text);
/* `endings` is a list such as "one two", in any letter case. */
bool dj_ends_with_one_of(dj_str text, const char *endings);

#endif
