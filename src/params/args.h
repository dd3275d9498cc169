/* The values that one command line or one request gives its parameters. They are checked as they are added. */
#ifndef DJ_PARAMS_ARGS_H
#define DJ_PARAMS_ARGS_H

#include "base/arena.h"
#include "base/json.h"
#include "params/table.h"

typedef struct {
    const char *name; /* as in the table. "id" is the {id} of a route's path */
    dj_str text;      /* borrowed */
    int64_t number;   /* of a number or a time; 1 for a switch that is on */
} dj_arg;

/* Start from {0}. The functions that add to it take the arena that holds it. */
typedef DJ_LIST(dj_arg) dj_args;

/* ---- Adding ---- */

/* A flag of the command line. Ages such as 30d count back from `now`. */
dj_status dj_args_add_flag(dj_args *args, dj_arena *arena, const dj_param *flag, dj_str text, dj_time now,
                           dj_error *error);
/* One NAME=VALUE of a request's query. If a name is repeated, the first counts. */
dj_status dj_args_add_query(dj_args *args, dj_arena *arena, const char *route, dj_str name, dj_str text,
                            dj_error *error);
/* The route's fields of a request's JSON body. Other fields are ignored. */
dj_status dj_args_add_body(dj_args *args, dj_arena *arena, const char *route, const cJSON *body, dj_error *error);
/* Text that needs no check, such as an operand. */
void dj_args_add_text(dj_args *args, dj_arena *arena, const char *name, dj_str text);

/* ---- Reading. If a name has several values, the last counts. ---- */

/* NULL if it was not given. */
const dj_arg *dj_args_find(const dj_args *args, const char *name);
/* These give "", 0 or false if it was not given. */
dj_str dj_args_text(const dj_args *args, const char *name);
int64_t dj_args_number(const dj_args *args, const char *name);
bool dj_args_on(const dj_args *args, const char *name);
/* Appends every value of the name. */
void dj_args_all(const dj_args *args, const char *name, dj_arena *arena, dj_strs *texts);

/* Splits KEY=VALUE. False if there is no = or no key. */
bool dj_split_pair(dj_str text, dj_str *key, dj_str *value);

#endif
