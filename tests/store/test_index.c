#include "match/query.h"
#include "store/index.h"
#include "store/lookup.h"
#include "store/reports.h"
#include "store/sql.h"
#include "support/check.h"

static dj_store *store;
static dj_arena arena;
static dj_error error;

static int open_store(void **state) {
    (void)state;
    assert_ok(dj_store_open(&(dj_store_options){.writable = true}, &store, &error), &error);
    assert_ok(dj_store_begin_write(store, &error), &error);
    return 0;
}

static int close_store(void **state) {
    (void)state;
    assert_ok(dj_store_end(store, DJ_OK, &error), &error);
    dj_store_close(store);
    dj_arena_free(&arena);
    return 0;
}

static dj_document stored_document(int64_t report) {
    dj_document_text text;
    assert_ok(dj_store_document_text(store, report, &arena, &text, &error), &error);
    dj_document document;
    dj_document_prepare(&arena, &text, &document);
    return document;
}

static int64_t add(const char *title, dj_str body) {
    static int number;
    dj_report report = {.name.key = dj_arena_printf(&arena, "%d", ++number), .title = dj_str_of(title), .body = body};
    int64_t id = dj_store_add_report(store, 0, &report);
    dj_document document = stored_document(id);
    assert_ok(dj_index_add(store, id, &document, &error), &error);
    return id;
}

static dj_ids search(dj_str text) {
    dj_search_query query = dj_search_query_parse(&arena, text);
    dj_ids found = {0};
    if (query.expression.len) {
        size_t total = 0;
        found = dj_lookup_search(store, query.expression, &(dj_filter){0}, 1000, &arena, &total);
        assert_int_equal(total, found.count);
    }
    assert_ok(dj_store_check(store, &error), &error);
    return found;
}

static bool holds(dj_ids ids, int64_t id) {
    for (size_t i = 0; i < ids.count; i++) {
        if (ids.items[i] == id) {
            return true;
        }
    }
    return false;
}

static int64_t reports_with(const char *word) {
    assert_ok(dj_index_flush(store, &error), &error);
    dj_similarity similarity;
    dj_similarity_init(&similarity, &arena, &(dj_document_text){.title = dj_str_of(word)});
    dj_lookup_count_words(store, &similarity);
    dj_similarity_free(&similarity);
    return similarity.terms.items[0].reports;
}

static bool index_holds_bytes(const char *bytes) {
    return DJ_NUMBER(store, "SELECT count(*) FROM report_words_data WHERE instr(block, ?)", DJ_BLOB(dj_str_of(bytes)));
}

static void any_run_of_a_name_finds_it(void **state) {
    (void)state;
    int64_t mangled = add("", DJ_STR("undefined reference to `_ZN5sound6detail13OpenAudioPortEv'"));
    int64_t plain = add("", DJ_STR("sound::detail::OpenAudioPort() and __imp_close_audio_port"));
    add("", DJ_STR("the port is not open, and there is no audio"));
    static const char *const queries[] = {"OpenAudioPort", "open_audio_port", "AudioPort", "audioport", "sound"};
    for (size_t i = 0; i < DJ_COUNT(queries); i++) {
        dj_ids found = search(dj_str_of(queries[i]));
        assert_int_equal(found.count, 2);
        assert_true(holds(found, mangled) && holds(found, plain));
    }
    assert_true(holds(search(DJ_STR("detail::OpenAudioPort")), plain));
    assert_true(holds(search(DJ_STR("close_audio_port")), plain));
    assert_int_equal(search(DJ_STR("OpenVideoPort")).count, 0);
}

static void removing_a_report_leaves_none_of_its_words(void **state) {
    (void)state;
    add("Linker crash", DJ_STR("in the linker"));
    int64_t to_erase = add("Linker hang", DJ_STR("zqxwombat"));
    assert_int_equal(reports_with("linker"), 2);
    assert_ok(dj_index_purge(store, &error), &error);
    assert_true(index_holds_bytes("qxwombat"));

    dj_document document = stored_document(to_erase);
    assert_ok(dj_index_remove(store, to_erase, &document, &error), &error);
    assert_ok(dj_index_purge(store, &error), &error);
    assert_int_equal(search(DJ_STR("linker")).count, 1);
    assert_int_equal(reports_with("linker"), 1);
    assert_false(index_holds_bytes("qxwombat"));
    assert_int_equal(DJ_NUMBER(store, "SELECT count(*) FROM word_counts WHERE key != ?", DJ_INT(0)), 4);
}

static void a_rollback_forgets_pending_counts(void **state) {
    (void)state;
    add("Linker crash", DJ_STR(""));
    assert_int_equal(dj_store_end(store, DJ_IO, &error), DJ_IO);
    assert_ok(dj_store_begin_write(store, &error), &error);
    assert_int_equal(reports_with("linker"), 0);
    assert_ok(dj_index_check(store, &error), &error);
}

static void the_check_finds_missing_reports_and_damage(void **state) {
    (void)state;
    add("Linker crash", DJ_STR("in the linker"));
    assert_ok(dj_index_check(store, &error), &error);
    dj_sql_script(store, "UPDATE report_words_data SET block = zeroblob(length(block)) WHERE id > 10");
    assert_int_equal(dj_index_check(store, &error), DJ_INVALID);
    assert_str_has(dj_str_of(error.message), "damaged");
    assert_ok(dj_index_clear(store, &error), &error);
    assert_int_equal(dj_index_check(store, &error), DJ_INVALID);
    assert_str_has(dj_str_of(error.message), "stored reports");
}

static dj_str random_text(uint64_t seed) {
    static const char *const pieces[] = {
        "\"",  "'",    "*",  "^", "(",  ")",  "{",  "}",   ":",   "::",   "-",        "+",    "++",
        "#",   "_",    " ",  " ", "\n", ",",  "\\", "%",   "AND", "OR",   "NOT",      "NEAR", "title:",
        "Gpu", "init", "17", "c", "é",  "符", "🎉",  "ing", "s",   "\xff", "\xe2\x82", "0x1f",
    };
    dj_buf text = {0};
    for (uint64_t count = seed % 24; count > 0; count--) {
        seed = dj_str_hash(DJ_STR("next"), seed);
        if (seed % 8) {
            dj_buf_puts(&text, pieces[(seed >> 8) % DJ_COUNT(pieces)]);
        } else {
            dj_buf_putc(&text, (char)(seed >> 8));
        }
    }
    return dj_arena_take(&arena, &text);
}

static void any_text_is_a_valid_search_that_finds_itself(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        dj_str text = random_text(seed);
        int64_t report = add("", text);
        bool has_words = dj_search_query_parse(&arena, text).words.count > 0;
        assert_int_equal(holds(search(text), report), has_words);
    }
    assert_ok(dj_index_check(store, &error), &error);
}

int main(void) {
#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)
    const struct CMUnitTest tests[] = {
        STORE_TEST(any_run_of_a_name_finds_it),
        STORE_TEST(removing_a_report_leaves_none_of_its_words),
        STORE_TEST(a_rollback_forgets_pending_counts),
        STORE_TEST(the_check_finds_missing_reports_and_damage),
        STORE_TEST(any_text_is_a_valid_search_that_finds_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
