#include "cli/progress.h"

#include "cli/output.h"
#include "os/clock.h"
#include "os/terminal.h"
#include "os/variables.h"
#include "render/units.h"

/* A quick import shows no progress at all. */
static const double FIRST_DRAW_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

void dj_progress_describe(dj_buf *out, uint64_t bytes, uint64_t total, int64_t reports, double seconds) {
    bool measurable = bytes > 0 && bytes <= total;
    if (measurable) {
        dj_buf_printf(out, "%d%% of %s, ", (int)(100.0 * (double)bytes / (double)total), dj_as_bytes(total).text);
    }
    dj_buf_printf(out, "%s, %s/s", dj_as_count(reports, "report").text,
                  dj_as_bytes((uint64_t)((double)bytes / seconds)).text);
    if (measurable) {
        dj_buf_printf(out, ", %s left", dj_as_duration(seconds * (double)(total - bytes) / (double)bytes).text);
    }
}

static void draw(void *context, uint64_t bytes, int64_t reports) {
    dj_progress *progress = context;
    double now = dj_os_clock();
    if (now - progress->started < FIRST_DRAW_SECONDS || now - progress->drawn < REDRAW_SECONDS) {
        return;
    }
    progress->drawn = now;
    dj_buf line = {0};
    dj_buf_puts(&line, "\rImporting: ");
    dj_progress_describe(&line, bytes, progress->total, reports, now - progress->started);
    dj_buf_truncate(&line, dj_str_clip(dj_buf_str(&line), dj_cli_screen(DJ_STDERR).width).len);
    dj_buf_puts(&line, "\x1b[K");
    dj_os_write_all(DJ_STDERR, dj_buf_str(&line));
    dj_buf_free(&line);
    progress->cli->progress_shown = true;
}

void dj_progress_attach(dj_progress *progress, dj_cli *cli, uint64_t total, dj_import_options *options) {
    *progress = (dj_progress){.cli = cli, .total = total, .started = dj_os_clock()};
    options->now = cli->now;
    options->dry_run = dj_cli_has(cli, "dry-run");
    if (dj_os_is_terminal(DJ_STDERR) && !dj_str_is(dj_os_variable("TERM"), "dumb")) {
        options->progress = draw;
        options->progress_context = progress;
    }
}

dj_status dj_cli_print_import(dj_cli *cli, cJSON *summary, dj_error *error) {
    int64_t unnamed = dj_json_int(summary, "rejected");
    if (unnamed && cli->exit_status == 0) {
        cli->exit_status = DJ_EXIT_REJECTED;
    }
    DJ_JSON_EACH(rejected, dj_json_get(summary, "errors")) {
        dj_str position = dj_json_str(rejected, "position");
        dj_cli_say(cli, "%s: %s%s%s", dj_json_str(rejected, "file").ptr, position.ptr, position.len ? ": " : "",
                   dj_json_str(rejected, "message").ptr);
        unnamed--;
    }
    if (unnamed > 0) {
        dj_cli_say(cli, "and %s", dj_as_count(unnamed, "more rejected record").text);
    }
    return dj_cli_print(cli, summary, dj_cli_has(cli, "dry-run") ? dj_render_import_dry_run : dj_render_import, error);
}
