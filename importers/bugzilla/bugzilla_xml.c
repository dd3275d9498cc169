#include "importers/bugzilla/bugzilla.h"
#include "importers/formats.h"

static int64_t number_of(const dj_element *parent, const char *name) {
    int64_t number = 0;
    return dj_str_to_int(dj_xml_value(parent, name), &number) ? number : 0;
}

static void add_comment(dj_arena *arena, dj_report *bug, const dj_element *entry) {
    const dj_element *text = dj_xml_child(entry, "thetext");
    dj_comment comment = {
        .author = dj_bugzilla_user(dj_xml_value(entry, "who")),
        .body = text ? text->text : DJ_STR(""),
        .created = dj_xml_time(entry, "bug_when"),
    };
    int64_t count = number_of(entry, "comment_count");
    if (count > 0 && !bug->comments.count) {
        DJ_PUSH(arena, &bug->comments, (dj_comment){0}); /* the description is private */
    }
    if (bug->url.len) {
        long long place = count > 0 ? count : (long long)bug->comments.count;
        comment.url = dj_arena_printf(arena, "%.*s#c%lld", DJ_FMT(bug->url), place);
    }
    DJ_PUSH(arena, &bug->comments, comment);
}

static dj_status read_bug(dj_xml_stream *stream, dj_str site, dj_error *error) {
    dj_source *source = stream->source;
    const dj_element *record = NULL;
    DJ_TRY(dj_xml_read_record(stream, &record, error));
    if (dj_xml_attribute(record, "error").len) {
        dj_emit_skip(source); /* a number that is unused or private */
        return DJ_OK;
    }
    int64_t id = number_of(record, "bug_id");
    dj_report bug = {
        .name.project = dj_xml_value(record, "product"),
        .title = dj_xml_value(record, "short_desc"),
        .author = dj_bugzilla_user(dj_xml_value(record, "reporter")),
        .resolution = dj_xml_value(record, "resolution"),
        .created = dj_xml_time(record, "creation_ts"),
        .updated = dj_xml_time(record, "delta_ts"),
    };
    if (site.len) {
        bug.url = dj_arena_printf(&source->arena, "%.*s%sshow_bug.cgi?id=%lld", DJ_FMT(site),
                                  dj_str_ends(site, "/") ? "" : "/", (long long)id);
    }
    dj_source_add_label(source, &bug, dj_xml_value(record, "component"));
    dj_source_add_labels(source, &bug, dj_xml_value(record, "keywords"));
    DJ_XML_EACH(entry, record) {
        if (dj_str_is(entry->name, "long_desc")) {
            add_comment(&source->arena, &bug, entry);
        }
    }
    return dj_bugzilla_emit(source, &bug, id, dj_xml_value(record, "bug_status"), number_of(record, "dup_id"), error);
}

static bool claims(dj_str root, dj_str head) {
    (void)head;
    return dj_str_is(root, "bugzilla");
}

static dj_status read_bugs(dj_xml_stream *stream, dj_error *error) {
    dj_buf site = {.limit = 2 << 10};
    dj_status status = DJ_OK;
    stream->unwanted = "data"; /* an attachment, in base64 */
    while (status == DJ_OK && dj_xml_next(stream)) {
        if (dj_str_is(stream->name, "bugzilla")) {
            dj_buf_free(&site);
            dj_buf_add(&site, dj_xml_attribute(dj_xml_read_tag(stream), "urlbase"));
            status = dj_buf_check(&site, error);
        } else if (dj_str_is(stream->name, "bug")) {
            status = read_bug(stream, dj_buf_str(&site), error);
        }
        status = dj_source_end_record(stream->source, stream->position, status, error);
    }
    dj_buf_free(&site);
    return status;
}

const dj_xml_format dj_xml_bugzilla = {claims, read_bugs};
