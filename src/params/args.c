#include "params/args.h"

enum { LARGEST_FLAG_NUMBER = 1000000000, HOUR = 60 * 60 };

/* ---- Reading ---- */

const dj_arg *dj_args_find(const dj_args *args, const char *name) {
    for (size_t i = args->count; i-- > 0;) {
        if (strcmp(args->items[i].name, name) == 0) {
            return &args->items[i];
        }
    }
    return NULL;
}

dj_str dj_args_text(const dj_args *args, const char *name) {
    const dj_arg *arg = dj_args_find(args, name);
    return arg && arg->text.len ? arg->text : DJ_STR("");
}

int64_t dj_args_number(const dj_args *args, const char *name) {
    const dj_arg *arg = dj_args_find(args, name);
    return arg ? arg->number : 0;
}

bool dj_args_on(const dj_args *args, const char *name) {
    return dj_args_number(args, name) != 0;
}

void dj_args_all(const dj_args *args, const char *name, dj_arena *arena, dj_strs *texts) {
    for (size_t i = 0; i < args->count; i++) {
        if (strcmp(args->items[i].name, name) == 0) {
            DJ_PUSH(arena, texts, args->items[i].text);
        }
    }
}

void dj_args_add_text(dj_args *args, dj_arena *arena, const char *name, dj_str text) {
    DJ_PUSH(arena, args, (dj_arg){.name = name, .text = text});
}

bool dj_split_pair(dj_str text, dj_str *key, dj_str *value) {
    size_t equals = dj_str_find_char(text, '=');
    if (equals == DJ_ABSENT || equals == 0) {
        return false;
    }
    *key = dj_str_slice(text, 0, equals);
    *value = dj_str_from(text, equals + 1);
    return true;
}

static bool is_choice(const dj_param *param, dj_str text) {
    dj_str choices = dj_str_of(param->value);
    for (dj_str choice; dj_str_next(&choices, '|', &choice);) {
        if (dj_str_equal(choice, text)) {
            return true;
        }
    }
    return false;
}

/* ---- Flags ---- */

static bool parse_flag_number(dj_str text, int64_t least, int64_t *number) {
    return dj_str_to_int(text, number) && *number >= least && *number <= LARGEST_FLAG_NUMBER;
}

static bool parse_flag_time(const dj_param *flag, dj_str text, dj_time now, dj_time *time) {
    int64_t count = 0;
    int64_t unit = dj_str_ends(text, "h")   ? HOUR
                   : dj_str_ends(text, "d") ? DJ_DAY
                   : dj_str_ends(text, "w") ? 7 * DJ_DAY
                                            : 0;
    if (unit && parse_flag_number(dj_str_slice(text, 0, text.len - 1), 0, &count)) {
        *time = count * unit < now ? now - count * unit : 1;
        return true;
    }
    if (!dj_time_parse(text, time)) {
        return false;
    }
    if (flag->type == DJ_PARAM_END_TIME && *time && *time % DJ_DAY == 0 && !dj_str_has(text, ":")) {
        *time += DJ_DAY;
    }
    return true;
}

/* Gives NULL, or what the text should have been. */
static const char *parse_flag(const dj_param *flag, dj_str text, dj_time now, int64_t *number) {
    switch (flag->type) {
    case DJ_PARAM_SWITCH:
        *number = 1;
        return NULL;
    case DJ_PARAM_NUMBER:
        return parse_flag_number(text, 0, number) ? NULL : "a whole number from 0 to a billion";
    case DJ_PARAM_COUNT:
        return parse_flag_number(text, 1, number) ? NULL : "a whole number from 1 to a billion";
    case DJ_PARAM_TIME:
    case DJ_PARAM_END_TIME:
        return parse_flag_time(flag, text, now, number)
                   ? NULL
                   : "a date such as 2026-01-05 or 2026-01-05T09:14:00Z, or an age such as 30d";
    case DJ_PARAM_CHOICE:
        return is_choice(flag, text) ? NULL : flag->value;
    default: /* a pair is checked when it is used, so that a bad --meta does not keep `run` from building */
        return NULL;
    }
}

dj_status dj_args_add_flag(dj_args *args, dj_arena *arena, const dj_param *flag, dj_str text, dj_time now,
                           dj_error *error) {
    if (text.len == 0 && flag->type != DJ_PARAM_SWITCH) {
        return DJ_FAIL(error, DJ_INVALID, "--%s needs a value: --%s %s", flag->name, flag->name, flag->value);
    }
    dj_arg arg = {.name = flag->name, .text = text};
    const char *wanted = parse_flag(flag, text, now, &arg.number);
    if (wanted) {
        return DJ_FAIL(error, DJ_INVALID, "--%s takes %s, not '%.*s'", flag->name, wanted, DJ_FMT(text));
    }
    DJ_PUSH(arena, args, arg);
    return dj_arena_check(arena, error);
}

/* ---- Queries ---- */

/* `wanted` may list choices: "a|b|c" is written as "a, b or c". */
static dj_status refuse_value(const dj_param *param, const char *wanted, dj_error *error) {
    dj_buf words = {0};
    dj_str choices = dj_str_of(wanted);
    for (dj_str choice; dj_str_next(&choices, '|', &choice);) {
        dj_buf_printf(&words, "%s%.*s", words.len == 0 ? "" : choices.len ? ", " : " or ", DJ_FMT(choice));
    }
    dj_error_set(error, param->in_body ? "the body's \"%s\" must be %s" : "%s must be %s",
                 dj_param_api_name(param).text, dj_buf_str(&words).ptr);
    dj_buf_free(&words);
    return DJ_INVALID;
}

/* Gives NULL, or what the text should have been. */
static const char *parse_query_value(const dj_param *param, dj_str text, int64_t *number) {
    dj_str key, value;
    switch (param->type) {
    case DJ_PARAM_SWITCH:
        *number = dj_str_is(text, "true") || dj_str_is(text, "1");
        return *number || dj_str_is(text, "false") || dj_str_is(text, "0") ? NULL : "true or false";
    case DJ_PARAM_NUMBER:
        return dj_str_to_int(text, number) && *number >= 0 ? NULL : "a whole number";
    case DJ_PARAM_COUNT:
        return dj_str_to_int(text, number) && *number > 0 ? NULL : "a whole number from 1";
    case DJ_PARAM_TIME:
    case DJ_PARAM_END_TIME:
        return dj_time_parse(text, number) ? NULL : "a date such as 2026-01-05 or 2026-01-05T09:14:00Z";
    case DJ_PARAM_CHOICE:
        return is_choice(param, text) ? NULL : param->value;
    case DJ_PARAM_PAIRS:
        return dj_split_pair(text, &key, &value) ? NULL : "KEY=VALUE";
    default:
        return NULL;
    }
}

static dj_status add_query_value(dj_args *args, dj_arena *arena, const dj_param *param, dj_str text, dj_error *error) {
    dj_arg arg = {.name = param->name, .text = text};
    const char *wanted = parse_query_value(param, text, &arg.number);
    if (wanted) {
        return refuse_value(param, wanted, error);
    }
    if (param->api_most && arg.number > param->api_most) {
        arg.number = param->api_most;
    }
    if (param->type == DJ_PARAM_PAIRS || !dj_args_find(args, param->name)) {
        DJ_PUSH(arena, args, arg);
    }
    return dj_arena_check(arena, error);
}

static dj_status refuse_unknown(const char *route, dj_str name, dj_error *error) {
    dj_buf known = {0};
    DJ_EACH_ROUTE_PARAM(param, route) {
        if (!param->in_body) {
            dj_buf_printf(&known, " %s", dj_param_api_name(param).text);
        }
    }
    dj_error_set(error, "unknown parameter '%.*s'; this route takes:%s", DJ_FMT(dj_str_clip(name, 100)),
                 known.len ? known.ptr : " none");
    dj_buf_free(&known);
    return DJ_INVALID;
}

dj_status dj_args_add_query(dj_args *args, dj_arena *arena, const char *route, dj_str name, dj_str text,
                            dj_error *error) {
    DJ_EACH_ROUTE_PARAM(param, route) {
        if (!param->in_body && dj_str_is(name, dj_param_api_name(param).text)) {
            return add_query_value(args, arena, param, text, error);
        }
    }
    return refuse_unknown(route, name, error);
}

/* ---- JSON bodies ---- */

static dj_status add_ids(dj_args *args, dj_arena *arena, const dj_param *param, const cJSON *array, dj_error *error) {
    bool valid = cJSON_IsArray(array) && cJSON_GetArraySize(array) >= param->least_ids;
    DJ_JSON_EACH(item, array) {
        valid = valid && cJSON_IsString(item);
        dj_args_add_text(args, arena, param->name, dj_json_str(item, NULL));
    }
    return valid ? DJ_OK
                 : DJ_FAIL(error, DJ_INVALID, "the body's \"%s\" must be an array of %d or more ids",
                           dj_param_api_name(param).text, param->least_ids);
}

/* Gives NULL, or what the field should have been. */
static const char *parse_field(const dj_param *param, const cJSON *field, dj_arg *arg) {
    switch (param->type) {
    case DJ_PARAM_SWITCH:
        arg->number = cJSON_IsTrue(field);
        return cJSON_IsBool(field) ? NULL : "true or false";
    case DJ_PARAM_NUMBER:
    case DJ_PARAM_COUNT: {
        bool whole = field && cJSON_IsNumber(field) && field->valuedouble == field->valueint;
        arg->number = whole ? field->valueint : -1;
        if (param->type == DJ_PARAM_COUNT) {
            return arg->number > 0 ? NULL : "a whole number from 1";
        }
        return arg->number >= 0 ? NULL : "a whole number";
    }
    default:
        arg->text = dj_json_str(field, NULL);
        if (!cJSON_IsString(field)) {
            return "a string";
        }
        return arg->text.len ? parse_query_value(param, arg->text, &arg->number) : NULL;
    }
}

static dj_status add_field(dj_args *args, dj_arena *arena, const dj_param *param, const cJSON *field, dj_error *error) {
    if (param->type == DJ_PARAM_IDS) {
        return field || param->required ? add_ids(args, arena, param, field, error) : DJ_OK;
    }
    bool absent = !field || cJSON_IsNull(field);
    if (param->api_default && (absent || (cJSON_IsString(field) && !*field->valuestring))) {
        dj_args_add_text(args, arena, param->name, dj_str_of(param->api_default));
        return DJ_OK;
    }
    if (absent && !param->required) {
        return DJ_OK;
    }
    dj_arg arg = {.name = param->name};
    const char *wanted = parse_field(param, field, &arg);
    if (wanted) {
        return refuse_value(param, wanted, error);
    }
    DJ_PUSH(arena, args, arg);
    return DJ_OK;
}

dj_status dj_args_add_body(dj_args *args, dj_arena *arena, const char *route, const cJSON *body, dj_error *error) {
    DJ_EACH_ROUTE_PARAM(param, route) {
        if (param->in_body) {
            DJ_TRY(add_field(args, arena, param, dj_json_get(body, dj_param_api_name(param).text), error));
        }
    }
    return dj_arena_check(arena, error);
}
