#include "cli/fix_text.h"

#include "cli/input.h"

enum { LONGEST_TEXT = 1 << 20 };

dj_status dj_cli_read_text(dj_cli *cli, size_t first, dj_error *error) {
    dj_str text;
    DJ_TRY(dj_cli_words(cli, first, &text, error));
    if (dj_str_is(text, "-")) {
        DJ_TRY(dj_cli_read_file(cli, text, LONGEST_TEXT, &text, error));
    }
    text = dj_str_trim(text);
    dj_cli_set(cli, "text", text);
    return text.len ? dj_arena_check(&cli->arena, error)
                    : DJ_FAIL(error, DJ_INVALID, "the fix is empty: say what to do");
}

dj_status dj_cli_read_fix(dj_cli *cli, size_t first, dj_error *error) {
    dj_cli_set(cli, "standing", dj_str_or(dj_cli_text(cli, "standing"), DJ_STR("confirmed")));
    return dj_cli_read_text(cli, first, error);
}

dj_status dj_cli_read_fix_for_log(dj_cli *cli, dj_error *error) {
    if (dj_str_is(cli->operands.items[0], "-") && dj_str_is(cli->operands.items[1], "-")) {
        return DJ_FAIL(error, DJ_INVALID, "the log and the fix cannot both come from standard input");
    }
    return dj_cli_read_fix(cli, 1, error);
}
