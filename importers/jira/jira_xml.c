#include "importers/formats.h"
#include "importers/jira/jira.h"

static dj_str markdown_of(dj_source *source, const dj_element *parent, const char *name) {
    return dj_jira_from_html(&source->arena, dj_xml_value(parent, name));
}

static void add_keys(dj_source *source, dj_strs *keys, const dj_element *links) {
    DJ_XML_EACH(link, links) {
        DJ_PUSH(&source->arena, keys, dj_xml_value(link, "issuekey"));
    }
}

static dj_jira_links links_of(dj_source *source, const dj_element *item) {
    dj_jira_links links = {0};
    DJ_XML_EACH(type, dj_xml_child(item, "issuelinks")) {
        if (dj_str_has_nocase(dj_xml_value(type, "name"), "dupli")) {
            add_keys(source, &links.outward, dj_xml_child(type, "outwardlinks"));
            add_keys(source, &links.inward, dj_xml_child(type, "inwardlinks"));
        }
    }
    return links;
}

static dj_comment comment_of(dj_source *source, const dj_element *entry, dj_str issue_page) {
    dj_comment comment = {
        .author = dj_xml_attribute(entry, "author"),
        .url = dj_jira_comment_page(source, issue_page, dj_xml_attribute(entry, "id")),
        .body = dj_jira_from_html(&source->arena, entry->text),
    };
    dj_time_parse(dj_xml_attribute(entry, "created"), &comment.created);
    return comment;
}

static dj_status read_item(dj_xml_stream *stream, dj_error *error) {
    dj_source *source = stream->source;
    const dj_element *item = NULL;
    DJ_TRY(dj_xml_read_record(stream, &item, error));
    const dj_element *reporter = dj_xml_child(item, "reporter");
    dj_report report = {
        .name = dj_jira_name(dj_xml_value(item, "key")),
        .url = dj_xml_value(item, "link"),
        .title = dj_xml_value(item, "summary"),
        .body =
            dj_jira_body(source, markdown_of(source, item, "description"), markdown_of(source, item, "environment")),
        .author = dj_str_or(dj_str_or(dj_xml_attribute(reporter, "username"), dj_xml_value(item, "reporter")),
                            dj_xml_attribute(reporter, "accountid")),
        .created = dj_xml_time(item, "created"),
        .updated = dj_xml_time(item, "updated"),
        .closed = dj_xml_time(item, "resolved"),
    };
    if (!report.name.project.len) {
        return DJ_FAIL(error, DJ_INVALID, "the issue has no key");
    }
    bool unresolved = dj_str_is(dj_xml_attribute(dj_xml_child(item, "resolution"), "id"), "-1"); /* in any language */
    dj_jira_set_state(source, &report, dj_xml_value(item, "status"),
                      dj_xml_attribute(dj_xml_child(item, "statusCategory"), "key"),
                      unresolved ? DJ_STR("") : dj_xml_value(item, "resolution"));
    DJ_XML_EACH(label, dj_xml_child(item, "labels")) {
        dj_source_add_label(source, &report, label->text);
    }
    DJ_XML_EACH(entry, dj_xml_child(item, "comments")) {
        DJ_PUSH(&source->arena, &report.comments, comment_of(source, entry, report.url));
    }
    dj_jira_name_account(&report, dj_xml_attribute(reporter, "accountid"), report.author);
    dj_jira_name_account(&report, dj_xml_attribute(dj_xml_child(item, "assignee"), "accountid"),
                         dj_xml_value(item, "assignee"));
    dj_jira_links links = links_of(source, item);
    return dj_jira_emit(source, &report, &links, error);
}

static bool claims(dj_str root, dj_str head) {
    return dj_str_is(root, "rss") && (dj_str_has(head, "<key") || dj_str_has(head, "<build-info>"));
}

static dj_status read_items(dj_xml_stream *stream, dj_error *error) {
    while (dj_xml_next(stream)) {
        if (dj_str_is(stream->name, "item")) {
            DJ_TRY(dj_source_end_record(stream->source, stream->position, read_item(stream, error), error));
        }
    }
    return DJ_OK;
}

const dj_xml_format dj_xml_jira = {claims, read_items};
