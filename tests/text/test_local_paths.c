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
    expect("/usr/bin/ld: /lib/app/a.o: bad relocation", "ld: a.o: bad relocation");
    expect("PATH=/srv/a/bin:/srv/b/tools", "PATH=bin:tools");
}

static void test_a_windows_path_may_hold_spaces(void **state) {
    (void)state;
    expect("D:\\Team Files\\new app\\a.cpp(12): error C2065", "a.cpp(12): error C2065");
    expect("[C:/work/app.vcxproj] and \\\\server\\share\\b.lib", "[app.vcxproj] and b.lib");
    expect("C:\\work\\a.obj needs lib\\b.lib", "a.obj needs lib\\b.lib");
}

static void test_a_path_is_found_however_it_is_wrapped(void **state) {
    (void)state;
    expect("C:\\Program Files (x86)\\CI\\work\\app\\a.c(9)", "a.c(9)");
    expect("../../srv/app/a.c:3 and ..\\..\\srv\\b.c", "a.c:3 and b.c");
    expect("</srv/app/lib> (path+file:///srv/app/core)", "<lib> (path+core)");
    expect("//server/app/x.lib \\\\?\\C:\\app\\a.c", "x.lib a.c");
    expect("cl /IC:\\app\\inc -isystem/srv/app/include", "cl /Iinc -isysteminclude");
    expect("/srv/my work/app/a.c:3", "a.c:3");
}

static void test_what_is_no_local_path_stays(void **state) {
    (void)state;
    static const char *const texts[] = {
        "pre-commit/hooks and x86-linux/lib",
        "GET https://example.com/a/b failed",
        "target //app/core:lib and @zlib//src:z",
        "cl /WX /std:c++17 src/a.cpp",
        "3/4 tests passed / 1 failed",
    };
    for (size_t i = 0; i < DJ_COUNT(texts); i++) {
        expect(texts[i], texts[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_absolute_path_keeps_its_last_name),
        cmocka_unit_test(test_a_windows_path_may_hold_spaces),
        cmocka_unit_test(test_a_path_is_found_however_it_is_wrapped),
        cmocka_unit_test(test_what_is_no_local_path_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
