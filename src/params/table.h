/*
 * Every parameter is declared once, as a row of table.c. The command line's flags and help, the man page, the
 * completions, the client's requests, the server's checks and the OpenAPI description all come from that row.
 */
#ifndef DJ_PARAMS_TABLE_H
#define DJ_PARAMS_TABLE_H

#include "base/str.h"

typedef enum {
    DJ_PARAM_SWITCH,
    DJ_PARAM_TEXT,
    DJ_PARAM_PATH,
    DJ_PARAM_NUMBER,   /* from 0 */
    DJ_PARAM_COUNT,    /* from 1 */
    DJ_PARAM_TIME,     /* a date; as a flag, also an age such as 30d */
    DJ_PARAM_END_TIME, /* the same, but as a flag a date with no time means the end of that day */
    DJ_PARAM_CHOICE,   /* `value` lists the choices, as a|b|c */
    DJ_PARAM_PAIRS,    /* KEY=VALUE, which may be repeated */
    DJ_PARAM_IDS,      /* an array of ids in a JSON body */
} dj_param_type;

#define DJ_EVERY_COMMAND "*"
#define DJ_DEFAULT_LISTEN "127.0.0.1:3352"

/* Rows may share a name if no command or route has two of them. Lists of names are separated by commas. */
typedef struct {
    const char *name; /* the flag without its dashes. The API has _ in place of - */
    dj_param_type type;
    const char *value;    /* what --help calls the value; NULL for a switch */
    const char *commands; /* those that take it as a flag, such as "match, fix add", or DJ_EVERY_COMMAND */
    const char *routes;   /* those that take it, by their names in routes.c */
    const char *help;
    const char *api_help;    /* replaces `help` in OpenAPI */
    const char *except;      /* the commands that DJ_EVERY_COMMAND leaves out */
    const char *api_default; /* for a choice in a body that is absent or empty */
    int64_t api_most;        /* the server treats a larger number as this one; 0 for no limit */
    int least_ids;           /* for DJ_PARAM_IDS */
    bool in_body;            /* a field of the request's JSON body, and not of its query */
    bool required;           /* for a field of the body */
    bool redacted;           /* the client removes secrets from it before sending it */
    bool applied_by_client;  /* the client writes it into the records that it uploads, so it is not sent */
} dj_param;

/* In the order of --help. Ends with a NULL name. */
extern const dj_param dj_params[];

/* The first row after `previous` (or the first of all, for NULL) that the command or route takes; NULL if none. */
const dj_param *dj_next_flag(const char *command, const dj_param *previous);
const dj_param *dj_next_route_param(const char *route, const dj_param *previous);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared */
#define DJ_EACH_FLAG(flag, command) for (const dj_param *flag = NULL; (flag = dj_next_flag(command, flag));)
#define DJ_EACH_ROUTE_PARAM(param, route)                                                                              \
    for (const dj_param *param = NULL; (param = dj_next_route_param(route, param));)
/* NOLINTEND(bugprone-macro-parentheses) */

/* NULL if the command has no such flag. */
const dj_param *dj_find_flag(const char *command, dj_str name);

typedef struct {
    char text[32];
} dj_api_name;

/* "no_builtin" for the row "no-builtin". */
dj_api_name dj_param_api_name(const dj_param *param);

#endif
