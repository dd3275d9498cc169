#include "support/check.h"
#include "text/prose.h"

static void prose_is_mostly_plain_words(void **state) {
    (void)state;
    assert_true(dj_is_prose(DJ_STR("it builds once the cache is gone")));
    assert_true(dj_is_prose(DJ_STR("`-DUSE_SSL=OFF` `-DUSE_ZLIB=OFF` -j4")));
    assert_false(dj_is_prose(DJ_STR("-DUSE_SSL=OFF -DUSE_ZLIB=OFF -j4")));
}

static void a_command_is_not_shaped_like_a_sentence(void **state) {
    (void)state;
    assert_true(dj_is_sentence_shaped(DJ_STR("Delete the cache")));
    assert_true(dj_is_sentence_shaped(DJ_STR("then run `make`.")));
    assert_false(dj_is_sentence_shaped(DJ_STR("sudo apt install cmake ninja")));
    assert_false(dj_is_sentence_shaped(DJ_STR("CC=clang pip install .")));
    assert_false(dj_is_sentence_shaped(DJ_STR("    Indented code.")));
}

static void a_title_stands_apart(void **state) {
    (void)state;
    assert_str(dj_written_title(DJ_STR("Linking fails\n\nld: no")), "Linking fails");
    assert_str(dj_written_title(DJ_STR("# Linking fails\nld: no")), "Linking fails");
    assert_str(dj_written_title(DJ_STR("---\ntitle: \"Linking fails\"\n---\nld: no")), "Linking fails");
    assert_str(dj_written_title(DJ_STR("gcc -c a.c\ngcc -c b.c")), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prose_is_mostly_plain_words),
        cmocka_unit_test(a_command_is_not_shaped_like_a_sentence),
        cmocka_unit_test(a_title_stands_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
