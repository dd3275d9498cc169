#include "support/check.h"
#include "text/stack_frame.h"

static void check_all(const char *const *lines, size_t count, bool expected) {
    for (size_t i = 0; i < count; i++) {
        if (dj_is_stack_frame(dj_str_of(lines[i])) != expected) {
            fail_msg("%s a frame: %s", expected ? "not taken for" : "taken for", lines[i]);
        }
    }
}

static void each_runtime_has_frames(void **state) {
    (void)state;
    static const char *const frames[] = {
        "at shop.Cart.total(Cart.java:12)",
        "at shop.Cart.total(Cart.java:12) ~[shop.jar:1.0]",
        "at Shop.Cart.Total() in C:\\src\\Cart.cs:line 12",
        "at Shop.Cart.Total () <0x0001f>",
        "at /app/cart.js:12:5",
        "at <anonymous>",
        "at lib/Cart.pm line 12",
        "from /app/cart.rb:12:in `total'",
        "/app/cart.rb:12:in `total'",
        "File \"cart.py\", line 12, in total",
        "#3 /app/Cart.php(12): total()",
        "#0 0x4f5a1c in total cart.c:12",
        "... 12 more",
    };
    check_all(frames, DJ_COUNT(frames), true);
}

static void sentences_and_messages_are_no_frames(void **state) {
    (void)state;
    static const char *const others[] = {
        "",
        "at ",
        "at least one of them is missing",
        "at least 3",
        "at this point it fails with:",
        "from the manual (second page)",
        "from cart import (total,",
        "#3 is the same bug",
        "... and many more",
        "/app/cart.rb:12:in `total': undefined method `price'",
    };
    check_all(others, DJ_COUNT(others), false);
}

static void a_frame_names_its_function_or_position(void **state) {
    (void)state;
    assert_str(dj_frame_function(DJ_STR("at shop.Cart.total(Cart.java:12)")), "shop.Cart.total");
    assert_str(dj_frame_function(DJ_STR("at least one of them")), "");
    assert_str(dj_python_frame_position(DJ_STR("File \"cart.py\", line 12")), "cart.py\", line 12");
    assert_str(dj_python_frame_position(DJ_STR("File not found")), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_runtime_has_frames),
        cmocka_unit_test(sentences_and_messages_are_no_frames),
        cmocka_unit_test(a_frame_names_its_function_or_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
