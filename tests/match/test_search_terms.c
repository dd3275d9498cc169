#include "match/document.h"
#include "match/search_terms.h"
#include "support/check.h"

static void check_index(dj_str text, const char *words, const char *parts) {
    dj_arena arena = {0};
    dj_document document;
    dj_document_prepare(&arena, &(dj_document_text){.body = text}, &document);
    assert_str(dj_str_trim_end(document.words.body), words);
    if (parts) {
        assert_str(dj_str_trim_end(document.parts), parts);
    }
    dj_arena_free(&arena);
}

static void check_words(const char *text, const char *words) {
    check_index(dj_str_of(text), words, NULL);
}

static void punctuation_separates_words(void **state) {
    (void)state;
    check_words("std::vector<int> -Werror C:\\src\\a.h can't", "std vector int werror c src a h can t");
    check_words("‘foo’ «bar» → “baz” 🎉", "foo bar baz");
    check_words("one\n[dejafail: line 120]\n[two]", "one two");
    check_words("___ ... ", "");
    check_index(DJ_STR("one\0two\xff"
                       "six\xe2\x82"),
                "one two six", "");
}

static void languages_keep_their_signs(void **state) {
    (void)state;
    check_words("c++17 g++ C# a.c:17 issue#4 x#1", "cxx17 gxx csharp a c 17 issu 4 x 1");
}

static void endings_are_dropped(void **state) {
    (void)state;
    check_words("fail fails failed failing", "fail fail fail fail");
    check_words("compile compiles compiled compiling", "compil compil compil compil");
    check_words("library libraries stop stopped install installed", "library library stop stop install install");
    check_words("class classes status is was", "class class status is was");
}

static void case_and_accents_do_not_count(void **state) {
    (void)state;
    check_words("DÉFINI défini Groß", "defini defini groß");
    check_words("ОШИБКА ошибка Błąd BŁĄD", "ошибка ошибка błąd błąd");
}

static void each_ideograph_is_a_word(void **state) {
    (void)state;
    check_words("无法解析的foo符号。", "无 法 解 析 的 foo 符 号");
}

static void joined_words_list_their_parts_once(void **state) {
    (void)state;
    check_index(DJ_STR("OpenAudioPort open_audio_port"), "openaudioport openaudioport",
                "openaudio audioport open audio port");
    check_index(DJ_STR("XMLReader LNK2019"), "xmlreader lnk2019", "xml reader lnk 2019");
    check_index(DJ_STR("Plain UPPER 0x7ffe1234 9f2c41d07be3"), "plain upper 0x7ffe1234 9f2c41d07be3", "");
}

static void a_huge_word_is_cut(void **state) {
    (void)state;
    char huge[5000];
    for (size_t i = 0; i < sizeof huge; i++) {
        huge[i] = i % 4 ? 'x' : 'X';
    }
    dj_str text = {huge, sizeof huge};
    dj_word word;
    dj_parts parts;
    assert_true(dj_word_next(&text, &word));
    assert_int_equal(word.len, DJ_WORD_LIMIT);
    assert_int_equal(text.len, 0);
    assert_true(dj_word_split(&word, &parts));
    assert_int_equal(parts.count, DJ_PART_LIMIT);
}

static void keys_name_each_different_word(void **state) {
    (void)state;
    dj_arena arena = {0};
    dj_document document;
    dj_document_prepare(&arena, &(dj_document_text){.title = DJ_STR("Link fails"), .comments = DJ_STR("linking is OK")},
                        &document);
    assert_int_equal(document.key_count, 4);
    dj_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(punctuation_separates_words), cmocka_unit_test(languages_keep_their_signs),
        cmocka_unit_test(endings_are_dropped),         cmocka_unit_test(case_and_accents_do_not_count),
        cmocka_unit_test(each_ideograph_is_a_word),    cmocka_unit_test(joined_words_list_their_parts_once),
        cmocka_unit_test(a_huge_word_is_cut),          cmocka_unit_test(keys_name_each_different_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
