#include "cli/help.h"
#include "packaging/manual.h"

enum { LINE_WIDTH = 120 };

static bool is_code(dj_str word) {
    return word.len && (strchr("-$~", word.ptr[0]) || dj_str_has(word, "/") || dj_str_has(word, "_") ||
                        dj_str_has(word, "=") || dj_str_has(word, "<"));
}

/* Puts flags, variables and paths in backticks. */
static void put_prose(dj_buf *out, dj_str text, bool wrap) {
    size_t line_start = out->len;
    for (dj_str word; dj_str_next(&text, ' ', &word);) {
        size_t start = dj_str_starts(word, "(") ? 1 : 0;
        size_t end = word.len;
        while (end > start && strchr(".,;:)", word.ptr[end - 1])) {
            end--;
        }
        dj_str core = dj_str_slice(word, start, end);
        const char *mark = is_code(core) ? "`" : "";
        if (out->len > line_start) {
            bool full = wrap && out->len - line_start + 1 + word.len + 2 * strlen(mark) > LINE_WIDTH;
            dj_buf_putc(out, full ? '\n' : ' ');
            line_start = full ? out->len : line_start;
        }
        dj_buf_printf(out, "%.*s%s%.*s%s%.*s", (int)start, word.ptr, mark, DJ_FMT(core), mark,
                      DJ_FMT(dj_str_from(word, end)));
    }
}

static void put_paragraphs(dj_buf *out, dj_str text) {
    for (dj_str paragraph; dj_str_next_line(&text, &paragraph);) {
        dj_buf_putc(out, '\n');
        put_prose(out, paragraph, true);
        dj_buf_putc(out, '\n');
    }
}

static void put_row(dj_buf *out, dj_str term, const char *meaning) {
    dj_buf_puts(out, "| `");
    for (dj_str piece; dj_str_next(&term, '|', &piece);) {
        dj_buf_printf(out, "%.*s%s", DJ_FMT(piece), term.len ? "\\|" : "");
    }
    dj_buf_puts(out, "` | ");
    put_prose(out, dj_str_of(meaning), false);
    dj_buf_puts(out, " |\n");
}

static void put_table(dj_buf *out, const char *title, const dj_definition *list) {
    dj_buf_printf(out, "\n| %s | Meaning |\n|---|---|\n", title);
    for (; list->term; list++) {
        put_row(out, dj_str_of(list->term), list->meaning);
    }
}

static void put_command(dj_buf *out, const dj_command *command) {
    dj_buf text = {0};
    dj_buf_printf(out, "\n### %s\n\n    ", command->name);
    dj_help_usage(out, command);
    dj_buf_putc(out, '\n');
    dj_buf_printf(&text, "%s. %s", command->summary, command->details ? command->details : "");
    put_paragraphs(out, dj_buf_str(&text));
    dj_release_into(out, &text);
    dj_buf_puts(out, "\n| Option | Meaning |\n|---|---|\n");
    DJ_EACH_FLAG(flag, command->name) {
        dj_help_flag(&text, flag);
        put_row(out, dj_buf_str(&text), flag->help);
        dj_release_into(out, &text);
    }
    dj_buf_printf(out, "\n```sh\n%s\n```\n", command->example);
}

void dj_write_reference(dj_buf *out) {
    dj_buf_puts(
        out, "<!-- Written from src/cli and src/params by `cmake --build build --target reference`. -->\n# Commands\n");
    put_paragraphs(out, dj_str_of(dj_manual_conventions));
    dj_buf_puts(out, "\n[JSON output](json.md) describes what `--json` prints.\n");
    put_table(out, "Exit status", dj_manual_statuses);
    put_table(out, "Variable", dj_manual_variables);
    for (const dj_command_group *group = dj_command_groups; group->title; group++) {
        dj_buf_printf(out, "\n## %s\n", group->title);
        for (const dj_command *const *command = group->commands; *command; command++) {
            put_command(out, *command);
        }
    }
}
