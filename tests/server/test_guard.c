#include "server/guard.h"
#include "support/check.h"

static const dj_policy open_loopback = {0};
static const dj_policy closed = {.needs_tokens = true};
static const dj_policy public = {.needs_tokens = true, .public_read = true};

static unsigned verdict(const dj_policy *policy, dj_requester requester, dj_access access) {
    dj_error error;
    return dj_guard(policy, &requester, access, &error);
}

static unsigned read_as(const dj_policy *policy, const char *host) {
    return verdict(policy, (dj_requester){.host = dj_str_of(host)}, DJ_ACCESS_READ);
}

static void an_open_server_answers_only_to_loopback_names(void **state) {
    (void)state;
    const char *ours[] = {"localhost", "LOCALHOST:80", "127.0.0.1:3352", "127.8.8.8", "[::1]:3352"};
    const char *others[] = {"localhost.example.com",
                            "127.0.0.1.example.com",
                            "localhost:80@example.com",
                            "0.0.0.0:80",
                            "192.0.2.1",
                            "[::1",
                            "[::1].example.com",
                            ":80"};
    for (size_t i = 0; i < DJ_COUNT(ours); i++) {
        assert_int_equal(read_as(&open_loopback, ours[i]), 0);
    }
    for (size_t i = 0; i < DJ_COUNT(others); i++) {
        assert_int_equal(read_as(&open_loopback, others[i]), 403);
    }
}

static void public_reading_answers_to_addresses_and_listed_names(void **state) {
    (void)state;
    dj_policy named = public;
    named.hosts = (dj_strs){.items = (dj_str[]){DJ_STR("kb.example.com")}, .count = 1};
    assert_int_equal(read_as(&public, "192.0.2.1:3352"), 0);
    assert_int_equal(read_as(&public, "kb.example.com"), 403);
    assert_int_equal(read_as(&named, "KB.example.com:8443"), 0);
    assert_int_equal(read_as(&named, "kb.example.com.example.org"), 403);
}

static void a_server_whose_tokens_are_all_revoked_stays_closed(void **state) {
    (void)state;
    dj_requester requester = {.host = DJ_STR("localhost"), .token = {.tokens_exist = false}};
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_READ), 401);
    assert_int_equal(verdict(&public, requester, DJ_ACCESS_WRITE), 401);
    requester.has_token = true;
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_READ), 401);
}

static void a_token_works_under_any_name_but_from_no_other_origin(void **state) {
    (void)state;
    dj_requester requester = {
        .host = DJ_STR("kb.example.com"), .proxied = true, .has_token = true, .token = {true, true, true, "ci"}};
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_WRITE), 0);
    requester.origin = DJ_STR("https://kb.example.com");
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_WRITE), 0);
    requester.origin = DJ_STR("https://kb.example.com:8443");
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_WRITE), 403);
    requester.fetch_site = DJ_STR("same-origin"); /* so a proxy rewrote Host */
    assert_int_equal(verdict(&closed, requester, DJ_ACCESS_WRITE), 0);
}

static void a_link_from_another_site_opens_the_page_and_no_data(void **state) {
    (void)state;
    dj_requester requester = {.host = DJ_STR("localhost"), .fetch_site = DJ_STR("same-site")};
    assert_int_equal(verdict(&open_loopback, requester, DJ_ACCESS_ANYONE), 0);
    assert_int_equal(verdict(&open_loopback, requester, DJ_ACCESS_READ), 403);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_server_answers_only_to_loopback_names),
        cmocka_unit_test(public_reading_answers_to_addresses_and_listed_names),
        cmocka_unit_test(a_server_whose_tokens_are_all_revoked_stays_closed),
        cmocka_unit_test(a_token_works_under_any_name_but_from_no_other_origin),
        cmocka_unit_test(a_link_from_another_site_opens_the_page_and_no_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
