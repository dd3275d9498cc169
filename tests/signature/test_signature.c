#include "signature/signature.h"

#include "support/check.h"

typedef struct {
    const char *kind;
    const char *subject;
    const char *message;
    const char *file;
    const char *scope;
} cause;

static dj_signature sign(dj_arena *arena, cause input) {
    dj_signature signature = dj_signature_of(arena, &(dj_signature_input){.kind = dj_str_of(input.kind),
                                                                          .subject = dj_str_of(input.subject),
                                                                          .message = dj_str_of(input.message),
                                                                          .file = dj_str_of(input.file),
                                                                          .scope = dj_str_of(input.scope)});
    assert_false(arena->failed);
    return signature;
}

static bool same(cause a, cause b) {
    dj_arena arena = {0};
    bool equal = sign(&arena, a).fingerprint == sign(&arena, b).fingerprint;
    dj_arena_free(&arena);
    return equal;
}

static bool same_subject(const char *kind, const char *a, const char *b) {
    return same((cause){.kind = kind, .subject = a}, (cause){.kind = kind, .subject = b});
}

static bool same_text(const char *a, const char *b) {
    return same((cause){.message = a}, (cause){.message = b});
}

static bool vague(cause input) {
    dj_arena arena = {0};
    bool result = sign(&arena, input).vague;
    dj_arena_free(&arena);
    return result;
}

static void tells_requests_apart_by_their_refusal(void **state) {
    (void)state;
    cause absent = {.kind = "http-error", .subject = "https://example.org/kit.zip", .message = "ERROR 404: Not Found."};
    cause other = absent;
    other.message = "The requested URL returned error: 404";
    assert_true(same(absent, other));
    other.message = "The requested URL returned error: 403";
    assert_false(same(absent, other));
    other.message = "The requested URL returned error: 503";
    assert_false(same(absent, other));
    absent.message = "The requested URL returned error: 502";
    assert_true(same(absent, other));
    assert_false(vague(absent));
    assert_true(vague((cause){.kind = "http-error", .message = "curl: (22) The requested URL returned error: 404"}));
}

static void shows_subjects_without_decoration(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"undefined-symbol", "`shop::Cart::total(int) const'", "shop::Cart::total"},
        {"undefined-symbol",
         "\"public: class shop::Sum * __cdecl shop::Cart::total(int)const \" (?total@Cart@shop@@QEBA)",
         "shop::Cart::total"},
        {"undefined-symbol", "?total@Cart@shop@@QEBAHH@Z", "shop::Cart::total"},
        {"undefined-symbol", "_ZNK4shop4Cart5totalB5cxx11Ei", "shop::Cart::total"},
        {"undefined-symbol", "__ZN4shop4CartD1Ev", "shop::Cart::~Cart"},
        {"undefined-symbol", "??0Cart@shop@@QEAA@XZ", "shop::Cart::Cart"},
        {"undefined-symbol", "_ZTVN4shop4CartE", "vtable for shop::Cart"},
        {"undefined-symbol", "vtable for shop::Cart", "vtable for shop::Cart"},
        {"undefined-symbol", "int shop::sum<std::pair<int, int> >(int)", "shop::sum"},
        {"undefined-symbol", "std::__cxx11::basic_string<char>::size() const", "std::basic_string::size"},
        {"undefined-symbol", "shop::operator<<(std::ostream&, int)", "shop::operator<<"},
        {"undefined-symbol", "\"__declspec(dllimport) int __cdecl total(int)\"", "total"},
        {"undefined-symbol", "__imp_inflate", "inflate"},
        {"undefined-symbol", "memcpy@GLIBC_2.14", "memcpy"},
        {"undefined-symbol", "a\nb\na\nc\nd\ne", "a, b, c and 2 more"},
        {"missing-header", "'sys\\types.h'", "sys/types.h"},
        {"missing-header", "../../include/cart.h", "cart.h"},
        {"missing-library", "-lz", "z"},
        {"missing-library", "C:\\deps\\z.lib", "z"},
        {"needs-pic", "/usr/lib/libz.a(inflate.o)", "z"},
        {"missing-command", "C:\\tools\\protoc.exe", "protoc"},
        {"missing-package", "widget>=9.1", "widget"},
        {"missing-package", "@acme/widget@^9.1.0", "@acme/widget"},
        {"missing-module", "/home/ci/shop/cart.js", "cart.js"},
        {"dns-failure", "https://ci@files.example.org:8443/a/b", "files.example.org"},
        {"connection-failure", "127.0.0.1:5432", "localhost:5432"},
        {"connection-failure", "127.0.0.1:41872", "localhost"},
        {"compile-error", "'a' is not 'b'; did you mean 'c'?", "'a' is not 'b'"},
    };
    dj_arena arena = {0};
    for (size_t i = 0; i < DJ_COUNT(cases); i++) {
        assert_str(sign(&arena, (cause){.kind = cases[i][0], .subject = cases[i][1]}).subject, cases[i][2]);
    }
    dj_arena_free(&arena);
}

static void a_group_of_symbols_has_no_order(void **state) {
    (void)state;
    assert_true(same_subject("undefined-symbol", "inflate\ndeflate\ninflate", "_deflate\n_inflate"));
    assert_false(same_subject("undefined-symbol", "inflate\ndeflate", "inflate\ncrc32"));
    assert_false(same_subject("undefined-symbol", "shop::open()", "bank::open()"));
}

static void numbers_count_only_where_they_name_something(void **state) {
    (void)state;
    assert_false(same_subject("unsupported-architecture", "compute_86", "compute_30"));
    assert_false(same_subject("missing-shared-library", "libssl.so.1.1", "libssl.so.3"));
    assert_false(same_subject("checksum-mismatch", "1a2b3c4d", "5e6f7a8b"));
    assert_false(same_subject("test-failure", "test_total[1]", "test_total[2]"));
    assert_false(same_subject("missing-module", "urllib2", "urllib3"));
    assert_true(same_subject("missing-package", "Widget_Kit==1.0", "widget-kit>=2"));
    assert_true(same_subject("version-mismatch", "needs gcc12 or 12.1", "needs gcc9 or 9.4"));
    assert_true(same_subject("error-directive", "Shop needs a newer widget library! Try 2.",
                             "Shop needs a newer widget library! See the manual."));
}

static void text_ignores_what_belongs_to_one_run(void **state) {
    (void)state;
    assert_true(same_text("cannot parse /home/ann/shop/prices.csv:12",
                          "cannot parse C:\\Program Files (x86)\\My Shop\\prices.csv:9"));
    assert_true(same_text("ERROR: widget ‘cart’ is stale", "fatal: widget `cart' is stale"));
    assert_true(same_text("Mon Jan 5 10:00:01 worker 3 at 0x7f12 stalled for 12ms",
                          "Tue Feb 9 23:10:59 worker 71 at 0xab stalled for 3s"));
    assert_true(same_text("object 1a2b3c4d lacks parent", "object ffe0912 lacks parent"));
    assert_true(same_text("session d4e0a4af-bb1e-44ff-877b-e927eb495b21 expired",
                          "session 351b9941-b174-4a38-8a4c-50c60b770796 expired"));
    assert_true(same_text("assembler rejects /tmp/ccHpaIXX.s", "assembler rejects /tmp/ccqrsTUV.s"));
    assert_true(same_text("the cata logue is  empty", "The catalogue is empty."));
}

static void text_keeps_its_subject(void **state) {
    (void)state;
    assert_false(same_text("cannot parse /shop/prices.csv", "cannot parse /shop/stock.csv"));
    assert_false(same_text("expected ';' before brace", "expected ')' before brace"));
    assert_false(same_text("cannot fetch https://a.example.org/x", "cannot fetch https://b.example.org/x"));
    assert_false(same_subject("missing-header", "zlib.h", "zstd.h"));
    assert_false(same((cause){.kind = "missing-file", .subject = "make"},
                      (cause){.kind = "missing-command", .subject = "make"}));
}

static void a_common_message_needs_more_evidence(void **state) {
    (void)state;
    assert_true(vague((cause){.message = "Error: an unexpected error occurred"}));
    assert_true(vague((cause){.kind = "syntax-error", .message = "syntax error"}));
    assert_true(vague((cause){.kind = "exception", .message = "java.lang.NullPointerException"}));
    assert_true(vague((cause){.kind = "timeout", .message = "timed out after 10 s"}));
    assert_false(vague((cause){.kind = "timeout", .message = "timed out", .scope = "TestCheckout"}));
    assert_false(vague((cause){.kind = "syntax-error", .message = "syntax error", .file = "cart.y"}));
    assert_true(vague((cause){.kind = "crash", .subject = "SIGSEGV"}));
    assert_true(vague((cause){.kind = "panic", .subject = "called `Option::unwrap()` on a `None` value"}));
    assert_false(same_text("System.NullReferenceException: Object reference not set\n  at Shop.Cart.Total()",
                           "System.NullReferenceException: Object reference not set\n  at Shop.Tax.Rate()"));
    assert_false(vague((cause){.kind = "disk-full"}));
    assert_false(same_text("Error:\n  the catalogue is empty", "Error:\n  the cart is closed"));
}

static void the_file_counts_by_kind(void **state) {
    (void)state;
    assert_true(same((cause){"undeclared-name", "uint32_t", "", "a.h", ""},
                     (cause){"undeclared-name", "uint32_t", "", "b.h", ""}));
    assert_false(
        same((cause){"undeclared-name", "err", "", "a.go", ""}, (cause){"undeclared-name", "err", "", "b.go", ""}));
    assert_true(same((cause){"compile-error", "mismatched types", "", "/a/cart.rs", ""},
                     (cause){"compile-error", "mismatched types", "", "C:\\b\\cart.rs", ""}));
    assert_false(same((cause){"compile-error", "mismatched types", "", "cart/mod.rs", ""},
                      (cause){"compile-error", "mismatched types", "", "tax/mod.rs", ""}));
    assert_true(same((cause){"disk-full", "protoc", "", "a", ""}, (cause){"disk-full", "flatc", "", "b", ""}));
}

static bool same_in_two_files(const char *message) {
    return same((cause){"compile-error", message, message, "a.c", ""},
                (cause){"compile-error", message, message, "b.c", ""});
}

static void a_rare_name_needs_no_file(void **state) {
    (void)state;
    assert_true(same_in_two_files("field 'digest' has incomplete type 'EVP_MD_CTX'"));
    assert_true(same_in_two_files("invalid use of incomplete typedef 'PyFrameObject'"));
    assert_false(same_in_two_files("narrowing conversion from 'size_t' to 'int'"));
    assert_false(same_in_two_files("cannot convert 'std::basic_string<char>' to 'int'"));
    assert_false(same_in_two_files("unreported exception FileNotFoundException"));
}

static void text_is_the_same_with_or_without_a_rule(void **state) {
    (void)state;
    assert_true(same((cause){.kind = "exception", .subject = "Error: the cart is closed"},
                     (cause){.message = "Error: the cart is closed"}));
}

static void names_a_kind_by_its_noun(void **state) {
    (void)state;
    dj_arena arena = {0};
    assert_str(sign(&arena, (cause){.kind = "dns-failure"}).noun, "unresolved host");
    assert_str(sign(&arena, (cause){.kind = "stale-cache"}).noun, "stale cache");
    assert_str(sign(&arena, (cause){0}).noun, "error");
    dj_arena_free(&arena);
}

static void a_test_is_known_by_its_name_and_assertion(void **state) {
    (void)state;
    cause failure = {.kind = "test-failure", .subject = "TestTotal", .message = "total is 3, want 4"};
    assert_true(
        same(failure, (cause){.kind = "test-failure", .subject = "TestTotal", .message = "total is 7, want 9"}));
    assert_false(same(failure, (cause){.kind = "test-failure", .subject = "TestTax", .message = "total is 3, want 4"}));
    assert_false(
        same(failure, (cause){.kind = "test-failure", .subject = "TestTotal", .message = "connection refused"}));
}

static void detail_tells_reports_of_one_failure_apart(void **state) {
    (void)state;
    dj_arena arena = {0};
    dj_signature a = sign(&arena, (cause){"missing-header", "zlib.h", "zlib.h: not found", "a.c", ""});
    dj_signature b = sign(&arena, (cause){"missing-header", "zlib.h", "zlib.h: not found", "b.c", ""});
    assert_true(a.fingerprint == b.fingerprint);
    assert_true(a.detail != b.detail);
    dj_arena_free(&arena);
}

static void a_line_hash_tells_none_from_some(void **state) {
    (void)state;
    assert_true(dj_signature_line_hash(DJ_STR("3 failed in 0.5s")) ==
                dj_signature_line_hash(DJ_STR("7 failed in 12s")));
    assert_true(dj_signature_line_hash(DJ_STR("0 failed in 1s")) != dj_signature_line_hash(DJ_STR("7 failed in 1s")));
}

static void shows_only_the_start_of_a_huge_subject(void **state) {
    (void)state;
    enum { SIZE = 1 << 20 };
    dj_arena arena = {0};
    char *huge = dj_arena_alloc(&arena, SIZE + 1, 1);
    assert_non_null(huge);
    memset(huge, 'x', SIZE);
    assert_in_range(sign(&arena, (cause){"error", huge, huge, huge, huge}).subject.len, 1, 200);
    dj_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tells_requests_apart_by_their_refusal),
        cmocka_unit_test(shows_subjects_without_decoration),
        cmocka_unit_test(a_group_of_symbols_has_no_order),
        cmocka_unit_test(numbers_count_only_where_they_name_something),
        cmocka_unit_test(text_ignores_what_belongs_to_one_run),
        cmocka_unit_test(text_keeps_its_subject),
        cmocka_unit_test(a_common_message_needs_more_evidence),
        cmocka_unit_test(the_file_counts_by_kind),
        cmocka_unit_test(a_rare_name_needs_no_file),
        cmocka_unit_test(text_is_the_same_with_or_without_a_rule),
        cmocka_unit_test(names_a_kind_by_its_noun),
        cmocka_unit_test(a_test_is_known_by_its_name_and_assertion),
        cmocka_unit_test(detail_tells_reports_of_one_failure_apart),
        cmocka_unit_test(a_line_hash_tells_none_from_some),
        cmocka_unit_test(shows_only_the_start_of_a_huge_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
