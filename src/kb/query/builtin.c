#include "kb/query/builtin.h"

#include <stdlib.h>

#include "diagnose/environment.h"
#include "known/search.h"
#include "known/template.h"

/* A pattern is weaker evidence than a fingerprint that equals one of the user's own reports. */
static const double SCORE = 0.9;

struct dj_builtin {
    dj_known *known;
    dj_rules *rules; /* only for a search that filters by tool or kind */
};

dj_status dj_builtin_open(dj_builtin **builtin, dj_error *error) {
    *builtin = calloc(1, sizeof **builtin);
    return *builtin ? DJ_OK : DJ_FAIL_MEMORY(error);
}

void dj_builtin_close(dj_builtin *builtin) {
    if (builtin) {
        dj_known_close(builtin->known);
        dj_rules_close(builtin->rules);
        free(builtin);
    }
}

static dj_status load(dj_builtin *builtin, dj_error *error) {
    return builtin->known ? DJ_OK
                          : dj_known_open(&dj_embedded_known, &dj_embedded_known_tables, &builtin->known, error);
}

/* What an entry's text is written with. */
typedef struct {
    dj_arena *arena;
    const cJSON *entry;
    dj_pairs values;
} entry_view;

static void add_filled(const entry_view *view, cJSON *object, const char *key, dj_str text) {
    dj_json_add_optional(object, key, dj_template_fill(view->arena, text, &view->values));
}

static void add_reference(const entry_view *view, cJSON *object, const char *key) {
    dj_json_add_format(object, key, "builtin:%s", dj_json_str(view->entry, "id").ptr);
}

static void add_fix(const entry_view *view, const cJSON *fix, size_t number, cJSON *fixes) {
    cJSON *object = dj_json_add_object(fixes, NULL);
    dj_json_add_format(object, "id", "builtin:%s#%zu", dj_json_str(view->entry, "id").ptr, number);
    add_filled(view, object, "text", dj_json_str(fix, "text"));
    dj_json_add_str(object, "standing", dj_json_str(fix, "standing"));
    add_filled(view, object, "when", dj_json_str(fix, "when"));
    if (dj_str_starts(dj_json_str(fix, "evidence"), "http")) {
        dj_json_add_str(object, "url", dj_json_str(fix, "evidence"));
    }
}

/* 0 for a fix made for the log's operating system, 2 for one made for another, else 1. */
static int distance_of(dj_arena *arena, const cJSON *fix, const dj_pairs *environment) {
    if (!environment || !dj_json_get(fix, "os")) {
        return 1;
    }
    dj_pair os = {DJ_STR("OS"), dj_json_str(fix, "os")};
    dj_strs differences = {0};
    double agreement = dj_environment_compare(arena, environment, &(dj_pairs){&os, 1, 1}, &differences);
    return (agreement <= 0) + (agreement < 0);
}

/* Leaves out a fix that needs a column which the table's row lacks. */
static void add_fitting_fixes(const entry_view *view, const dj_pairs *environment, cJSON *fixes) {
    for (int distance = 0; distance <= 2; distance++) {
        size_t number = 0;
        DJ_JSON_EACH(fix, dj_json_get(view->entry, "fixes")) {
            number++;
            if (distance_of(view->arena, fix, environment) == distance &&
                dj_template_is_complete(dj_json_str(fix, "text"), &view->values)) {
                add_fix(view, fix, number, fixes);
            }
        }
    }
}

static void add_match(const entry_view *view, dj_str why, size_t index, const dj_pairs *environment, cJSON *matches) {
    cJSON *match = dj_json_add_object(matches, NULL);
    add_reference(view, match, "id");
    add_reference(view, match, "ref");
    dj_json_add_str(match, "title", dj_json_str(view->entry, "title"));
    dj_json_add_text(match, "relation", "same");
    dj_json_add_int(match, "cause", (int64_t)index);
    dj_json_add_score(match, "score", SCORE);
    dj_json_add_str(dj_json_add_array(match, "why"), NULL, why);
    add_filled(view, match, "explanation", dj_json_str(view->entry, "explanation"));
    add_fitting_fixes(view, environment, dj_json_add_array(match, "fixes"));
}

static dj_status finish(dj_arena *arena, dj_status status, dj_error *error) {
    status = status == DJ_OK ? dj_arena_check(arena, error) : status;
    dj_arena_free(arena);
    return status;
}

dj_status dj_builtin_match(dj_builtin *builtin, const dj_diagnosis *diagnosis, size_t index,
                           const dj_pairs *environment, cJSON *matches, dj_error *error) {
    DJ_TRY(load(builtin, error));
    dj_arena arena = {0};
    dj_known_hits hits = {0};
    dj_status status = dj_known_match(builtin->known, &diagnosis->causes.items[index], &arena, &hits, error);
    for (size_t i = 0; status == DJ_OK && i < hits.count; i++) {
        entry_view view = {&arena, hits.items[i].entry, hits.items[i].values};
        add_match(&view, hits.items[i].why, index, environment, matches);
    }
    return finish(&arena, status, error);
}

dj_status dj_builtin_advise(dj_builtin *builtin, const dj_cause *cause, cJSON *object, dj_error *error) {
    const cJSON *rows = NULL;
    DJ_TRY(load(builtin, error));
    DJ_TRY(dj_known_table(builtin->known, DJ_STR("advice"), &rows, error));
    dj_json_add_optional(object, "advice", dj_json_str(dj_known_row(rows, "kinds", cause->kind), "advice"));
    return DJ_OK;
}

static bool allows(dj_str wanted, dj_str actual) {
    return wanted.len == 0 || dj_str_equal_nocase(wanted, actual);
}

/* An entry's tools and kinds are those of its examples, so they follow the rules. */
static dj_status passes_filter(dj_builtin *builtin, const cJSON *entry, const dj_filter *filter, bool *passes,
                               dj_error *error) {
    *passes = filter->tool.len == 0 && filter->kind.len == 0;
    if (!*passes && !builtin->rules) {
        DJ_TRY(dj_rules_open(NULL, 0, &builtin->rules, error));
    }
    for (const cJSON *example = dj_json_first(dj_json_get(entry, "examples")); example && !*passes;
         example = example->next) {
        dj_memory_reader text = dj_memory_reader_of(dj_json_str(example, NULL));
        dj_diagnosis diagnosis = {0};
        dj_status status = dj_diagnose(builtin->rules, &text.reader, &(dj_diagnose_options){0}, &diagnosis, error);
        *passes = status == DJ_OK && diagnosis.causes.count && allows(filter->tool, diagnosis.causes.items[0].tool) &&
                  allows(filter->kind, diagnosis.causes.items[0].kind);
        dj_diagnosis_free(&diagnosis);
        DJ_TRY(status);
    }
    return DJ_OK;
}

static void add_heading(const entry_view *view, cJSON *object) {
    add_reference(view, object, "id");
    dj_json_add_str(object, "title", dj_json_str(view->entry, "title"));
}

dj_status dj_builtin_search(dj_builtin *builtin, dj_str words, const dj_filter *filter, cJSON *results,
                            dj_error *error) {
    /* Entries have no project, state or date. */
    if (filter->project.len || filter->state != DJ_STATE_UNKNOWN || filter->since || filter->until) {
        return DJ_OK;
    }
    DJ_TRY(load(builtin, error));
    dj_arena arena = {0};
    dj_known_results found = {0};
    dj_status status = dj_known_search(builtin->known, words, &arena, &found, error);
    for (size_t i = 0; status == DJ_OK && i < found.count; i++) {
        entry_view view = {.arena = &arena, .entry = found.items[i].entry};
        bool passes = false;
        status = passes_filter(builtin, view.entry, filter, &passes, error);
        if (passes) {
            cJSON *result = dj_json_add_object(results, NULL);
            add_heading(&view, result);
            add_reference(&view, result, "ref");
            add_filled(&view, result, "snippet", dj_json_str(view.entry, "explanation"));
        }
    }
    return finish(&arena, status, error);
}

static void add_evidence(cJSON *sources, dj_str evidence) {
    DJ_JSON_EACH(source, sources) {
        if (dj_str_equal(dj_json_str(source, NULL), evidence)) {
            return;
        }
    }
    dj_json_add_optional(sources, NULL, evidence);
}

static void add_entry(const entry_view *view, cJSON *document) {
    dj_json_add_text(document, "type", "builtin");
    add_heading(view, document);
    add_filled(view, document, "explanation", dj_json_str(view->entry, "explanation"));
    dj_json_add_str(document, "example", dj_json_str(dj_json_first(dj_json_get(view->entry, "examples")), NULL));
    cJSON *fixes = dj_json_add_array(document, "fixes");
    cJSON *sources = dj_json_add_array(document, "evidence");
    add_evidence(sources, dj_json_str(view->entry, "evidence"));
    size_t number = 0;
    DJ_JSON_EACH(fix, dj_json_get(view->entry, "fixes")) {
        add_fix(view, fix, ++number, fixes);
        add_evidence(sources, dj_json_str(fix, "evidence"));
    }
}

dj_status dj_builtin_show(dj_builtin *builtin, dj_str id, cJSON *document, dj_error *error) {
    DJ_TRY(load(builtin, error));
    dj_str entry_id = dj_str_slice(id, 0, dj_str_find_char(id, '#')); /* a fix's id shows its entry */
    for (size_t i = 0; i < dj_known_count(builtin->known); i++) {
        dj_arena arena = {0};
        entry_view view = {.arena = &arena};
        DJ_TRY(dj_known_entry(builtin->known, i, &view.entry, error));
        if (dj_str_equal_nocase(dj_json_str(view.entry, "id"), entry_id)) {
            add_entry(&view, document);
            return finish(&arena, DJ_OK, error);
        }
    }
    return DJ_FAIL(error, DJ_NOT_FOUND, "builtin:%.*s is not in the shipped knowledge; `dejafail search` gives the ids",
                   DJ_FMT(id));
}
