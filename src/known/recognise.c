#include "known/recognise.h"

#include <stdlib.h>

#include "base/wordlist.h"
#include "known/cause_text.h"
#include "known/entry_check.h"
#include "match/sameness.h"

enum {
    LONGEST_VALUE = 200,
    LONGEST_QUOTE = 120,
    /* For untrusted patterns. A usual search takes some hundreds of steps, and a million take about 20 ms. */
    STEPS_OF_A_SEARCH = 200000,
    STEPS_OF_A_LOG = 4000000,
    STEPS_OF_AN_EXAMPLE = 1000, /* what diagnosing one counts as, besides a step for each byte */
};

/*
 * People paste fixes into a shell, so log text enters one only as a single word that is no option. Nor may it be an
 * absolute path, whose user name redaction has replaced.
 */
static bool is_plain_word(dj_str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (!dj_is_word(text.ptr[i]) && dj_str_find_char(DJ_STR("+-./:=@"), text.ptr[i]) == DJ_ABSENT) {
            return false;
        }
    }
    return text.len <= LONGEST_VALUE && !dj_str_starts(text, "-") && !dj_str_starts(text, "/");
}

static void add_value(dj_arena *arena, dj_pairs *values, dj_str name, dj_str value) {
    DJ_PUSH(arena, values, (dj_pair){name, is_plain_word(value) ? value : DJ_STR("")});
}

static void add_captures(dj_arena *arena, dj_str source, const dj_regex *pattern, dj_pairs *values) {
    for (size_t at; (at = dj_str_find(source, DJ_STR("(?<"))) != DJ_ABSENT;) {
        source = dj_str_from(source, at + strlen("(?<"));
        if (source.len && dj_is_lower(source.ptr[0])) {
            dj_str name = dj_arena_copy(arena, dj_str_slice(source, 0, dj_str_find_char(source, '>')));
            add_value(arena, values, name, dj_regex_named(pattern, name.ptr));
        }
    }
}

/* One cause that is being recognised. */
typedef struct {
    dj_recogniser *self;
    dj_arena *arena;
    const dj_cause *cause;
    dj_str text;
    dj_str unquoted;
    dj_strs names; /* the cause's members, or one empty name */
} attempt;

static dj_str field(const attempt *a, uint32_t offset) {
    return dj_catalog_text(a->self->catalog, offset);
}

/* Compiles each of the catalog's patterns once, when it is first needed. */
static dj_status compiled(const attempt *a, uint32_t pattern, bool is_subject, dj_regex **regex, dj_error *error) {
    dj_recogniser *self = a->self;
    const int64_t *position = dj_map_get(&self->regex_positions, pattern);
    if (position) {
        *regex = self->regexes.items[*position];
        return DJ_OK;
    }
    dj_str source = is_subject ? dj_entry_whole_subject(a->arena, field(a, pattern)) : field(a, pattern);
    DJ_TRY(dj_arena_check(a->arena, error));
    DJ_TRY(dj_regex_compile(source, self->untrusted ? DJ_REGEX_METERED : 0, regex, error));
    DJ_PUSH(&self->arena, &self->regexes, *regex);
    if (self->arena.failed) {
        dj_regex_free(*regex);
        return DJ_FAIL_MEMORY(error);
    }
    int64_t *added = dj_map_put(&self->regex_positions, pattern);
    if (!added) {
        return DJ_FAIL_MEMORY(error);
    }
    *added = (int64_t)self->regexes.count - 1;
    return DJ_OK;
}

/* Whether the search ended, and with the wanted result. */
static bool search_gives(const attempt *a, const dj_entry_matcher *matcher, dj_regex *regex, dj_str text, bool wanted) {
    dj_recogniser *self = a->self;
    int64_t allowed = STEPS_OF_A_LOG - self->steps_taken;
    allowed = allowed < STEPS_OF_A_SEARCH ? allowed : STEPS_OF_A_SEARCH;
    int64_t left = allowed;
    bool found = self->untrusted ? dj_regex_find_metered(regex, text, 0, &left) : dj_regex_find(regex, text, 0);
    self->steps_taken += allowed - left;
    if (self->untrusted && dj_regex_gave_up(regex)) {
        dj_map_add(&self->too_slow, matcher->entry, &a->arena->failed);
    }
    return found == wanted && !dj_regex_gave_up(regex);
}

/* Every member must fit, or a fix for some would hide that another is new. */
static dj_status test_subject(const attempt *a, const dj_entry_matcher *matcher, bool *accepted, dj_error *error) {
    dj_regex *regex = NULL;
    DJ_TRY(matcher->subject ? compiled(a, matcher->subject, true, &regex, error) : DJ_OK);
    *accepted = !regex || !a->cause->more_members;
    for (size_t i = 0; regex && *accepted && i < a->names.count; i++) {
        *accepted = search_gives(a, matcher, regex, a->names.items[i], true);
    }
    return DJ_OK;
}

/* Compiles each pattern only if the tests before it passed. `*pattern` keeps its captures. */
static dj_status test_patterns(const attempt *a, const dj_entry_matcher *matcher, dj_regex **pattern, bool *accepted,
                               dj_error *error) {
    dj_regex *other = NULL;
    const struct {
        uint32_t source;
        dj_regex **regex;
        dj_str text;
        bool wanted;
    } tests[] = {
        {matcher->file, &other, a->cause->file, true},
        {matcher->pattern, pattern, a->text, true},
        {matcher->unless, &other, a->text, false},
    };
    DJ_TRY(test_subject(a, matcher, accepted, error));
    for (size_t i = 0; *accepted && i < DJ_COUNT(tests); i++) {
        if (tests[i].source) {
            DJ_TRY(compiled(a, tests[i].source, false, tests[i].regex, error));
            *accepted = search_gives(a, matcher, *tests[i].regex, tests[i].text, tests[i].wanted);
        }
    }
    return DJ_OK;
}

static size_t row_of(const attempt *a, const dj_entry_matcher *matcher, dj_str name) {
    return dj_tables_find_row(a->self->tables, field(a, matcher->table), field(a, matcher->column), name);
}

/* The row that lists all the members, or DJ_ABSENT. */
static size_t common_row(const attempt *a, const dj_entry_matcher *matcher) {
    size_t row = a->cause->more_members ? DJ_ABSENT : row_of(a, matcher, a->names.items[0]);
    for (size_t i = 1; row != DJ_ABSENT && i < a->names.count; i++) {
        row = row_of(a, matcher, a->names.items[i]) == row ? row : DJ_ABSENT;
    }
    return row;
}

static uint64_t example_key(uint32_t entry, uint64_t fingerprint) {
    return dj_str_hash((dj_str){(const char *)&fingerprint, sizeof fingerprint}, entry);
}

/* An entry keeps examples, not fingerprints, as those change with the rules. Only an example's first cause counts. */
static dj_status diagnose_examples(dj_recogniser *self, uint32_t index, dj_arena *arena, dj_error *error) {
    const dj_entry *entry = &self->catalog->entries[index];
    if (!dj_map_add(&self->example_causes, index, &arena->failed)) {
        return DJ_OK;
    }
    for (uint32_t i = entry->examples; i < entry->near_misses; i++) {
        self->steps_taken +=
            STEPS_OF_AN_EXAMPLE + (int64_t)dj_catalog_text(self->catalog, self->catalog->examples[i]).len;
        if (self->untrusted && self->steps_taken > STEPS_OF_A_LOG) {
            dj_map_add(&self->too_slow, index, &arena->failed);
            break;
        }
        dj_diagnosis diagnosis = {0};
        dj_status status = dj_diagnose_example(self->rules, self->catalog, i, &diagnosis, error);
        if (status == DJ_OK && diagnosis.causes.count && !diagnosis.causes.items[0].vague) {
            dj_map_add(&self->example_causes, example_key(index, diagnosis.causes.items[0].fingerprint),
                       &arena->failed);
        }
        dj_diagnosis_free(&diagnosis);
        DJ_TRY(status);
    }
    return DJ_OK;
}

dj_status dj_diagnose_example(dj_rules *rules, const dj_catalog *catalog, size_t example, dj_diagnosis *diagnosis,
                              dj_error *error) {
    dj_memory_reader text = dj_memory_reader_of(dj_catalog_text(catalog, catalog->examples[example]));
    return dj_diagnose(rules, &text.reader, &(dj_diagnose_options){0}, diagnosis, error);
}

static dj_str reason(const attempt *a, const dj_entry_matcher *matcher, const dj_regex *pattern) {
    if (matcher->kind || matcher->same_as_example) {
        return dj_sameness_phrase(a->arena, a->cause->noun, a->cause->subject);
    }
    dj_str message = pattern ? dj_regex_group(pattern, 0) : DJ_STR("");
    dj_str quote = dj_str_clip(dj_str_or(message, field(a, matcher->literal)), LONGEST_QUOTE);
    return dj_arena_printf(a->arena, "same message: %.*s%s", DJ_FMT(quote), quote.len < message.len ? "..." : "");
}

/* The tests that need no pattern. */
static bool may_accept(const attempt *a, const dj_entry_matcher *matcher) {
    if (matcher->kind ? !dj_str_equal(field(a, matcher->kind), a->cause->kind)
                      : matcher->literal && dj_str_find(a->unquoted, field(a, matcher->literal)) == DJ_ABSENT) {
        return false;
    }
    bool looks_up_members = matcher->table && !dj_str_has(field(a, matcher->pattern), "name");
    return !dj_map_get(&a->self->too_slow, matcher->entry) &&
           (!looks_up_members || common_row(a, matcher) != DJ_ABSENT);
}

/* Leaves the hit without a `why` unless the matcher accepts the cause. */
static dj_status try_matcher(const attempt *a, const dj_entry_matcher *matcher, dj_entry_hit *hit, dj_error *error) {
    dj_regex *pattern = NULL;
    bool accepted = may_accept(a, matcher);
    DJ_TRY(accepted ? test_patterns(a, matcher, &pattern, &accepted, error) : DJ_OK);
    if (accepted && matcher->same_as_example) {
        DJ_TRY(diagnose_examples(a->self, matcher->entry, a->arena, error));
        accepted = dj_map_get(&a->self->example_causes, example_key(matcher->entry, a->cause->fingerprint));
    }
    if (!accepted) {
        return DJ_OK;
    }
    bool captures_name = pattern && dj_regex_has_name(pattern, "name");
    dj_str name = captures_name ? dj_regex_named(pattern, "name") : a->names.items[0];
    add_captures(a->arena, field(a, matcher->pattern), pattern, &hit->values);
    add_value(a->arena, &hit->values, DJ_STR("name"), name);
    if (matcher->table) {
        size_t row = captures_name ? row_of(a, matcher, name) : common_row(a, matcher);
        if (row == DJ_ABSENT) {
            return DJ_OK;
        }
        dj_tables_add_values(a->self->tables, row, a->arena, &hit->values);
    }
    hit->why = reason(a, matcher, pattern);
    return DJ_OK;
}

static void add_triggered(const attempt *a, dj_str text, dj_map *matchers) {
    const dj_catalog *catalog = a->self->catalog;
    for (size_t end = DJ_TRIGGER_KEY_BYTES; end <= text.len; end++) {
        dj_found_postings found =
            dj_key_index_find(&catalog->by_trigger, dj_trigger_key(text.ptr + end - DJ_TRIGGER_KEY_BYTES));
        for (size_t i = 0; i < found.count; i++) {
            const dj_entry_trigger *trigger = &catalog->triggers[found.items[i].value];
            dj_str wanted = {catalog->text + trigger->text, trigger->len};
            if (wanted.len <= end && dj_str_equal_nocase(dj_str_slice(text, end - wanted.len, end), wanted)) {
                dj_map_add(matchers, trigger->matcher, &a->arena->failed);
            }
        }
    }
}

static void add_by_kind(const attempt *a, dj_str kind, dj_map *matchers) {
    dj_found_postings found = dj_key_index_find(&a->self->catalog->by_kind, dj_catalog_key(DJ_KEY_KIND, kind));
    for (size_t i = 0; i < found.count; i++) {
        dj_map_add(matchers, found.items[i].value, &a->arena->failed);
    }
}

static int by_key(const void *a, const void *b) {
    uint64_t first = ((const dj_map_entry *)a)->key;
    uint64_t second = ((const dj_map_entry *)b)->key;
    return (first > second) - (first < second);
}

/* Tries the matchers that the index leads to, in the catalog's order. */
static dj_status try_candidates(const attempt *a, dj_map *matchers, dj_entry_hits *hits, dj_error *error) {
    add_triggered(a, a->text, matchers);
    add_triggered(a, dj_str_equal(a->unquoted, a->text) ? DJ_STR("") : a->unquoted, matchers);
    add_triggered(a, a->names.items[0], matchers);
    add_by_kind(a, a->cause->kind, matchers);
    add_by_kind(a, DJ_STR(""), matchers);
    if (matchers->count) {
        qsort(matchers->entries, matchers->count, sizeof *matchers->entries, by_key);
    }
    const dj_catalog *catalog = a->self->catalog;
    const dj_entry *last_hit = NULL;
    for (size_t i = 0; i < matchers->count; i++) {
        const dj_entry_matcher *matcher = &catalog->matchers[matchers->entries[i].key];
        dj_entry_hit hit = {.entry = &catalog->entries[matcher->entry]};
        DJ_TRY(hit.entry == last_hit ? DJ_OK : try_matcher(a, matcher, &hit, error));
        if (hit.why.len) {
            DJ_PUSH(a->arena, hits, hit);
            last_hit = hit.entry;
        }
    }
    return dj_arena_check(a->arena, error);
}

dj_status dj_recognise(dj_recogniser *self, const dj_cause *cause, dj_arena *arena, dj_entry_hits *hits,
                       dj_error *error) {
    dj_str no_name = DJ_STR("");
    attempt a = {self,
                 arena,
                 cause,
                 dj_flatten_cause(arena, cause->text),
                 dj_unquoted_cause(arena, cause->text),
                 cause->members.count ? cause->members : (dj_strs){&no_name, 1, 1}};
    dj_map matchers = {0};
    dj_status status = try_candidates(&a, &matchers, hits, error);
    dj_map_free(&matchers);
    return status;
}

void dj_recogniser_start_log(dj_recogniser *self, dj_rules *rules) {
    self->rules = rules;
    self->steps_taken = 0;
    dj_map_free(&self->too_slow);
    dj_map_free(&self->example_causes);
}

void dj_recogniser_free(dj_recogniser *self) {
    dj_recogniser_start_log(self, NULL);
    for (size_t i = 0; i < self->regexes.count; i++) {
        dj_regex_free(self->regexes.items[i]);
    }
    dj_map_free(&self->regex_positions);
    dj_arena_free(&self->arena);
}
