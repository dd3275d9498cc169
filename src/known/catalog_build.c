#include "known/catalog_build.h"

#include "known/cause_text.h"
#include "known/entry_check.h"
#include "match/pattern_syntax.h"
#include "model/names.h"

/* The empty text is at offset 0, so that an absent field is 0. A text that entries share is stored once. */
static uint32_t add_text(dj_catalog_builder *builder, dj_str text) {
    if (builder->text.len == 0) {
        dj_buf_putc(&builder->text, '\0');
    }
    int64_t *offset = text.len ? dj_map_put(&builder->text_offsets, dj_str_hash(text, 0)) : NULL;
    builder->arena.failed |= text.len && !offset;
    if (!offset) {
        return 0;
    }
    dj_str stored = dj_str_from(dj_buf_str(&builder->text), (size_t)*offset);
    if (!dj_str_equal(dj_str_slice(stored, 0, dj_str_find_char(stored, '\0')), text)) {
        *offset = (int64_t)builder->text.len;
        dj_buf_add(&builder->text, text);
        dj_buf_putc(&builder->text, '\0');
    }
    return (uint32_t)*offset;
}

static uint32_t add_field(dj_catalog_builder *builder, const cJSON *object, const char *key) {
    return add_text(builder, dj_json_str(object, key));
}

/* Files the entry that is being added under the name. */
static void add_name(dj_catalog_builder *builder, dj_catalog_key_type type, dj_str name) {
    DJ_PUSH(&builder->arena, &builder->by_name,
            (dj_posting){dj_catalog_key(type, name), (uint32_t)builder->entries.count});
}

static uint32_t add_searchable(dj_catalog_builder *builder, const cJSON *object, const char *key) {
    dj_str rest = dj_json_str(object, key);
    for (dj_str word; dj_catalog_next_indexed_word(&rest, &word);) {
        add_name(builder, DJ_KEY_WORD, word);
    }
    return add_field(builder, object, key);
}

static size_t shortest_length(const dj_strs *texts) {
    size_t len = texts->count ? SIZE_MAX : 0;
    for (size_t i = 0; i < texts->count; i++) {
        len = texts->items[i].len < len ? texts->items[i].len : len;
    }
    return len;
}

/* Texts of which a cause must hold one for the matcher to accept it: its literal, or what its patterns spell out. */
static dj_strs required_texts(dj_arena *arena, const cJSON *matcher, dj_str literal) {
    dj_strs texts = {0};
    if (literal.len) {
        DJ_PUSH(arena, &texts, literal);
        return texts;
    }
    texts = dj_pattern_literals(arena, dj_json_str(matcher, "subject"));
    dj_strs in_pattern = dj_pattern_literals(arena, dj_json_str(matcher, "pattern"));
    return shortest_length(&in_pattern) > shortest_length(&texts) ? in_pattern : texts;
}

static void index_matcher(dj_catalog_builder *builder, const cJSON *matcher, dj_str literal) {
    dj_arena *arena = &builder->arena;
    uint32_t number = (uint32_t)builder->matchers.count;
    dj_strs texts = required_texts(arena, matcher, literal);
    if (shortest_length(&texts) < DJ_TRIGGER_KEY_BYTES) {
        DJ_PUSH(arena, &builder->by_kind,
                (dj_posting){dj_catalog_key(DJ_KEY_KIND, dj_json_str(matcher, "kind")), number});
        return;
    }
    for (size_t i = 0; i < texts.count; i++) {
        dj_str text = texts.items[i];
        /* Filed by its last bytes, since many messages start with "error". */
        uint32_t key = dj_trigger_key(text.ptr + text.len - DJ_TRIGGER_KEY_BYTES);
        DJ_PUSH(arena, &builder->by_trigger, (dj_posting){key, (uint32_t)builder->triggers.count});
        dj_entry_trigger trigger = {add_text(builder, text), (uint32_t)text.len, number};
        DJ_PUSH(arena, &builder->triggers, trigger);
    }
}

/* More conditions come first, and then the longer literal. A table's `column` is no condition of its own. */
static uint32_t narrowness_of(const cJSON *matcher, dj_str literal) {
    enum { LONGEST_COUNTED = 255 };
    uint32_t conditions = (uint32_t)cJSON_GetArraySize(matcher) - (dj_json_get(matcher, "column") != NULL);
    return conditions * (LONGEST_COUNTED + 1) + (uint32_t)dj_str_clip(literal, LONGEST_COUNTED).len;
}

static void add_matcher(dj_catalog_builder *builder, const cJSON *json) {
    dj_str literal = dj_flatten_literal(&builder->arena, dj_json_str(json, "literal"));
    dj_entry_matcher matcher = {.entry = (uint32_t)builder->entries.count,
                                .same_as_example = dj_json_bool(json, "same_as_example"),
                                .narrowness = narrowness_of(json, literal)};
    matcher.literal = add_text(builder, literal);
    matcher.kind = add_searchable(builder, json, "kind");
    matcher.subject = add_field(builder, json, "subject");
    matcher.file = add_field(builder, json, "file");
    matcher.pattern = add_field(builder, json, "pattern");
    matcher.unless = add_field(builder, json, "unless");
    matcher.near_cause = add_field(builder, json, "near");
    matcher.log = add_field(builder, json, "log");
    matcher.unless_log = add_field(builder, json, "unless_log");
    matcher.table = add_field(builder, json, "table");
    matcher.column = add_field(builder, json, "column");
    if (matcher.table) {
        add_name(builder, DJ_KEY_TABLES, DJ_STR(""));
    }
    index_matcher(builder, json, literal);
    DJ_PUSH(&builder->arena, &builder->matchers, matcher);
}

static void add_fix(dj_catalog_builder *builder, const cJSON *json) {
    int standing = dj_name_index(dj_standing_names, dj_json_str(json, "standing"));
    dj_entry_fix fix = {.standing = standing < 0 ? DJ_FIX_SUGGESTED : (uint32_t)standing};
    fix.text = add_searchable(builder, json, "text");
    fix.when = add_searchable(builder, json, "when");
    fix.os = add_field(builder, json, "os");
    fix.manager = add_field(builder, json, "manager");
    fix.log = add_field(builder, json, "log");
    fix.unless_log = add_field(builder, json, "unless_log");
    fix.evidence = add_field(builder, json, "evidence");
    DJ_PUSH(&builder->arena, &builder->fixes, fix);
}

static void add_look_ups(dj_catalog_builder *builder, const cJSON *json, dj_entry *entry) {
    entry->look_ups = (uint32_t)builder->look_ups.count;
    DJ_JSON_EACH(item, dj_json_get(json, "look_up")) {
        dj_entry_look_up look_up = {.table = add_field(builder, item, "table")};
        look_up.column = add_field(builder, item, "column");
        look_up.key = add_field(builder, item, "key");
        DJ_PUSH(&builder->arena, &builder->look_ups, look_up);
    }
    entry->look_ups_end = (uint32_t)builder->look_ups.count;
}

static void add_examples(dj_catalog_builder *builder, const cJSON *json, dj_entry *entry) {
    entry->examples = (uint32_t)builder->examples.count;
    DJ_JSON_EACH(example, dj_json_get(json, "examples")) {
        uint32_t text = add_searchable(builder, example, NULL);
        DJ_PUSH(&builder->arena, &builder->examples, text);
    }
    entry->near_misses = (uint32_t)builder->examples.count;
    DJ_JSON_EACH(near_miss, builder->drops_near_misses ? NULL : dj_json_get(json, "near_misses")) {
        uint32_t text = add_field(builder, near_miss, NULL);
        DJ_PUSH(&builder->arena, &builder->examples, text);
    }
    entry->near_misses_end = (uint32_t)builder->examples.count;
}

static void add_entry(dj_catalog_builder *builder, const cJSON *json, uint32_t file) {
    dj_entry entry = {
        .file = file, .matchers = (uint32_t)builder->matchers.count, .fixes = (uint32_t)builder->fixes.count};
    entry.id = add_searchable(builder, json, "id");
    entry.role = (uint32_t)dj_name_index(dj_entry_role_names, dj_json_str(json, "role"));
    entry.title = add_searchable(builder, json, "title");
    entry.explanation = add_searchable(builder, json, "explanation");
    entry.evidence = add_field(builder, json, "evidence");
    add_name(builder, DJ_KEY_ID, dj_json_str(json, "id"));
    DJ_JSON_EACH(matcher, dj_json_get(json, "match")) {
        add_matcher(builder, matcher);
    }
    DJ_JSON_EACH(fix, dj_json_get(json, "fixes")) {
        add_fix(builder, fix);
    }
    entry.matchers_end = (uint32_t)builder->matchers.count;
    entry.fixes_end = (uint32_t)builder->fixes.count;
    add_look_ups(builder, json, &entry);
    add_examples(builder, json, &entry);
    int64_t *holder = dj_map_put(&builder->ids, dj_str_hash(dj_json_str(json, "id"), 0));
    builder->arena.failed |= !holder;
    if (holder) {
        *holder = file;
    }
    DJ_PUSH(&builder->arena, &builder->entries, entry);
}

static dj_status check_entry(dj_catalog_builder *builder, const cJSON *entry, dj_map *in_file, dj_error *error) {
    DJ_TRY(dj_entry_check(entry, builder->tables, builder->regex_flags, error));
    uint64_t id = dj_str_hash(dj_json_str(entry, "id"), 0);
    const int64_t *holder = dj_map_get(&builder->ids, id);
    bool is_first = dj_map_add(in_file, id, &builder->arena.failed);
    DJ_TRY(dj_arena_check(&builder->arena, error));
    DJ_TRY(dj_buf_check(&builder->text, error));
    if (holder || !is_first) {
        return DJ_FAIL(error, DJ_INVALID, "%s has an entry with this id already",
                       holder ? builder->text.ptr + *holder : "this file");
    }
    return DJ_OK;
}

/* Checks `first` and the entries that follow it. */
static dj_status check_entries(dj_catalog_builder *builder, const cJSON *first, dj_error *error) {
    dj_map in_file = {0};
    dj_status status = DJ_OK;
    size_t number = 1;
    for (const cJSON *entry = first; entry && status == DJ_OK; entry = entry->next, number++) {
        status = check_entry(builder, entry, &in_file, error);
        if (status != DJ_OK && dj_entry_is_id(dj_json_str(entry, "id"))) {
            dj_error_prefix(error, "entry %s", dj_json_str(entry, "id").ptr);
        } else if (status != DJ_OK) {
            dj_error_prefix(error, "entry number %zu", number);
        }
    }
    dj_map_free(&in_file);
    return status;
}

dj_status dj_catalog_add_file(dj_catalog_builder *builder, dj_str name, dj_str json, dj_error *error) {
    cJSON *document = NULL;
    dj_status status = dj_json_parse(json, &document, error);
    const cJSON *first = cJSON_IsArray(document) ? dj_json_first(document) : document;
    status = status == DJ_OK ? check_entries(builder, first, error) : status;
    if (status == DJ_OK) {
        uint32_t file = add_text(builder, name);
        for (const cJSON *entry = first; entry; entry = entry->next) {
            add_entry(builder, entry, file);
        }
    }
    cJSON_Delete(document);
    return status;
}

dj_status dj_catalog_finish(dj_catalog_builder *builder, dj_catalog *catalog, dj_error *error) {
    *catalog = (dj_catalog){
        .text = dj_buf_str(&builder->text).ptr,
        .entries = builder->entries.items,
        .matchers = builder->matchers.items,
        .fixes = builder->fixes.items,
        .look_ups = builder->look_ups.items,
        .examples = builder->examples.items,
        .triggers = builder->triggers.items,
        .entry_count = builder->entries.count,
    };
    catalog->by_trigger = dj_key_index_build(&builder->by_trigger, &builder->arena);
    catalog->by_kind = dj_key_index_build(&builder->by_kind, &builder->arena);
    catalog->by_name = dj_key_index_build(&builder->by_name, &builder->arena);
    DJ_TRY(dj_buf_check(&builder->text, error));
    return dj_arena_check(&builder->arena, error);
}

void dj_catalog_builder_free(dj_catalog_builder *builder) {
    dj_buf_free(&builder->text);
    dj_map_free(&builder->ids);
    dj_map_free(&builder->text_offsets);
    dj_arena_free(&builder->arena);
}
