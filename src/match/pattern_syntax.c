#include "match/pattern_syntax.h"

#include "base/wordlist.h"

enum { LONGEST_PATTERN = 16 << 10, DEEPEST_GROUP = 32 };

/* Returns how much of `rest` it used. */
static size_t translate_escape(dj_buf *out, dj_str rest, bool in_class) {
    if (dj_str_starts(rest, "\\u") && rest.len >= 6) {
        dj_buf_printf(out, "\\x{%.4s}", rest.ptr + 2);
        return 6;
    }
    if (dj_str_starts(rest, "\\Q")) {
        dj_str quoted = dj_str_slice(rest, 0, dj_str_find(rest, DJ_STR("\\E")));
        dj_buf_printf(out, "%.*s\\E", DJ_FMT(quoted));
        return quoted.len + 2;
    }
    size_t close = dj_str_starts_nocase(rest, "\\p{") ? dj_str_find_char(rest, '}') : DJ_ABSENT;
    dj_str name = close == DJ_ABSENT ? DJ_STR("") : dj_str_slice(rest, 3, close);
    if (!dj_is_listed(name, "lower upper ascii alpha digit alnum punct graph print blank cntrl xdigit space")) {
        dj_buf_add(out, dj_str_slice(rest, 0, 2));
        return 2;
    }
    dj_buf_printf(out, "%s[:%s", in_class ? "" : "[", rest.ptr[1] == 'P' ? "^" : "");
    for (size_t i = 0; i < name.len; i++) {
        dj_buf_putc(out, dj_to_lower(name.ptr[i]));
    }
    dj_buf_puts(out, in_class ? ":]" : ":]]");
    return close + 1;
}

static dj_status translate(dj_buf *out, dj_str rest, bool is_java, dj_error *error) {
    bool in_class = false;
    bool after_class_escape = false; /* Java and .NET read the hyphen of [\w-.] as itself */
    while (rest.len) {
        char c = rest.ptr[0];
        size_t used = 1;
        if (in_class && (is_java ? c == '[' || dj_str_starts(rest, "&&") : dj_str_starts(rest, "-["))) {
            return DJ_FAIL(error, DJ_INVALID,
                           "union, intersection and subtraction of character classes are not supported");
        }
        if (c == '\\') {
            used = translate_escape(out, rest, in_class);
        } else {
            used = in_class || c != '[' ? 1 : dj_str_starts(rest, "[]") ? 2 : dj_str_starts(rest, "[^]") ? 3 : 1;
            dj_buf_puts(out, in_class && c == '-' && after_class_escape ? "\\" : "");
            dj_buf_add(out, dj_str_slice(rest, 0, used));
            in_class = c == '[' || (in_class && c != ']');
        }
        after_class_escape = c == '\\' && dj_is_listed(dj_str_slice(rest, 1, 2), "w d s p");
        rest = dj_str_from(rest, used);
    }
    return dj_buf_check(out, error);
}

dj_status dj_pattern_compile(dj_str step, dj_pattern_type type, unsigned flags, dj_regex **regex, dj_error *error) {
    flags |= DJ_REGEX_UTF | (type == DJ_PATTERN_REGEX_NOCASE ? DJ_REGEX_NOCASE : 0) |
             (type == DJ_PATTERN_MULTILINE ? DJ_REGEX_MULTILINE | DJ_REGEX_DOTALL : 0);
    *regex = NULL;
    if (step.len > LONGEST_PATTERN) {
        return DJ_FAIL(error, DJ_INVALID, "the pattern is longer than the limit of %d KiB", LONGEST_PATTERN >> 10);
    }
    dj_buf text = {0};
    dj_buf_puts(&text, type == DJ_PATTERN_WHOLE_LINE ? "\\A(?:" : "");
    size_t start = text.len;
    dj_status status = translate(&text, step, type == DJ_PATTERN_WHOLE_LINE || type == DJ_PATTERN_MULTILINE, error);
    if (status == DJ_OK) { /* unwrapped first, so that an error's position is right */
        status = dj_regex_compile(dj_str_from(dj_buf_str(&text), start), flags, regex, error);
    }
    if (status == DJ_OK && start) {
        dj_regex_free(*regex);
        *regex = NULL;
        dj_buf_puts(&text, ")\\z");
        status = dj_buf_check(&text, error);
        status = status == DJ_OK ? dj_regex_compile(dj_buf_str(&text), flags, regex, error) : status;
    }
    dj_buf_free(&text);
    return status;
}

typedef struct {
    dj_arena *arena;
    dj_str rest;
    size_t depth;
    bool lost; /* met syntax that changes how the rest is read */
} literal_search;

static bool take_if(literal_search *s, const char *text) {
    bool found = dj_str_starts(s->rest, text);
    s->rest = dj_str_from(s->rest, found ? strlen(text) : 0);
    return found;
}

static void skip_past(literal_search *s, char end) {
    while (s->rest.len && !take_if(s, (char[]){end, '\0'})) {
        s->rest = dj_str_from(s->rest, s->rest.ptr[0] == '\\' ? 2 : 1);
    }
}

/* Takes a quantifier, and says whether it lets the item before it be absent. */
static bool take_quantifier(literal_search *s, bool *repeats) {
    bool optional = take_if(s, "*") || take_if(s, "?");
    if (!optional && take_if(s, "{")) {
        s->lost |= !s->rest.len || !dj_is_digit(s->rest.ptr[0]);
        skip_past(s, '}');
        optional = true;
    }
    *repeats = optional || take_if(s, "+");
    if (*repeats && !take_if(s, "?")) {
        take_if(s, "+");
    }
    return optional;
}

static size_t shortest(dj_strs literals) {
    size_t len = literals.count ? SIZE_MAX : 0;
    for (size_t i = 0; i < literals.count; i++) {
        len = literals.items[i].len < len ? literals.items[i].len : len;
    }
    return len;
}

static dj_strs read_alternatives(literal_search *s);

static dj_strs read_group(literal_search *s) {
    bool counts = take_if(s, "?:") || !dj_str_starts(s->rest, "?");
    if (!counts) {
        /* Flags, look-around and names are passed over, and comments and free spacing make it give up. */
        dj_str head = dj_str_slice(s->rest, 0, 10);
        head = dj_str_slice(head, 0, dj_str_find_char(head, ')'));
        s->lost |= dj_str_starts(head, "?#") || (dj_str_has(head, "x") && dj_is_lower(head.ptr[1]));
    }
    s->lost |= ++s->depth > DEEPEST_GROUP || dj_str_starts(s->rest, "*");
    dj_strs inner = read_alternatives(s);
    s->depth--;
    take_if(s, ")");
    return counts ? inner : (dj_strs){0};
}

/* The character that an item stands for, or NUL if it is no single ASCII character. */
static char read_item(literal_search *s, dj_strs *group) {
    char c = s->rest.ptr[0];
    s->rest = dj_str_from(s->rest, 1);
    if (c == '(') {
        *group = read_group(s);
    } else if (c == '[') {
        take_if(s, "^");
        take_if(s, "]");
        s->lost |= dj_str_has(dj_str_slice(s->rest, 0, dj_str_find_char(s->rest, ']')), "[:");
        skip_past(s, ']');
    } else if (c == '\\' && s->rest.len) {
        c = s->rest.ptr[0];
        s->rest = dj_str_from(s->rest, 1);
        s->lost |= dj_is_alnum(c) && !dj_is_one_of(c, "dDwWsSbBAZzhHRtnr");
        return (char)(dj_is_alnum(c) || c < ' ' ? '\0' : c);
    }
    return (char)(dj_is_one_of(c, "([.^$") || (signed char)c < ' ' ? '\0' : c);
}

static void keep_better(literal_search *s, dj_strs *best, dj_buf *run) {
    if (run->len > shortest(*best)) {
        *best = (dj_strs){0};
        DJ_PUSH(s->arena, best, dj_arena_take(s->arena, run));
    }
    dj_buf_free(run);
}

static dj_strs read_sequence(literal_search *s) {
    dj_strs best = {0};
    dj_buf run = {0};
    while (!s->lost && s->rest.len && s->rest.ptr[0] != '|' && s->rest.ptr[0] != ')') {
        dj_strs group = {0};
        char c = read_item(s, &group);
        bool repeats = false;
        bool optional = take_quantifier(s, &repeats);
        if (c && !optional) {
            dj_buf_putc(&run, c);
        }
        if (!c || repeats) {
            keep_better(s, &best, &run);
        }
        best = !optional && shortest(group) > shortest(best) ? group : best;
    }
    keep_better(s, &best, &run);
    return best;
}

static dj_strs read_alternatives(literal_search *s) {
    dj_strs all = {0};
    bool each_has_some = true;
    do {
        dj_strs one = read_sequence(s);
        each_has_some &= one.count > 0;
        for (size_t i = 0; i < one.count; i++) {
            DJ_PUSH(s->arena, &all, one.items[i]);
        }
    } while (!s->lost && take_if(s, "|"));
    return each_has_some ? all : (dj_strs){0};
}

dj_strs dj_pattern_literals(dj_arena *arena, dj_str regex) {
    literal_search search = {.arena = arena, .rest = regex};
    dj_strs literals = read_alternatives(&search);
    return search.lost || search.rest.len ? (dj_strs){0} : literals;
}
