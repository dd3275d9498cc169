#include "diagnose/describe.h"

#include "base/map.h"
#include "diagnose/rank.h"
#include "diagnose/shapes.h"
#include "signature/signature.h"
#include "text/redact.h"

enum {
    MAX_TEXT = 2400,
    MAX_TEXT_LINES = 24,
    MAX_FRAMES = 3,
    MAX_MEMBERS = 2000,
    MAX_SIGNED_LINES = 12,
    MAX_PASSED_OVER = 20,
    MAX_BRIEF = 400,
    SECRET_LINES_BEFORE = 100, /* how far a private key may start before a line of it */
    SECRET_LINES_AFTER = 4,
    CLIP_SLACK = 4000, /* redacted beyond what is kept, so that no secret is cut in two and missed */
};

static dj_str redacted(dj_arena *arena, dj_str text, size_t limit) {
    if (!text.len) {
        return DJ_STR("");
    }
    dj_str safe = dj_redact(arena, dj_str_clip(text, limit + CLIP_SLACK));
    return safe.len <= limit ? safe : dj_arena_printf(arena, "%.*s...", DJ_FMT(dj_str_clip(safe, limit)));
}

static void add_line(dj_buf *out, dj_str line) {
    dj_buf_puts(out, out->len ? "\n" : "");
    dj_buf_add(out, dj_str_clip(line, MAX_TEXT + CLIP_SLACK));
}

/* Calls `add` for each member of a group whose subject is new. */
static void add_members(dj_log *log, const dj_message *leader, void (*add)(dj_log *, const dj_message *)) {
    dj_map seen = {0};
    for (const dj_message *member = leader; member <= leader + leader->members && seen.count < MAX_MEMBERS; member++) {
        if (dj_str_equal(member->kind, leader->kind)) {
            int64_t *count = dj_map_put(&seen, dj_str_hash(member->subject, 0));
            log->arena.failed |= !count;
            if (count && ++*count == 1) {
                add(log, member);
            }
        }
    }
    dj_map_free(&seen);
}

static void add_subject(dj_log *log, const dj_message *message) {
    add_line(&log->scratch, message->subject);
}

/* Leaves out what is least telling: blank lines, most stack frames, and the end of a long message. */
static void add_text(dj_log *log, const dj_message *message) {
    size_t frames = 0;
    size_t lines = 0;
    for (size_t i = message->first; i <= message->last && log->scratch.len < MAX_TEXT; i++) {
        const dj_line_view *view = dj_log_view(log, i);
        frames = dj_is_frame(view->head) ? frames + 1 : 0;
        bool has_room = lines < MAX_TEXT_LINES && (i > message->at || log->scratch.len < MAX_TEXT / 4);
        if (i == message->at || (view->head.len && frames <= MAX_FRAMES && has_room)) {
            add_line(&log->scratch, dj_log_without_margin(log, message->first, view->bare.text));
            lines++;
        }
    }
}

static dj_str compose(dj_log *log, const dj_message *message, void (*add)(dj_log *, const dj_message *)) {
    dj_buf_truncate(&log->scratch, 0);
    if (message->members) {
        add_members(log, message, add);
    } else {
        add(log, message);
    }
    return dj_buf_str(&log->scratch);
}

static void add_statement(dj_log *log, const dj_message *message) {
    add_line(&log->scratch, message->text);
    for (size_t i = message->at + 1; !message->is_joined && i <= message->last && i <= message->at + MAX_SIGNED_LINES;
         i++) {
        add_line(&log->scratch, dj_log_inner(log, message->first, i));
    }
}

/* A capture may be a secret that only the words around it give away. Then it is better to have none. */
static dj_str redacted_capture(dj_log *log, const dj_message *message, dj_arena *arena, dj_str capture, size_t limit) {
    dj_str line = capture.len ? dj_log_head(log, message->at) : DJ_STR("");
    dj_str safe = redacted(arena, line, DJ_LINE_MAX);
    dj_str alone = redacted(arena, capture, limit);
    /* The line may also show that it is harmless, as GET does for /Users/Alpha. */
    if (!dj_str_equal(alone, capture) && capture.len <= limit && dj_str_equal(safe, line) &&
        dj_str_find(line, capture) != DJ_ABSENT) {
        return dj_arena_copy(arena, capture);
    }
    capture = alone;
    dj_str rest = dj_str_equal(safe, line) || message->members ? DJ_STR("") : capture;
    for (dj_str word; dj_str_next(&rest, ' ', &word);) {
        if (dj_str_find(line, word) != DJ_ABSENT && dj_str_find(safe, word) == DJ_ABSENT) {
            return DJ_STR("");
        }
    }
    return capture;
}

static dj_strs copy_all(dj_arena *arena, const dj_strs *texts) {
    dj_strs copies = {0};
    for (size_t i = 0; i < texts->count; i++) {
        DJ_PUSH(arena, &copies, dj_arena_copy(arena, texts->items[i]));
    }
    return copies;
}

dj_signature dj_message_sign(dj_log *log, const dj_message *message) {
    dj_arena arena = {0};
    dj_signature_input input = {.kind = message->kind};
    input.subject = redacted_capture(log, message, &arena, compose(log, message, add_subject), MAX_MEMBERS * MAX_BRIEF);
    input.message = redacted(&arena, compose(log, message, add_statement), MAX_TEXT);
    input.file = redacted(&arena, message->file, MAX_BRIEF);
    input.scope = redacted(&arena, dj_str_or(message->test, message->step->name), MAX_BRIEF);
    dj_signature signature = dj_signature_of(&arena, &input);
    signature.kind = dj_arena_copy(&log->arena, signature.kind);
    signature.subject = dj_arena_copy(&log->arena, signature.subject);
    signature.noun = dj_arena_copy(&log->arena, signature.noun);
    signature.members = copy_all(&log->arena, &signature.members);
    log->arena.failed |= arena.failed;
    dj_arena_free(&arena);
    return signature;
}

/* The lines are redacted together and with their neighbours, since a secret may span them. */
static void add_context(dj_log *log, const dj_message *message, dj_arena *arena, dj_cause *cause) {
    size_t reach = log->options->context;
    size_t first = message->first > reach ? message->first - reach : 0;
    size_t last = message[message->members].last;
    last = log->lines.count - 1 - last > reach ? last + reach : log->lines.count - 1;
    dj_buf_truncate(&log->scratch, 0);
    size_t start = first > SECRET_LINES_BEFORE ? first - SECRET_LINES_BEFORE : 0;
    for (size_t i = start; i <= last + SECRET_LINES_AFTER && i < log->lines.count; i++) {
        dj_buf_add(&log->scratch, dj_str_clip(dj_log_view(log, i)->bare.text, MAX_TEXT + CLIP_SLACK));
        dj_buf_putc(&log->scratch, '\n');
    }
    dj_str rest = dj_redact(&log->arena, dj_buf_str(&log->scratch));
    dj_str text;
    for (size_t i = start; i <= last && dj_str_next(&rest, '\n', &text); i++) {
        if (i >= first) {
            DJ_PUSH(arena, &cause->context,
                    (dj_numbered_line){dj_log_number(log, i), dj_arena_copy(arena, dj_str_clip(text, MAX_TEXT))});
        }
    }
}

static dj_cause describe_cause(dj_log *log, const dj_pick *pick, dj_arena *arena) {
    const dj_message *message = pick->message;
    dj_signature signature = pick->signature;
    dj_cause cause = {
        .line = dj_log_number(log, message->at),
        .first_line = dj_log_number(log, message->first),
        .last_line = dj_log_number(log, message[message->members].last),
        .text = redacted(arena, compose(log, message, add_text), MAX_TEXT),
        .independent = pick->independent,
        .retryable = message->rule && message->rule->retryable,
        .vague = signature.vague,
        .rule = dj_arena_copy(arena, message->rule ? message->rule->id : DJ_STR("")),
        .tool = dj_arena_copy(arena, message->tool),
        .kind = dj_arena_copy(arena, signature.kind),
        .noun = dj_arena_copy(arena, signature.noun),
        .subject = dj_arena_copy(arena, signature.subject),
        .members = copy_all(arena, &signature.members),
        .more_members = signature.more_members,
        .file = redacted_capture(log, message, arena, message->file, MAX_BRIEF),
        .file_line = message->file.len ? message->file_line : 0,
        .target = redacted_capture(
            log, message, arena, dj_str_or(message->target, dj_log_view(log, message->first)->bare.project), MAX_BRIEF),
        .fingerprint = signature.fingerprint,
        .detail = signature.detail,
    };
    if (log->options->why) {
        dj_rank_explain(message, arena, &cause.evidence);
    }
    if (log->options->context) {
        add_context(log, message, arena, &cause);
    }
    return cause;
}

static void pass_over(dj_log *log, const dj_choice *choice, const dj_message *message, dj_diagnosis *diagnosis) {
    for (size_t i = 0; i < choice->listed; i++) {
        if (choice->picks.items[i].message == message) {
            return;
        }
    }
    dj_arena *arena = &diagnosis->arena;
    DJ_PUSH(arena, &diagnosis->passed_over,
            (dj_passed_over){dj_log_number(log, message->at), redacted(arena, dj_log_head(log, message->at), MAX_BRIEF),
                             dj_rank_objection(message, arena)});
}

/* The best of the other candidates, then the last wrappers, noise and merged messages. */
static void list_passed_over(dj_log *log, const dj_choice *choice, dj_diagnosis *diagnosis) {
    for (size_t i = 0; i < choice->ranked.count && diagnosis->passed_over.count < MAX_PASSED_OVER / 2; i++) {
        pass_over(log, choice, choice->ranked.items[i], diagnosis);
    }
    for (size_t i = log->message_count; i-- > 0 && diagnosis->passed_over.count < MAX_PASSED_OVER;) {
        const dj_message *message = &log->messages[i];
        if (message->role < DJ_RULE_SUCCESS || (message->is_merged && message->test.len)) {
            pass_over(log, choice, message, diagnosis);
        }
    }
    dj_passed_over *items = diagnosis->passed_over.items;
    for (size_t i = 1; i < diagnosis->passed_over.count; i++) {
        for (size_t at = i; at > 0 && items[at - 1].line > items[at].line; at--) {
            dj_passed_over later = items[at - 1];
            items[at - 1] = items[at];
            items[at] = later;
        }
    }
}

/* The innermost tool's, which prints first. */
static dj_str find_hint(const dj_log *log) {
    for (size_t i = 0; i < log->message_count; i++) {
        const dj_message *message = &log->messages[i];
        if (message->role == DJ_RULE_WRAPPER && message->rule && message->rule->hint.len &&
            !dj_is_discounted(message)) {
            return message->rule->hint;
        }
    }
    return DJ_STR("Run the failed command again with its verbose option, and keep its standard error too (2>&1).");
}

void dj_describe(dj_log *log, const dj_choice *choice, dj_diagnosis *diagnosis) {
    for (size_t i = 0; i < choice->listed; i++) {
        DJ_PUSH(&diagnosis->arena, &diagnosis->causes, describe_cause(log, &choice->picks.items[i], &diagnosis->arena));
    }
    if (log->options->why) {
        list_passed_over(log, choice, diagnosis);
    }
    if (choice->listed) {
        diagnosis->outcome = DJ_OUTCOME_CAUSE;
    } else if (log->ci_passed || (log->shows_success && !log->shows_failure && !log->is_report)) {
        diagnosis->outcome = DJ_OUTCOME_PASSED;
    } else if (log->shows_failure) {
        diagnosis->outcome = DJ_OUTCOME_WRAPPERS;
        diagnosis->hint = dj_arena_copy(&diagnosis->arena, find_hint(log));
    } else {
        diagnosis->outcome = DJ_OUTCOME_UNCLEAR;
    }
}
