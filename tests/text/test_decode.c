#include <archive.h>
#include <archive_entry.h>
#include <iconv.h>

#include "base/utf8.h"
#include "support/check.h"
#include "text/decode.h"
#include "text/unpack.h"

typedef struct {
    dj_reader reader;
    dj_memory_reader memory;
    size_t most;
} trickle;

static dj_status read_trickle(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    trickle *t = (trickle *)self;
    return t->memory.reader.read(&t->memory.reader, into, capacity < t->most ? capacity : t->most, got, error);
}

static dj_status decode(dj_str bytes, size_t read_size, dj_buf *out, dj_error *error) {
    trickle input = {{read_trickle}, dj_memory_reader_of(bytes), read_size};
    dj_decoder *decoder = NULL;
    DJ_TRY(dj_decoder_open(&input.reader, &decoder, error));
    dj_status status = dj_read_into(dj_decoder_reader(decoder), out, SIZE_MAX, error);
    dj_decoder_close(decoder);
    return status;
}

/* Repeated well past the head, and read in pieces of several sizes. */
static void check_decodes(dj_str bytes, const char *text) {
    static const size_t read_sizes[] = {1, 7, 1000, SIZE_MAX};
    dj_buf input = {0};
    dj_buf expected = {0};
    while (input.len < 3 * DJ_DECODE_HEAD) {
        dj_buf_add(&input, bytes);
        dj_buf_puts(&expected, text);
    }
    for (size_t i = 0; i < DJ_COUNT(read_sizes); i++) {
        dj_buf out = {0};
        dj_error error;
        assert_ok(decode(dj_buf_str(&input), read_sizes[i], &out, &error), &error);
        assert_str(dj_str_slice(dj_buf_str(&out), 0, strlen(text)), text);
        assert_str(dj_buf_str(&out), expected.ptr);
        dj_buf_free(&out);
    }
    dj_buf_free(&input);
    dj_buf_free(&expected);
}

static void utf8_is_kept_without_marks_and_nuls(void **state) {
    (void)state;
    check_decodes(DJ_STR("error: ‘x’ 😀\r\n"), "error: ‘x’ 😀\r\n");
    check_decodes(DJ_STR("one long line of ✓ "), "one long line of ✓ ");
    check_decodes(DJ_STR("\uFEFFstep one\n\uFEFFstep\0 two\n"), "step one\nstep two\n");
    check_decodes(DJ_STR("‘x’ was cut \xE2\n"), "‘x’ was cut \uFFFD\n");
    check_decodes(DJ_STR("appended by PowerShell:\n\xFF\xFEn\0o\0\n\0"), "appended by PowerShell:\nno\n");
}

static void utf16_is_converted(void **state) {
    (void)state;
    check_decodes(DJ_STR("\xFF\xFEn\0\xE9\0=\xD8\0\xDE\n\0"), "né😀\n");
    check_decodes(DJ_STR("\xFE\xFF\0n\0\xE9\xD8=\0\n"), "né\uFFFD\n");
}

static void utf16_with_no_mark_keeps_its_ascii(void **state) {
    (void)state;
    check_decodes(DJ_STR("n\0o\0\n\0"), "no\n");
    check_decodes(DJ_STR("\0n\0o\0\n"), "no\n");
}

/* The text, followed by `ending`, comes back whole from the character set. */
static void check_round_trip(const char *charset, const char *text, const char *ending) {
    char bytes[256];
    dj_buf line = {0};
    dj_buf_printf(&line, "%s%s", text, ending);
    char *from = line.ptr;
    char *to = bytes;
    size_t left = line.len;
    size_t room = sizeof bytes;
    iconv_t encoder = iconv_open(charset, "UTF-8");
    assert_int_equal(iconv(encoder, &from, &left, &to, &room), 0);
    iconv_close(encoder);
    check_decodes((dj_str){bytes, sizeof bytes - room}, line.ptr);
    dj_buf_free(&line);
}

static void code_pages_are_converted_in_lines_of_any_length(void **state) {
    (void)state;
    static const char *const samples[][2] = {
        {"CP1252", "LNK2019: symbole externe non résolu, référencé dans la fonction main"},
        {"CP1251", "C1083: Не удается открыть файл включение"},
        {"CP866", "C1083: Не удается открыть файл включение"},
        {"CP936", "C1083: 无法打开包括文件"},
        {"CP932", "C:\\src\\RING~1.C(1): ソース ファイルを開けません。"},
        {"CP949", "C1083: 포함 파일을 열 수 없습니다."},
    };
    for (size_t i = 0; i < DJ_COUNT(samples); i++) {
        check_round_trip(samples[i][0], samples[i][1], "\n");
        check_round_trip(samples[i][0], samples[i][1], " ");
    }
}

static void utf8_lines_survive_beside_a_code_page(void **state) {
    (void)state;
    check_decodes(DJ_STR("‘x’\nsymbole externe non r\xE9solu, r\xE9\x66\xE9renc\xE9 dans la fonction\n"),
                  "‘x’\nsymbole externe non résolu, référencé dans la fonction\n");
}

/* uchardet does not know CP850, and these lines are too short for it anyway. */
static void a_wrong_guess_keeps_the_ascii(void **state) {
    (void)state;
    dj_buf out = {0};
    dj_buf ascii = {0};
    dj_error error;
    assert_ok(decode(DJ_STR("C2039: 'Case': n\xC6o \x82 um membro f\x81r C:\\a\n"), SIZE_MAX, &out, &error), &error);
    assert_int_equal(dj_utf8_valid_length(dj_buf_str(&out)), out.len);
    for (size_t i = 0; i < out.len; i++) {
        dj_buf_add(&ascii, (dj_str){out.ptr + i, (signed char)out.ptr[i] > 0});
    }
    assert_str(dj_buf_str(&ascii), "C2039: 'Case': no  um membro fr C:\\a\n");
    dj_buf_free(&ascii);
    dj_buf_free(&out);
}

static void check_refused(dj_str bytes, const char *message) {
    dj_buf out = {0};
    dj_error error;
    assert_int_equal(decode(bytes, SIZE_MAX, &out, &error), DJ_INVALID);
    assert_str_has(dj_str_of(error.message), message);
    dj_buf_free(&out);
}

static void what_is_not_text_is_refused(void **state) {
    (void)state;
    check_refused(DJ_STR(""), "is empty");
    check_refused(DJ_STR("\uFEFF \r\n"), "is empty");
    check_refused(DJ_STR("\0\0\0\0"), "is binary");
    check_refused(DJ_STR("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\2"), "is binary");
    check_refused(DJ_STR("PK\3\4\x14\0"), "is an archive");
}

static void a_small_file_is_decoded_at_once(void **state) {
    (void)state;
    dj_arena arena = {0};
    dj_str text;
    dj_error error;
    assert_ok(dj_decode_text(DJ_STR("\xFF\xFE{\0}\0"), &arena, &text, &error), &error);
    assert_str(text, "{}");
    assert_int_equal(dj_decode_text(DJ_STR("\uFEFF"), &arena, &text, &error), DJ_INVALID);
    dj_arena_free(&arena);
}

static dj_str compress_with(int filter, dj_str text) {
    static char packed[1 << 20];
    size_t len = 0;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    assert_int_equal(archive_write_add_filter(archive, filter), ARCHIVE_OK);
    archive_write_set_format_raw(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open_memory(archive, packed, sizeof packed, &len);
    archive_write_header(archive, entry);
    archive_write_data(archive, text.ptr, text.len);
    archive_entry_free(entry);
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
    return (dj_str){packed, len};
}

static void a_cut_stream_gives_what_was_whole(void **state) {
    (void)state;
    static const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD};
    dj_buf text = {0};
    for (uint64_t i = 0; i < 20000; i++) {
        dj_buf_printf(&text, "compiling %llx.c\n", (unsigned long long)dj_str_hash(DJ_STR("file"), i));
    }
    for (size_t i = 0; i < DJ_COUNT(filters); i++) {
        dj_str packed = compress_with(filters[i], dj_buf_str(&text));
        dj_buf out = {0};
        dj_error error;
        assert_ok(decode(packed, 1000, &out, &error), &error);
        assert_true(dj_str_equal(dj_buf_str(&out), dj_buf_str(&text)));
        dj_buf_truncate(&out, 0);
        assert_int_equal(decode(dj_str_slice(packed, 0, packed.len / 2), 1000, &out, &error), DJ_INVALID);
        assert_str_has(dj_str_of(error.message), "cut short");
        assert_true(out.len > text.len / 4 && memcmp(out.ptr, text.ptr, out.len) == 0);
        dj_buf_free(&out);
    }
    dj_buf_free(&text);
}

static void expansion_past_the_limit_is_refused(void **state) {
    (void)state;
    static char zeros[1 << 20];
    dj_memory_reader input = dj_memory_reader_of(compress_with(ARCHIVE_FILTER_ZSTD, (dj_str){zeros, sizeof zeros}));
    dj_expansion expansion = {.unpacked = (uint64_t)DJ_UNPACK_FREE_GIB << 30};
    dj_unpacker *unpacker = NULL;
    dj_buf out = {0};
    dj_error error;
    assert_ok(dj_unpacker_open(&input.reader, DJ_PACKING_COMPRESSED, &expansion, &unpacker, &error), &error);
    assert_int_equal(dj_read_into(dj_unpacker_reader(unpacker), &out, SIZE_MAX, &error), DJ_TOO_LARGE);
    assert_str_has(dj_str_of(error.message), "4 GiB plus 200 times its size");
    dj_unpacker_close(unpacker);
    dj_buf_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_kept_without_marks_and_nuls),
        cmocka_unit_test(utf16_is_converted),
        cmocka_unit_test(utf16_with_no_mark_keeps_its_ascii),
        cmocka_unit_test(code_pages_are_converted_in_lines_of_any_length),
        cmocka_unit_test(utf8_lines_survive_beside_a_code_page),
        cmocka_unit_test(a_wrong_guess_keeps_the_ascii),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(a_cut_stream_gives_what_was_whole),
        cmocka_unit_test(expansion_past_the_limit_is_refused),
        cmocka_unit_test(a_small_file_is_decoded_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
