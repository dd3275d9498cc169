/* Makes an entry for a repository's .dejafail/known from a log and a fix. */
#include "kb/derive/derive.h"
#include "kb/derive/reproduce.h"
#include "kb/derive/scrub.h"
#include "kb/edit/fix.h"
#include "kb/query/answer.h"
#include "kb/query/entry_source.h"
#include "kb/query/sources.h"
#include "known/entry_check.h"
#include "model/names.h"
#include "text/local_paths.h"

enum { MOST_CONTEXT = 16, LONGEST_TITLE = 120, LONGEST_MADE_ID = 60 };

static dj_str with_context(const dj_cause *cause, int64_t lines, dj_arena *arena) {
    dj_buf text = {0};
    for (size_t i = 0; i < cause->context.count; i++) {
        const dj_numbered_line *line = &cause->context.items[i];
        if (line->number >= cause->first_line - lines && line->number <= cause->last_line + lines) {
            dj_buf_add_line(&text, line->text);
        }
    }
    return dj_str_trim_end(dj_arena_take(arena, &text));
}

/* The shortest text that gives the same cause: its message, else that with more and more of the lines around it. */
static dj_status find_example(dj_kb *kb, const dj_cause *cause, dj_arena *arena, dj_str *example, dj_error *error) {
    *example = DJ_STR("");
    for (int64_t lines = 0; lines <= MOST_CONTEXT && !example->len; lines = lines ? 2 * lines : 1) {
        dj_str text = lines ? with_context(cause, lines, arena) : cause->text;
        dj_str forms[] = {dj_without_local_folders(arena, text), text};
        for (size_t i = 0; i < DJ_COUNT(forms) && !example->len; i++) {
            DJ_TRY(dj_reproduce_cause(kb, forms[i], cause->fingerprint, arena, example, error));
        }
    }
    DJ_TRY(dj_arena_check(arena, error));
    return example->len ? DJ_OK
                        : DJ_FAIL(error, DJ_INVALID,
                                  "the cause on line %lld is %s. Write the entry by hand, with a literal or a pattern",
                                  (long long)cause->line,
                                  cause->vague ? "too common a message to tell one failure from another"
                                               : "not recognised from its own lines alone");
}

/* "Missing header: zlib.h", or the message's first line if the cause has no subject. */
static dj_str title_of(const dj_cause *cause, dj_arena *arena) {
    dj_str title = cause->subject.len
                       ? dj_arena_printf(arena, "%.*s: %.*s", DJ_FMT(cause->noun), DJ_FMT(cause->subject))
                       : dj_str_trim(cause->text);
    title = dj_without_local_folders(arena, dj_str_slice(title, 0, dj_str_find_char(title, '\n')));
    if (cause->subject.len && title.len && dj_is_lower(title.ptr[0])) {
        title = dj_arena_printf(arena, "%c%.*s", title.ptr[0] - ('a' - 'A'), DJ_FMT(dj_str_from(title, 1)));
    }
    return dj_str_clip(title, LONGEST_TITLE);
}

/* "missing-header-zlib-h" for "Missing header: zlib.h". */
static dj_str id_for(dj_str title, dj_arena *arena) {
    dj_buf id = {0};
    for (dj_str word; dj_catalog_next_word(&title, &word) && id.len + word.len < LONGEST_MADE_ID;) {
        dj_buf_puts(&id, id.len ? "-" : "");
        for (size_t i = 0; i < word.len; i++) {
            dj_buf_putc(&id, dj_to_lower(word.ptr[i]));
        }
    }
    return dj_str_or(dj_arena_take(arena, &id), DJ_STR("failure"));
}

/* An id that was made up gets a number if it is taken. */
static dj_status choose_id(dj_kb *kb, dj_str given, dj_str title, dj_arena *arena, dj_str *id, dj_error *error) {
    dj_source *repository = NULL;
    DJ_TRY(dj_repository_source(kb, &repository, error));
    dj_str stem = given.len ? given : id_for(title, arena);
    if (!dj_entry_is_id(stem)) {
        return DJ_FAIL(error, DJ_INVALID, "an id is lower-case words joined by hyphens, such as stale-cache");
    }
    *id = stem;
    for (int number = 2; repository && dj_catalog_find(&((dj_entry_source *)repository)->catalog, *id); number++) {
        if (given.len) {
            return DJ_FAIL(error, DJ_INVALID,
                           "there is an entry " DJ_REPOSITORY_PREFIX "%.*s already; edit its file, or give another id",
                           DJ_FMT(given));
        }
        *id = dj_arena_printf(arena, "%.*s-%d", DJ_FMT(stem), number);
    }
    return dj_arena_check(arena, error);
}

/* Lists the repository's entries that already know the cause, and refuses a fix that one of them has. */
static dj_status add_overlaps(const dj_answer *answer, size_t cause, dj_str fix, cJSON *document, dj_error *error) {
    cJSON *overlaps = dj_json_add_array(document, "also_matched_by");
    for (size_t i = 0; i < answer->matches.count; i++) {
        const dj_match *match = &answer->matches.items[i];
        if (match->cause != cause || !dj_str_is(match->source->id_prefix, DJ_REPOSITORY_PREFIX)) {
            continue;
        }
        dj_json_add_str(overlaps, NULL, match->id);
        for (size_t k = 0; k < match->fixes.count; k++) {
            if (dj_str_equal(match->fixes.items[k].fix.text, fix)) {
                return DJ_FAIL(error, DJ_INVALID, "%.*s already gives this fix for this failure", DJ_FMT(match->id));
            }
        }
    }
    return DJ_OK;
}

/* Whether the example stands for a cause of the log under the shipped rules too, which are all that others have. */
static dj_status works_for_others(dj_kb *others, dj_str log, dj_str example, dj_arena *arena, bool *works,
                                  dj_error *error) {
    dj_rules *rules = NULL;
    dj_stored_causes causes = {0};
    dj_str form = {0};
    DJ_TRY(dj_kb_rules(others, &rules, error));
    DJ_TRY(dj_derive_causes(rules, &(dj_report){.type = DJ_REPORT_LOG, .body = log}, arena, &causes, error));
    *works = false;
    for (size_t i = 0; i < causes.count && !*works; i++) {
        DJ_TRY(dj_reproduce_cause(others, example, causes.items[i].fingerprint, arena, &form, error));
        *works = dj_str_equal(form, example);
    }
    return DJ_OK;
}

static dj_status note_if_rules_are_needed(dj_question *question, dj_str example, cJSON *document, dj_error *error) {
    dj_kb *others = NULL;
    bool works = true;
    DJ_TRY(dj_kb_open(&(dj_kb_options){0}, &others, error));
    dj_status status =
        works_for_others(others, question->log.diagnosis.excerpt, example, &question->arena, &works, error);
    dj_kb_close(others);
    if (!works) {
        dj_json_add_bool(document, "needs_own_rules", true);
    }
    return status;
}

static dj_status check_request(const dj_diagnosis *diagnosis, const dj_new_fix *fix, dj_error *error) {
    if (!diagnosis->causes.count) {
        return DJ_FAIL(error, DJ_INVALID,
                       "no cause was found in it. Write the entry by hand, with a literal or a pattern");
    }
    if (fix->cause >= diagnosis->causes.count || !diagnosis->causes.items[fix->cause].independent) {
        return DJ_FAIL(error, DJ_INVALID, "it has no cause number %zu; `dejafail explain` numbers them",
                       fix->cause + 1);
    }
    return DJ_OK;
}

static dj_status draft(dj_answer *answer, const dj_new_entry *wanted, cJSON *document, dj_error *error) {
    dj_kb *kb = answer->question.kb;
    dj_arena *arena = &answer->question.arena;
    DJ_TRY(check_request(&answer->question.log.diagnosis, &wanted->fix, error));
    const dj_cause *cause = &answer->question.log.diagnosis.causes.items[wanted->fix.cause];
    dj_str text = {0};
    DJ_TRY(dj_scrub_fix_text(wanted->fix.text, document, arena, &text, error));
    dj_str title = wanted->title.len ? dj_scrub_text(arena, wanted->title) : title_of(cause, arena);
    dj_str id = {0};
    dj_str example = {0};
    DJ_TRY(add_overlaps(answer, wanted->fix.cause, text, document, error));
    DJ_TRY(find_example(kb, cause, arena, &example, error));
    DJ_TRY(kb->rule_files.count ? note_if_rules_are_needed(&answer->question, example, document, error) : DJ_OK);
    DJ_TRY(choose_id(kb, wanted->id, title, arena, &id, error));

    cJSON *entry = dj_json_add_object(document, "entry");
    dj_json_add_str(entry, "id", id);
    dj_json_add_str(entry, "title", title);
    dj_json_add_bool(dj_json_add_object(dj_json_add_array(entry, "match"), NULL), "same_as_example", true);
    cJSON *fix = dj_json_add_object(dj_json_add_array(entry, "fixes"), NULL);
    dj_json_add_str(fix, "text", text);
    dj_json_add_text(fix, "standing", dj_standing_names[wanted->fix.standing]);
    dj_json_add_optional(fix, "evidence", dj_scrub_text(arena, wanted->fix.url));
    dj_json_add_str(dj_json_add_array(entry, "examples"), NULL, example);
    return dj_arena_check(arena, error);
}

dj_status dj_kb_draft_entry(dj_kb *kb, const dj_input *log, const dj_new_entry *entry, cJSON **result,
                            dj_error *error) {
    dj_answer answer;
    cJSON *document = cJSON_CreateObject();
    dj_status status =
        dj_answer_log(kb, log, &(dj_match_options){.context = MOST_CONTEXT, .limit = SIZE_MAX}, &answer, error);
    if (status == DJ_OK && (status = draft(&answer, entry, document, error)) != DJ_OK) {
        dj_error_prefix(error, "%.*s", DJ_FMT(log->name));
    }
    dj_answer_free(&answer);
    return dj_json_finish(document, status, result, error);
}
