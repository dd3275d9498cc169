#include "support/check.h"

#include "text/local_paths.h"

static void expect(const char *text, const char *wanted) {
    dj_arena arena = {0};
    assert_string_equal(dj_without_local_folders(&arena, dj_str_of(text)).ptr, wanted);
    dj_arena_free(&arena);
}

static void test_an_absolute_path_keeps_its_last_name(void **state) {
    (void)state;
    expect("/srv/app/src/a.c:3:10: error: no such file", "a.c:3:10: error: no such file");
    expect("cc -I/srv/app/include -o ~/out/app '/srv/b.c' --sysroot=/opt/sdk/",
           "cc -Iinclude -o app 'b.c' --sysroot=sdk");
    expect("at run (file:///srv/app/main.js:4:2)", "at run (main.js:4:2)");
    expect("cannot enter /srv/app and src/lib", "cannot enter app and src/lib");
    expect("PATH=/srv/a/bin:/srv/b/tools", "PATH=bin:tools");
}

static void test_a_windows_path_may_hold_spaces(void **state) {
    (void)state;
    expect("D:\\Team Files\\new app\\a.cpp(12): error C2065", "a.cpp(12): error C2065");
    expect("[C:/work/app.vcxproj] and \\\\server\\share\\b.lib", "[app.vcxproj] and b.lib");
    expect("C:\\work\\a.obj needs lib\\b.lib", "a.obj needs lib\\b.lib");
}

static void test_what_is_no_local_path_stays(void **state) {
    (void)state;
    static const char *const texts[] = {
        "/usr/bin/ld: cannot find -lz",       "C:\\Program Files (x86)\\Kits\\um\\winnt.h(9)",
        "GET https://example.com/a/b failed", "target //app/core:lib and @zlib//src:z",
        "cl /WX /std:c++17 src/a.cpp",        "3/4 tests passed / 1 failed",
    };
    for (size_t i = 0; i < DJ_COUNT(texts); i++) {
        expect(texts[i], texts[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_absolute_path_keeps_its_last_name),
        cmocka_unit_test(test_a_windows_path_may_hold_spaces),
        cmocka_unit_test(test_what_is_no_local_path_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
