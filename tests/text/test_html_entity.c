#include "support/check.h"
#include "text/html_entity.h"

static void check_entity(const char *text, size_t length, uint32_t character, bool is_html_only) {
    dj_html_entity entity = dj_html_entity_at(dj_str_of(text));
    assert_int_equal(entity.length, length);
    assert_int_equal(entity.character, character);
    assert_int_equal(entity.is_html_only, is_html_only);
}

static void names_and_numbers_are_read(void **state) {
    (void)state;
    check_entity("&lt;T&gt;", 4, '<', false);
    check_entity("&#39;s", 5, '\'', false);
    check_entity("&#x1F600;", 9, 0x1F600, false);
    check_entity("&#X2f;", 6, '/', true);
    check_entity("&nbsp;", 6, ' ', true);
}

static void other_ampersands_are_text(void **state) {
    (void)state;
    static const char *const texts[] = {"",    "&",    "&lt",   "&LT;",  "&value;",
                                        "&#;", "&#x;", "&#-1;", "&#1f;", "&#4294967335;"};
    for (size_t i = 0; i < DJ_COUNT(texts); i++) {
        check_entity(texts[i], 0, 0, false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_numbers_are_read),
        cmocka_unit_test(other_ampersands_are_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
