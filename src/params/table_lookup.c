/* Finds the rows of the table that a command or a route takes. */
#include "params/table.h"

static bool is_listed(const char *list, const char *name) {
    dj_str rest = dj_str_of(list);
    for (dj_str item; dj_str_next(&rest, ',', &item);) {
        if (dj_str_is(dj_str_trim(item), name)) {
            return true;
        }
    }
    return false;
}

const dj_param *dj_next_flag(const char *command, const dj_param *previous) {
    for (const dj_param *param = previous ? previous + 1 : dj_params; param->name; param++) {
        if (param->commands && strcmp(param->commands, DJ_EVERY_COMMAND) == 0 ? !is_listed(param->except, command)
                                                                              : is_listed(param->commands, command)) {
            return param;
        }
    }
    return NULL;
}

const dj_param *dj_next_route_param(const char *route, const dj_param *previous) {
    for (const dj_param *param = previous ? previous + 1 : dj_params; param->name; param++) {
        if (is_listed(param->routes, route)) {
            return param;
        }
    }
    return NULL;
}

const dj_param *dj_find_flag(const char *command, dj_str name) {
    DJ_EACH_FLAG(flag, command) {
        if (dj_str_is(name, flag->name)) {
            return flag;
        }
    }
    return NULL;
}

dj_api_name dj_param_api_name(const dj_param *param) {
    dj_api_name name = {{0}};
    for (size_t i = 0; param->name[i] && i + 1 < sizeof name.text; i++) {
        name.text[i] = (char)(param->name[i] == '-' ? '_' : param->name[i]);
    }
    return name;
}
