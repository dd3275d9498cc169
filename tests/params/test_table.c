#include "cli/command.h"
#include "params/routes.h"
#include "support/check.h"

static bool is_command(dj_str name) {
    DJ_EACH_COMMAND(command, dj_command_groups) {
        if (dj_str_is(name, command->name)) {
            return true;
        }
    }
    return dj_str_is(name, DJ_EVERY_COMMAND);
}

static bool is_route(dj_str name) {
    for (size_t i = 0; i < DJ_ROUTE_COUNT; i++) {
        if (dj_str_is(name, dj_routes[i].name)) {
            return true;
        }
    }
    return false;
}

static void check_names(const dj_param *param, const char *list, bool (*exists)(dj_str name)) {
    dj_str rest = dj_str_of(list);
    for (dj_str name; dj_str_next(&rest, ',', &name);) {
        if (!exists(dj_str_trim(name))) {
            fail_msg("the row %s names '%.*s', which does not exist", param->name, DJ_FMT(name));
        }
    }
}

static void rows_name_only_commands_and_routes_that_exist(void **state) {
    (void)state;
    for (const dj_param *param = dj_params; param->name; param++) {
        check_names(param, param->commands, is_command);
        check_names(param, param->except, is_command);
        check_names(param, param->routes, is_route);
        assert_true(param->commands || param->routes);
        assert_non_null(param->help);
        assert_int_equal(strlen(dj_param_api_name(param).text), strlen(param->name));
        assert_true(!param->commands || (param->value == NULL) == (param->type == DJ_PARAM_SWITCH));
    }
}

static void no_command_or_route_has_a_name_twice(void **state) {
    (void)state;
    DJ_EACH_COMMAND(command, dj_command_groups) {
        DJ_EACH_FLAG(flag, command->name) {
            assert_ptr_equal(dj_find_flag(command->name, dj_str_of(flag->name)), flag);
        }
    }
    for (const dj_route *route = dj_routes; route < dj_routes + DJ_ROUTE_COUNT; route++) {
        DJ_EACH_ROUTE_PARAM(param, route->name) {
            assert_true(!param->in_body || route->takes & DJ_TAKES_JSON);
            for (const dj_param *later = param; (later = dj_next_route_param(route->name, later));) {
                assert_string_not_equal(later->name, param->name);
            }
        }
    }
}

static void a_query_is_capped_and_its_first_value_counts(void **state) {
    (void)state;
    dj_arena arena = {0};
    dj_args args = {0};
    dj_error error;
    assert_ok(dj_args_add_query(&args, &arena, "search", DJ_STR("limit"), DJ_STR("99999999999"), &error), &error);
    assert_ok(dj_args_add_query(&args, &arena, "search", DJ_STR("limit"), DJ_STR("3"), &error), &error);
    assert_ok(dj_args_add_query(&args, &arena, "search", DJ_STR("no_builtin"), DJ_STR("0"), &error), &error);
    assert_int_equal(dj_args_number(&args, "limit"), 10000);
    assert_false(dj_args_on(&args, "no-builtin"));
    assert_int_equal(dj_args_add_query(&args, &arena, "search", DJ_STR("no-builtin"), DJ_STR("1"), &error), DJ_INVALID);
    assert_int_equal(dj_args_add_query(&args, &arena, "editFix", DJ_STR("text"), DJ_STR("x"), &error), DJ_INVALID);
    assert_str(dj_str_of(error.message), "unknown parameter 'text'; this route takes: none");
    dj_arena_free(&arena);
}

static void an_id_is_taken_from_the_path(void **state) {
    (void)state;
    dj_str id;
    dj_buf methods = {0};
    assert_non_null(dj_route_find("POST", DJ_STR("/api/v1/fixes/X7/confirm"), &id, &methods));
    assert_str(id, "X7");
    assert_null(dj_route_find("POST", DJ_STR("/api/v1/fixes//confirm"), &id, &methods));
    dj_buf_truncate(&methods, 0);
    assert_null(dj_route_find("POST", DJ_STR("/api/v1/fixes/confirm"), &id, &methods));
    assert_str(dj_buf_str(&methods), "PATCH, DELETE");
    dj_buf_free(&methods);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_name_only_commands_and_routes_that_exist),
        cmocka_unit_test(no_command_or_route_has_a_name_twice),
        cmocka_unit_test(a_query_is_capped_and_its_first_value_counts),
        cmocka_unit_test(an_id_is_taken_from_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
