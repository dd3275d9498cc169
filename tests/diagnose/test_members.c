#include "support/check.h"
#include "support/diagnosing.h"

#define assert_members(log, expected) check_members(*state, (log), (expected), __LINE__)

static void check_members(dj_rules *rules, const char *log, const char *expected, int line) {
    dj_diagnosis diagnosis = diagnose_text(rules, dj_str_of(log), (dj_diagnose_options){0});
    assert_true(diagnosis.causes.count > 0);
    const dj_cause *cause = &diagnosis.causes.items[0];
    dj_buf joined = {0};
    for (size_t i = 0; i < cause->members.count; i++) {
        dj_buf_printf(&joined, "%s%.*s", i ? " " : "", DJ_FMT(cause->members.items[i]));
    }
    check_str(dj_buf_str(&joined), expected, __FILE__, line);
    assert_false(cause->more_members);
    dj_buf_free(&joined);
    dj_diagnosis_free(&diagnosis);
}

static const struct {
    const char *before;
    const char *after;
} linkers[] = {
    {"/usr/bin/ld: main.c:(.text+0x1a): undefined reference to `", "'\n"},
    {"main.o:main.c:function main: error: undefined reference to '", "'\n"},
    {"ld.lld: error: undefined symbol: ", "\n>>> referenced by main.c:4\n\n"},
    {"main.obj : error LNK2019: unresolved external symbol ", " referenced in function main\n"},
    {"main.obj : error LNK2019: unresolved external symbol __imp_", " referenced in function main\n"},
    {"main.obj : error LNK2019: unresolved external symbol _", " referenced in function _main\n"},
    {"main.obj : error LNK2001: unresolved external symbol __imp__", "@8\n"},
    {"  \"_", "\", referenced from:\n      _main in main.o\n      _pack in pack.o\n"},
};

static void every_linker_gives_the_same_members(void **state) {
    static const char *const symbols[] = {"deflate", "deflateEnd", "inflate", "deflate", "crc32", "_gfortran_stop"};
    for (size_t i = 0; i < DJ_COUNT(linkers); i++) {
        dj_buf log = {0};
        for (size_t n = 0; n < DJ_COUNT(symbols); n++) {
            dj_buf_printf(&log, "%s%s%s", linkers[i].before, symbols[n], linkers[i].after);
            if (n == 0) {
                assert_members(log.ptr, "deflate");
            }
        }
        assert_members(log.ptr, "deflate deflateEnd inflate crc32 _gfortran_stop");
        dj_buf_free(&log);
    }
}

static void keeps_an_underscore_that_is_part_of_the_name(void **state) {
    assert_members("main.c:(.text+0x1a): undefined reference to `_sbrk'\n", "_sbrk");
    assert_members("  \"_ring::size()\", referenced from:\n      _main in main.o\n", "_ring::size");
    assert_members("duplicate symbol '_count' in:\n    a.o\n    b.o\n", "count");
}

static void a_plain_subject_is_one_member(void **state) {
    assert_members("io.c:2:10: fatal error: lzma.h: No such file or directory\n", "lzma.h");
    assert_members("cp: error writing 'a.o': No space left on device\n", "");
}

static void says_when_a_group_has_more_members(void **state) {
    dj_buf log = {0};
    for (int i = 0; i < 300; i++) {
        dj_buf_printf(&log, "main.c:(.text+0x1a): undefined reference to `ring_%d'\n", i);
    }
    dj_diagnosis diagnosis = diagnose_text(*state, dj_buf_str(&log), (dj_diagnose_options){0});
    const dj_cause *cause = &diagnosis.causes.items[0];
    assert_str(cause->noun, "undefined symbol");
    assert_int_equal(cause->members.count, 256);
    assert_str(cause->members.items[255], "ring_255");
    assert_true(cause->more_members);
    dj_diagnosis_free(&diagnosis);
    dj_buf_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_linker_gives_the_same_members),
        cmocka_unit_test(keeps_an_underscore_that_is_part_of_the_name),
        cmocka_unit_test(a_plain_subject_is_one_member),
        cmocka_unit_test(says_when_a_group_has_more_members),
    };
    return cmocka_run_group_tests(tests, open_rules, close_rules);
}
