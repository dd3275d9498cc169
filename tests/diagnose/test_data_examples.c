/* Runs the examples and near misses in data/diagnose. */
#include "diagnose/ci_steps.h"
#include "diagnose/failure_words.h"
#include "support/check.h"
#include "support/diagnosing.h"

static dj_rules *rules;

static int set_up(void **state) {
    int status = open_rules(state);
    rules = *state;
    return status;
}

static cJSON *read_data(const char *name) {
    dj_buf path = {0};
    dj_file_reader file;
    dj_buf content = {0};
    cJSON *document = NULL;
    dj_error error;
    dj_buf_printf(&path, "%s/data/diagnose/%s", DJ_SOURCE_DIR, name);
    assert_ok(dj_file_reader_open(&file, path.ptr, &error), &error);
    assert_ok(dj_read_into(&file.reader, &content, SIZE_MAX, &error), &error);
    assert_ok(dj_json_parse(dj_buf_str(&content), &document, &error), &error);
    dj_file_reader_close(&file);
    dj_buf_free(&content);
    dj_buf_free(&path);
    return document;
}

/* The "examples" or "near_misses" of an item, which must have some. */
static const cJSON *texts_of(const cJSON *item, const char *key) {
    const cJSON *texts = dj_json_get(item, key);
    if (!dj_json_first(texts)) {
        fail_msg("%s has no %s", item->string ? item->string : dj_json_str(item, "name").ptr, key);
    }
    return texts;
}

static bool has_failure_word(dj_str text, unsigned group) {
    dj_hits hits;
    dj_literals_find(&rules->literals, text, &hits);
    return dj_failure_word_groups_in(text, &hits) >> group & 1;
}

static void failure_words(void **state) {
    (void)state;
    cJSON *file = read_data("failure-words.json");
    unsigned number = 0;
    DJ_JSON_EACH(group, dj_json_get(file, "groups")) {
        DJ_JSON_EACH(text, texts_of(group, "examples")) {
            assert_str(has_failure_word(dj_json_str(text, NULL), number) ? DJ_STR("") : dj_json_str(text, NULL), "");
        }
        DJ_JSON_EACH(text, texts_of(group, "near_misses")) {
            assert_str(has_failure_word(dj_json_str(text, NULL), number) ? dj_json_str(text, NULL) : DJ_STR(""), "");
        }
        number++;
    }
    assert_int_equal(number, DJ_WORD_GROUPS);
    cJSON_Delete(file);
}

static void check_steps(dj_str log, const char *expected) {
    static const char *const states[] = {
        [DJ_STEP_OPEN] = "open", [DJ_STEP_PASSED] = "passed", [DJ_STEP_FAILED] = "failed"};
    dj_error error;
    dj_chunk chunk = {.rules = rules, .error = &error};
    dj_buf text = {0};
    dj_buf found = {0};
    dj_buf_add(&text, log);
    assert_ok(dj_chunk_load(&chunk, text.ptr, text.len), &error);
    dj_ci_steps_read(&chunk);
    for (size_t i = 0; i < chunk.steps.count; i++) {
        dj_buf_printf(&found, "%s%s", i ? " " : "", states[chunk.steps.items[i].state]);
    }
    if (!dj_str_is(dj_buf_str(&found), expected)) {
        fail_msg("the steps are \"%s\", not \"%s\", in:\n%.*s", found.ptr, expected, DJ_FMT(log));
    }
    dj_buf_free(&found);
    dj_buf_free(&text);
    dj_chunk_free(&chunk);
}

static void ci_markers(void **state) {
    (void)state;
    cJSON *file = read_data("ci-markers.json");
    DJ_JSON_EACH(system, dj_json_get(file, "systems")) {
        dj_buf all = {0};
        DJ_JSON_EACH(example, texts_of(system, "examples")) {
            size_t start = all.len;
            DJ_JSON_EACH(line, dj_json_get(example, "text")) {
                dj_buf_add_line(&all, dj_json_str(line, NULL));
            }
            check_steps(dj_str_from(dj_buf_str(&all), start), dj_json_str(example, "steps").ptr);
        }
        DJ_JSON_EACH(marker, dj_json_get(system, "markers")) {
            assert_str_has(dj_buf_str(&all), dj_json_str(marker, "text").ptr);
        }
        DJ_JSON_EACH(text, texts_of(system, "near_misses")) {
            check_steps(dj_json_str(text, NULL), "open");
        }
        dj_buf_free(&all);
    }
    cJSON_Delete(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failure_words),
        cmocka_unit_test(ci_markers),
    };
    return cmocka_run_group_tests(tests, set_up, close_rules);
}
