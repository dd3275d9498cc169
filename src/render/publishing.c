/* The screens of known write and of the pack commands. */
#include "render/parts.h"
#include "render/render.h"
#include "render/units.h"
#include "render/wording.h"

enum { EXAMPLE_LINES = 12, PACK_INDENT = 4 };

void dj_render_entry_written(dj_screen *screen, const cJSON *document) {
    const cJSON *entry = dj_json_get(document, "entry");
    dj_screen_printf(screen, DJ_NAME, "repo:%s", dj_json_str(entry, "id").ptr);
    dj_screen_line(screen, DJ_STRONG, "  %s", dj_json_str(entry, "title").ptr);
    dj_part_label(screen, DJ_BAD, "Cause");
    dj_str example = dj_json_str(dj_json_first(dj_json_get(entry, "examples")), NULL);
    size_t mark =
        dj_str_starts(example, "##[error]") ? strlen("##[error]") : 0; /* the screen would have to garble it */
    dj_part_excerpt(screen, DJ_PLAIN, dj_str_from(example, mark), EXAMPLE_LINES);
    dj_part_fix(screen, dj_json_first(dj_json_get(entry, "fixes")), true);
    dj_part_redacted(screen, document);
    if (dj_json_bool(document, "needs_own_rules")) {
        dj_part_label(screen, DJ_CAUTION, "Note");
        dj_screen_prose(screen, DJ_MARGIN, DJ_CAUTION,
                        DJ_STR("Only your own rules find this cause, so the entry helps only those who use them."));
    }
    DJ_JSON_EACH(other, dj_json_get(document, "also_matched_by")) {
        dj_part_label(screen, DJ_CAUTION, "Note");
        dj_part_aside(screen, "%s matches this failure too.", dj_json_str(other, NULL).ptr);
    }
    dj_screen_gap(screen);
    dj_screen_line(screen, DJ_GOOD, "Wrote %s", dj_json_str(document, "path").ptr);
    dj_screen_line(screen, DJ_PLAIN, "Review and commit it. After an edit, `dejafail rules test` runs its examples.");
}

/* "1,200 reports, 310 fixes, 4.2 MB" */
static void word_content(dj_buf *out, const cJSON *pack) {
    dj_word_add(out, "", dj_str_of(dj_as_count(dj_json_int(pack, "reports"), "report").text));
    dj_word_add(out, "", dj_str_of(dj_as_count(dj_json_int(pack, "fixes"), "fix").text));
    dj_word_add(out, "", dj_str_of(dj_as_bytes((uint64_t)dj_json_int(pack, "bytes")).text));
}

void dj_render_pack_written(dj_screen *screen, const cJSON *document) {
    dj_buf text = {0};
    word_content(&text, document);
    dj_screen_line(screen, DJ_PLAIN, "Wrote the pack %s to %s: %s.", dj_json_str(document, "name").ptr,
                   dj_json_str(document, "path").ptr, dj_buf_str(&text).ptr);
    dj_release_into(&screen->out, &text);
    dj_word_join(&text, dj_json_get(document, "left_out"), ", ");
    if (text.len) {
        dj_screen_heading(screen, "Fixes that were left out");
        dj_buf_puts(&text, ". Their causes cannot be recognised without the log, its paths or your own rules. To "
                           "publish one, give it a literal or a pattern with `dejafail known add`.");
        dj_screen_take_prose(screen, 2, DJ_CAUTION, &text);
    }
}

static void put_packs(dj_screen *screen, const cJSON *document, const char *verb) {
    DJ_JSON_EACH(pack, dj_json_get(document, "packs")) {
        dj_str problem = dj_json_str(pack, "problem");
        dj_buf text = {0};
        word_content(&text, pack);
        dj_word_add(&text, "made on ", dj_as_day(pack, "created"));
        dj_screen_put(screen, DJ_PLAIN, dj_str_of(verb));
        dj_screen_put(screen, DJ_NAME, dj_json_str(pack, "name"));
        dj_screen_line(screen, problem.len ? DJ_BAD : DJ_PLAIN, ": %s", dj_str_or(problem, dj_buf_str(&text)).ptr);
        dj_release_into(&screen->out, &text);
        if (dj_json_str(pack, "source").len) {
            dj_screen_indent(screen, PACK_INDENT);
            dj_screen_line(screen, DJ_FAINT, "from %s", dj_json_str(pack, "source").ptr);
        }
    }
}

void dj_render_packs(dj_screen *screen, const cJSON *document) {
    if (!dj_json_first(dj_json_get(document, "packs"))) {
        dj_screen_line(screen, DJ_PLAIN, "No pack was added. To add one: dejafail pack add FILE|URL");
    }
    put_packs(screen, document, "");
}

void dj_render_packs_added(dj_screen *screen, const cJSON *document) {
    put_packs(screen, document, "Added ");
}

void dj_render_packs_updated(dj_screen *screen, const cJSON *document) {
    put_packs(screen, document, "Updated ");
}

void dj_render_pack_removed(dj_screen *screen, const cJSON *document) {
    dj_screen_line(screen, DJ_PLAIN, "Removed the pack %s.", dj_json_str(document, "removed").ptr);
}
