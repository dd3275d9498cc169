#include <stdlib.h>

#include "base/embedded.h"
#include "diagnose/ci_steps.h"
#include "diagnose/failure_words.h"
#include "diagnose/rule.h"

extern const dj_embedded dj_embedded_rules;

static dj_rule *new_rule(dj_rules *rules, dj_rule_slot *slot, cJSON *json) {
    slot->rule = dj_arena_alloc(&rules->arena, 1, sizeof *slot->rule);
    if (slot->rule) {
        slot->rule->json = json;
    } else {
        cJSON_Delete(json);
    }
    return slot->rule;
}

static void add_literals(dj_rules *rules, const dj_strs *literals, dj_literal_group group) {
    for (size_t i = 0; i < literals->count; i++) {
        dj_literals_add(rules->literals, &rules->arena, literals->items[i], (uint32_t)rules->slots.count - 1, group);
    }
}

/* Among the first `count` slots, which are a user's. */
static const dj_rule *find_id(const dj_rules *rules, size_t count, dj_str id) {
    for (size_t i = 0; i < count; i++) {
        if (dj_str_equal(rules->slots.items[i].rule->id, id)) {
            return rules->slots.items[i].rule;
        }
    }
    return NULL;
}

static dj_status check_user_rule(dj_rules *rules, dj_rule *rule, dj_str tool, dj_error *error) {
    DJ_TRY(dj_rule_parse(rule, &rules->arena, tool, error));
    DJ_TRY(dj_rule_compile(rule, error));
    const dj_rule *duplicate = find_id(rules, rules->slots.count - 1, rule->id);
    return duplicate ? DJ_FAIL(error, DJ_INVALID, "%s has a rule with this id already", duplicate->source.ptr) : DJ_OK;
}

static dj_status add_user_rules(dj_rules *rules, dj_str source, const cJSON *file, dj_error *error) {
    cJSON *list = dj_json_get(file, "rules");
    dj_str tool = dj_arena_copy(&rules->arena, dj_json_str(file, "tool"));
    if (!cJSON_IsArray(list)) {
        return DJ_FAIL(error, DJ_INVALID, "a rule file must be an object with a list named \"rules\"");
    }
    for (size_t number = 1; list->child; number++) {
        DJ_PUSH(&rules->arena, &rules->slots, (dj_rule_slot){0});
        DJ_TRY(dj_arena_check(&rules->arena, error));
        dj_rule *rule =
            new_rule(rules, &rules->slots.items[rules->slots.count - 1], cJSON_DetachItemFromArray(list, 0));
        if (!rule) {
            return DJ_FAIL_MEMORY(error);
        }
        rule->source = source;
        dj_status status = check_user_rule(rules, rule, tool, error);
        if (status != DJ_OK) {
            dj_str name = dj_str_or(rule->id, dj_arena_printf(&rules->arena, "number %zu", number));
            dj_error_prefix(error, "rule %.*s", DJ_FMT(name));
            return status;
        }
        add_literals(rules, &rule->literals, DJ_LITERAL_TRIGGER);
    }
    return DJ_OK;
}

static dj_status add_user_file(dj_rules *rules, const dj_pair *file, dj_error *error) {
    cJSON *json = NULL;
    dj_status status =
        dj_json_parse(dj_str_from(file->value, dj_str_starts(file->value, "\xEF\xBB\xBF") ? 3 : 0), &json, error);
    if (status == DJ_OK) {
        status = add_user_rules(rules, dj_arena_copy(&rules->arena, file->key), json, error);
    }
    if (status != DJ_OK) {
        dj_error_prefix(error, "%.*s", DJ_FMT(file->key));
    }
    cJSON_Delete(json);
    return status;
}

/*
 * Parsing every built-in rule would take longer than diagnosing most logs. So start-up only skims the files for each
 * rule's extent, id, role and literals. A test proves that they are well-formed.
 */
typedef struct {
    dj_rules *rules;
    dj_str tool;
    dj_str key; /* the latest in the file's object or a rule's */
    dj_str id;
    dj_strs literals;
    bool is_noise;
    bool has_body;
    const char *rule_start;
    int depth;
} skimmer;

enum { FILE_DEPTH = 1, RULE_DEPTH = 3 };

static const char *string_end(const char *quote) {
    for (;;) {
        quote = strchr(quote + 1, '"');
        size_t backslashes = 0;
        while (quote && *(quote - 1 - backslashes) == '\\') {
            backslashes++;
        }
        if (backslashes % 2 == 0) {
            return quote;
        }
    }
}

static dj_str unescaped(dj_arena *arena, dj_str content) {
    if (dj_str_find_char(content, '\\') == DJ_ABSENT) {
        return content;
    }
    cJSON *json = NULL;
    arena->failed |= dj_json_parse((dj_str){content.ptr - 1, content.len + 2}, &json, &(dj_error){0}) != DJ_OK;
    content = dj_arena_copy(arena, dj_json_str(json, NULL));
    cJSON_Delete(json);
    return content;
}

static void skim_string(skimmer *skim, dj_str content, bool is_key) {
    if (is_key) {
        skim->key = skim->depth <= RULE_DEPTH ? content : skim->key;
        skim->has_body |= dj_str_is(content, "body");
    } else if (dj_str_is(skim->key, "role")) {
        skim->is_noise = dj_str_is(content, "noise");
    } else if (skim->depth == FILE_DEPTH && dj_str_is(skim->key, "tool")) {
        skim->tool = content;
    } else if (dj_str_is(skim->key, "id")) {
        skim->id = content;
    } else if (dj_str_is(skim->key, "literal")) {
        DJ_PUSH(&skim->rules->arena, &skim->literals, unescaped(&skim->rules->arena, content));
    }
}

static void end_rule(skimmer *skim, const char *end) {
    dj_rules *rules = skim->rules;
    if (!find_id(rules, rules->user_rules, skim->id)) {
        dj_str json = {skim->rule_start, (size_t)(end - skim->rule_start)};
        DJ_PUSH(&rules->arena, &rules->slots, (dj_rule_slot){json, skim->tool, NULL});
        add_literals(rules, &skim->literals,
                     skim->is_noise && !skim->has_body ? DJ_LITERAL_PASSIVE : DJ_LITERAL_TRIGGER);
    }
    skim->literals.count = 0;
    skim->has_body = false;
}

static void skim_file(skimmer *skim, const char *at) {
    for (; *at; at++) {
        const char *start = at;
        if (*at == '"' && (at = string_end(at))) {
            skim_string(skim, (dj_str){start + 1, (size_t)(at - start - 1)}, at[1] == ':');
        } else if ((*start == '{' || *start == '[') && ++skim->depth == RULE_DEPTH) {
            skim->rule_start = start;
        } else if ((*start == '}' || *start == ']') && skim->depth-- == RULE_DEPTH) {
            end_rule(skim, start + 1);
        }
        if (!at) {
            return;
        }
    }
}

static dj_status fill(dj_rules *rules, const dj_pair *user_files, size_t file_count, dj_error *error) {
    rules->literals = dj_literals_new(&rules->arena);
    DJ_TRY(dj_arena_check(&rules->arena, error));
    for (size_t i = 0; i < file_count; i++) {
        DJ_TRY(add_user_file(rules, &user_files[i], error));
    }
    rules->user_rules = rules->slots.count;
    skimmer skim = {.rules = rules};
    for (size_t i = 0; i < dj_embedded_rules.count; i++) {
        skim.tool = DJ_STR("");
        skim_file(&skim, dj_embedded_rules.files[i].content.ptr);
    }
    dj_words_add_literals(rules);
    dj_steps_add_literals(rules);
    return dj_arena_check(&rules->arena, error);
}

dj_status dj_rules_open(const dj_pair *user_files, size_t file_count, dj_rules **rules, dj_error *error) {
    *rules = calloc(1, sizeof **rules);
    dj_status status = *rules ? fill(*rules, user_files, file_count, error) : DJ_FAIL_MEMORY(error);
    if (status != DJ_OK) {
        dj_rules_close(*rules);
        *rules = NULL;
    }
    return status;
}

dj_status dj_rules_get(dj_rules *rules, size_t index, dj_rule **rule, dj_error *error) {
    dj_rule_slot *slot = &rules->slots.items[index];
    if (!slot->rule) {
        cJSON *json = NULL;
        DJ_TRY(dj_json_parse(slot->json, &json, error));
        if (!new_rule(rules, slot, json)) {
            return DJ_FAIL_MEMORY(error);
        }
        slot->rule->builtin = true;
        slot->rule->source = DJ_STR("builtin");
        dj_status status = dj_rule_parse(slot->rule, &rules->arena, slot->tool, error);
        if (status != DJ_OK) {
            dj_error_prefix(error, "built-in rule %.*s", DJ_FMT(slot->rule->id));
            dj_rule_free(slot->rule);
            slot->rule = NULL;
            return status;
        }
    }
    *rule = slot->rule;
    return DJ_OK;
}

void dj_rules_close(dj_rules *rules) {
    if (!rules) {
        return;
    }
    for (size_t i = 0; i < rules->slots.count; i++) {
        if (rules->slots.items[i].rule) {
            dj_rule_free(rules->slots.items[i].rule);
        }
    }
    dj_buf_free(&rules->spare_text);
    dj_lines_free(&rules->spare_lines);
    dj_arena_free(&rules->arena);
    free(rules);
}
