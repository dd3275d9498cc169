#include "importers/file.h"

#include "base/utf8.h"
#include "importers/formats.h"
#include "text/decode.h"
#include "text/unpack.h"

enum { MOST_LAYERS = 8 }; /* a log.gz in a tar.gz in a zip takes four */

static const dj_format *const formats[] = {&dj_format_json, &dj_format_xml, &dj_format_csv};

/* Ends the input at its first failure and reports that later, so that the intact part is still imported. */
typedef struct {
    dj_reader reader;
    dj_reader *input;
    dj_status status;
    dj_error error;
    dj_buf head;
    dj_memory_reader whole; /* the head, then the rest */
} sniffer;

static dj_status read_until_failure(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    sniffer *sniff = (sniffer *)self;
    if (sniff->status == DJ_OK) {
        sniff->status = sniff->input->read(sniff->input, into, capacity, got, &sniff->error);
    }
    if (sniff->status != DJ_OK) {
        *got = 0;
    }
    /* A decompression bomb is refused whole. */
    return sniff->status == DJ_TOO_LARGE ? DJ_FAIL(error, DJ_TOO_LARGE, "%s", sniff->error.message) : DJ_OK;
}

static dj_status sniff_start(sniffer *sniff, dj_reader *input, size_t wanted, dj_error *error) {
    *sniff = (sniffer){.reader = {read_until_failure}, .input = input};
    DJ_TRY(dj_read_into(&sniff->reader, &sniff->head, wanted, error));
    sniff->whole = dj_memory_reader_of(dj_buf_str(&sniff->head));
    sniff->whole.next = sniff->head.len == wanted ? &sniff->reader : NULL;
    return DJ_OK;
}

static dj_status sniff_finish(sniffer *sniff, dj_source *source, dj_status status, dj_error *error) {
    bool gave_something = sniff->head.len > 0 && status == DJ_OK;
    dj_buf_free(&sniff->head);
    if (sniff->status == DJ_OK || source->importer->stopped || status == DJ_NO_MEMORY) {
        return status;
    }
    if (sniff->status == DJ_INVALID && gave_something) {
        dj_emit_rejection(source, (dj_position){0}, sniff->error.message);
        return DJ_OK;
    }
    *error = sniff->error;
    return sniff->status;
}

static dj_status read_text(dj_source *source, dj_reader *text, dj_logs *logs, dj_error *error) {
    sniffer sniff;
    dj_status status = sniff_start(&sniff, text, DJ_SNIFF_SIZE, error);
    if (status == DJ_OK) {
        dj_str head = dj_buf_str(&sniff.head);
        size_t i = 0;
        while (i < DJ_COUNT(formats) && !formats[i]->detect(source, head)) {
            i++;
        }
        status = i < DJ_COUNT(formats) ? formats[i]->read(source, head, &sniff.whole.reader, error)
                                       : dj_logs_read(logs, source, head, &sniff.whole.reader, error);
    }
    return sniff_finish(&sniff, source, status, error);
}

static dj_status read_plain(dj_source *source, dj_reader *bytes, dj_logs *logs, dj_error *error) {
    dj_decoder *decoder = NULL;
    dj_status status = dj_decoder_open(bytes, &decoder, error);
    if (status != DJ_OK) {
        return status == DJ_INVALID ? DJ_NOT_FOUND : status; /* empty or binary */
    }
    status = read_text(source, dj_decoder_reader(decoder), logs, error);
    dj_decoder_close(decoder);
    return status;
}

static dj_status read_layer(dj_source *source, dj_reader *bytes, dj_logs *logs, dj_expansion *expansion,
                            dj_error *error);

static dj_status read_member(dj_source *archive, dj_member member, dj_reader *bytes, dj_logs *logs,
                             dj_expansion *expansion, dj_error *error) {
    dj_arena names = {0};
    dj_buf path = {0};
    dj_utf8_mend(&path, dj_str_from(member.name, dj_str_starts(member.name, "./") ? 2 : 0));
    dj_source source = {.importer = archive->importer, .path = dj_arena_take(&names, &path)};
    source.modified = member.modified > 0 ? member.modified : archive->modified;
    source.name = dj_arena_printf(&names, "%.*s#%.*s", DJ_FMT(archive->name), DJ_FMT(source.path));
    if (archive->origin.len) {
        source.origin = dj_arena_printf(&names, "%.*s#%.*s", DJ_FMT(archive->origin), DJ_FMT(source.path));
    }
    dj_status status = dj_arena_check(&names, error);
    if (status == DJ_OK) {
        status = dj_is_side_file(source.path) ? DJ_NOT_FOUND : read_layer(&source, bytes, logs, expansion, error);
    }
    status = dj_file_finish(&source, status, error);
    dj_arena_free(&names);
    return status;
}

static dj_status read_archive(dj_source *source, dj_unpacker *archive, dj_expansion *expansion, dj_error *error) {
    dj_logs logs = {0};
    dj_status status = DJ_OK;
    dj_status walk = DJ_OK;
    size_t count = 0;
    for (dj_member member; status == DJ_OK && (walk = dj_unpacker_next(archive, &member, error)) == DJ_OK; count++) {
        status = read_member(source, member, dj_unpacker_reader(archive), &logs, expansion, error);
    }
    if (walk == DJ_INVALID && count) {
        dj_emit_rejection(source, (dj_position){0}, error->message);
    } else if (walk != DJ_OK && walk != DJ_NOT_FOUND) {
        status = walk;
    }
    return dj_logs_finish(&logs, status, error);
}

static dj_status read_packed(dj_source *source, dj_reader *bytes, dj_packing packing, dj_logs *logs,
                             dj_expansion *expansion, dj_error *error) {
    if (expansion->depth == MOST_LAYERS) {
        return DJ_FAIL(error, DJ_TOO_LARGE, "is packed deeper than the limit of %d layers", MOST_LAYERS);
    }
    if (dj_source_has_extension(source, "xlsx xlsm ods docx odt")) { /* zips, in which every file is a side file */
        return DJ_FAIL(error, DJ_NOT_FOUND, "is an office document; save a table as CSV, and a report as plain text");
    }
    dj_unpacker *unpacker = NULL;
    DJ_TRY(dj_unpacker_open(bytes, packing, expansion, &unpacker, error));
    dj_status status = packing == DJ_PACKING_ARCHIVE
                           ? read_archive(source, unpacker, expansion, error)
                           : read_layer(source, dj_unpacker_reader(unpacker), logs, expansion, error);
    dj_unpacker_close(unpacker);
    return status;
}

static dj_status read_layer(dj_source *source, dj_reader *bytes, dj_logs *logs, dj_expansion *expansion,
                            dj_error *error) {
    sniffer sniff;
    dj_status status = sniff_start(&sniff, bytes, DJ_PACKING_HEAD, error);
    if (status == DJ_OK) {
        dj_packing packing = dj_packing_of(dj_buf_str(&sniff.head));
        status = packing == DJ_PACKING_NONE ? read_plain(source, &sniff.whole.reader, logs, error)
                                            : read_packed(source, &sniff.whole.reader, packing, logs, expansion, error);
    }
    return sniff_finish(&sniff, source, status, error);
}

dj_status dj_file_read(dj_source *source, dj_reader *bytes, dj_logs *logs, dj_error *error) {
    dj_expansion expansion = {0};
    return read_layer(source, bytes, logs, &expansion, error);
}

dj_status dj_file_finish(dj_source *source, dj_status status, dj_error *error) {
    dj_arena_free(&source->arena);
    if (status == DJ_OK || status == DJ_NO_MEMORY || source->importer->stopped) {
        return status;
    }
    if (source->named) {
        return status == DJ_NOT_FOUND ? DJ_INVALID : status;
    }
    if (status == DJ_NOT_FOUND) {
        dj_emit_skip(source);
    } else {
        dj_emit_rejection(source, (dj_position){0}, error->message);
    }
    return DJ_OK;
}
