#include "signature/symbol.h"

#include "signature/word_hash.h"
#include "text/phrase_list.h"

enum { MAX_SCOPES = 16 };

/* In data/diagnose/signature-phrases.json. */
extern const dj_phrase_list dj_list_inline_namespaces;

typedef struct {
    dj_str scopes[MAX_SCOPES]; /* outermost first; the last is the name itself */
    size_t count;
    bool destructor;
    const char *table; /* such as "vtable for " */
} qualified_name;

static void add_scope(qualified_name *name, dj_str scope) {
    if (name->count < MAX_SCOPES && scope.len && !dj_list_match(&dj_list_inline_namespaces, scope)) {
        name->scopes[name->count++] = scope;
    }
}

/* A constructor or destructor is named after its class. */
static void repeat_class(qualified_name *name, bool destructor) {
    if (name->count) {
        add_scope(name, name->scopes[name->count - 1]);
        name->destructor = destructor;
    }
}

static bool skip(dj_str *text, const char *prefix) {
    bool found = dj_str_starts(*text, prefix);
    if (found) {
        *text = dj_str_from(*text, strlen(prefix));
    }
    return found;
}

/* Takes a name such as "3foo". */
static dj_str take_counted(dj_str *text) {
    size_t length = 0;
    size_t digits = 0;
    for (; digits < text->len && digits < 4 && dj_is_digit(text->ptr[digits]); digits++) {
        length = length * 10 + (size_t)(text->ptr[digits] - '0');
    }
    dj_str name = dj_str_slice(*text, digits, digits + length);
    *text = dj_str_from(*text, digits + length);
    return name;
}

/* The Itanium ABI's plain and nested names. False for what needs a full demangler, such as a template's member. */
static bool read_itanium(dj_str text, qualified_name *name) {
    if (skip(&text, "TV")) {
        name->table = "vtable for ";
    } else if (skip(&text, "TI")) {
        name->table = "typeinfo for ";
    }
    bool nested = skip(&text, "NK") || skip(&text, "N");
    if (skip(&text, "St")) {
        add_scope(name, DJ_STR("std"));
    }
    while (text.len && dj_is_digit(text.ptr[0])) {
        add_scope(name, take_counted(&text));
        if (skip(&text, "B")) {
            take_counted(&text); /* an ABI tag */
        }
        if (!nested) {
            return true;
        }
    }
    if (dj_str_starts(text, "C") || dj_str_starts(text, "D")) {
        repeat_class(name, text.ptr[0] == 'D');
        return true;
    }
    return dj_str_starts(text, "E");
}

/* Microsoft's "name@inner@outer@@", after the first question mark. */
static bool read_microsoft(dj_str text, qualified_name *name) {
    bool destructor = skip(&text, "?1");
    bool special = destructor || skip(&text, "?0");
    text = dj_str_slice(text, 0, dj_str_find(text, DJ_STR("@@")));
    if (dj_str_has(text, "?")) {
        return false;
    }
    while (text.len) {
        size_t at = dj_str_find_last_char(text, '@');
        add_scope(name, dj_str_from(text, at == DJ_ABSENT ? 0 : at + 1));
        text = dj_str_slice(text, 0, at == DJ_ABSENT ? 0 : at);
    }
    if (special) {
        repeat_class(name, destructor);
    }
    return true;
}

/* The length of the bracketed text at the start, nested brackets included. */
static size_t bracket_length(dj_str text) {
    size_t depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        depth += c == '<' || c == '(' || c == '[';
        if ((c == '>' || c == ')' || c == ']') && --depth == 0) {
            return i + 1;
        }
    }
    return text.len;
}

static size_t identifier_length(dj_str text) {
    if (dj_str_starts(text, "operator") && text.len > 8 && !dj_is_word(text.ptr[8])) {
        size_t parameters = dj_str_find_char(dj_str_from(text, 9), '(');
        return parameters == DJ_ABSENT ? text.len : 9 + parameters;
    }
    size_t length = 0;
    while (length < text.len && !strchr(" :<([*&@\"'`", text.ptr[length])) {
        length++;
    }
    return length;
}

/* A declaration as a linker prints it. The name is the last one before the parameters. */
static void read_declaration(dj_str text, qualified_name *name) {
    bool qualified = false;
    while (text.len && text.ptr[0] != '@') {
        size_t length = identifier_length(text);
        dj_str word = dj_str_slice(text, 0, length);
        if (dj_str_is(word, "__declspec")) {
            length += bracket_length(dj_str_from(text, length));
        } else if (length) {
            name->count = qualified ? name->count : 0;
            add_scope(name, word);
            qualified = false;
        } else if (dj_str_starts(text, "::")) {
            qualified = true;
            length = 2;
        } else if (text.ptr[0] == '(' && !dj_str_starts(text, "(anonymous")) {
            return;
        } else {
            length = strchr("<([", text.ptr[0]) ? bracket_length(text) : 1;
        }
        text = dj_str_from(text, length);
    }
}

static bool read_mangled(dj_str symbol, qualified_name *name) {
    if (skip(&symbol, "_Z") || skip(&symbol, "__Z")) {
        return read_itanium(symbol, name) && name->count;
    }
    return skip(&symbol, "?") && read_microsoft(symbol, name) && name->count;
}

static void read_plain(dj_str symbol, qualified_name *name) {
    static const char *const tables[] = {"vtable for ", "typeinfo for "};
    for (size_t i = 0; i < DJ_COUNT(tables); i++) {
        name->table = skip(&symbol, tables[i]) ? tables[i] : name->table;
    }
    /* link.exe follows a quoted declaration with the mangled name. */
    if (skip(&symbol, "\"")) {
        symbol = dj_str_slice(symbol, 0, dj_str_find_char(symbol, '"'));
    }
    read_declaration(symbol, name);
}

void dj_symbol_name(dj_buf *out, dj_str symbol) {
    symbol = dj_unquote(symbol);
    skip(&symbol, "__imp_");
    qualified_name name = {0};
    if (!read_mangled(symbol, &name)) {
        name = (qualified_name){0};
        if (!dj_str_starts(symbol, "?")) {
            read_plain(symbol, &name);
        }
    }
    if (name.count == 0) {
        dj_buf_add(out, symbol);
        return;
    }
    dj_buf_puts(out, name.table ? name.table : "");
    for (size_t i = 0; i < name.count; i++) {
        dj_buf_puts(out, i ? "::" : "");
        dj_buf_puts(out, name.destructor && i + 1 == name.count ? "~" : "");
        dj_buf_add(out, name.scopes[i]);
    }
}

bool dj_symbols_have_underscore(dj_str message) {
    dj_str line = DJ_STR("");
    dj_str_next_line(&message, &line);
    line = dj_str_trim(line);
    if (dj_str_has(line, "LNK20")) {
        /* Only 32-bit Windows adds it. "referenced in function main" shows that this target does not. */
        dj_str mark = DJ_STR(" referenced in function ");
        size_t at = dj_str_find(line, mark);
        dj_str caller = at == DJ_ABSENT ? DJ_STR("") : dj_str_from(line, at + mark.len);
        return !(caller.len && dj_is_alpha(caller.ptr[0]));
    }
    return dj_str_ends(line, ", referenced from:") ||
           (dj_str_has(line, "duplicate symbol ") && dj_str_ends(line, " in:"));
}
