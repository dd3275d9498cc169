/* The causes of Jenkins' Build Failure Analyzer, from its XML file or from its MongoDB collection. */
#include "importers/formats.h"
#include "importers/json/fields.h"
#include "match/patterns.h"

static dj_report start_cause(dj_source *source, dj_str id, dj_str name, dj_str description) {
    return (dj_report){
        .type = DJ_REPORT_KNOWN,
        .name = {dj_str_or(source->importer->project, DJ_STR("jenkins")), dj_str_or(id, name)},
        .title = name,
        .body = description,
    };
}

static dj_status check_indication(dj_str class_name, const dj_pattern *pattern, dj_error *error) {
    if (class_name.len && !dj_str_ends(class_name, "BuildLogIndication")) {
        return DJ_FAIL(error, DJ_INVALID, "it is a %.*s, which does not search the log", DJ_FMT(class_name));
    }
    return dj_pattern_check(pattern, error);
}

static dj_status add_indication(dj_source *source, dj_position position, dj_report *cause, dj_str class_name,
                                dj_str regex, dj_error *error) {
    dj_pattern pattern = {.type = dj_str_has(class_name, "Multiline") ? DJ_PATTERN_MULTILINE : DJ_PATTERN_WHOLE_LINE};
    DJ_PUSH(&source->arena, &pattern.steps, regex);
    DJ_TRY(dj_arena_check(&source->arena, error));
    dj_status status = check_indication(class_name, &pattern, error);
    if (status == DJ_INVALID) {
        dj_error_prefix(error, "the pattern '%.*s' of '%.*s' cannot be honoured", DJ_FMT(dj_str_clip(regex, 200)),
                        DJ_FMT(dj_str_clip(cause->title, 200)));
        dj_emit_rejection(source, position, error->message);
        if (!dj_str_has(cause->body, "${")) {
            return DJ_OK;
        }
        pattern.steps.items[0] = DJ_STR("(?!)"); /* never matches; keeps the other patterns' numbers for ${1,2} */
    } else if (status != DJ_OK) {
        return status;
    }
    DJ_PUSH(&source->arena, &cause->patterns, pattern);
    return DJ_OK;
}

static dj_status emit_cause(dj_source *source, dj_report *cause, dj_error *error) {
    return cause->name.key.len ? dj_emit_report(source, cause, error)
                               : DJ_FAIL(error, DJ_INVALID, "the cause has no id or name");
}

/* Java's lists are written with one wrapper or another around their strings. */
static void add_categories(dj_source *source, dj_report *cause, const dj_element *list) {
    DJ_XML_EACH(item, list) {
        dj_source_add_label(source, cause, dj_str_is(item->name, "string") ? item->text : DJ_STR(""));
        add_categories(source, cause, item);
    }
}

static dj_status add_indications(dj_xml_stream *stream, dj_report *cause, const dj_element *list, dj_error *error) {
    DJ_XML_EACH(item, list) {
        const dj_element *pattern = dj_xml_child(item, "pattern");
        const dj_element *compiled = dj_xml_child(pattern, "pattern"); /* as early versions wrote it */
        DJ_TRY(pattern ? add_indication(stream->source, stream->position, cause, item->name,
                                        (compiled ? compiled : pattern)->text, error)
                       : add_indications(stream, cause, item, error));
    }
    return DJ_OK;
}

static dj_status read_xml_cause(dj_xml_stream *stream, dj_error *error) {
    const dj_element *record = NULL;
    DJ_TRY(dj_xml_read_record(stream, &record, error));
    dj_report cause = start_cause(stream->source, dj_xml_value(record, "id"), dj_xml_value(record, "name"),
                                  dj_xml_value(record, "description"));
    add_categories(stream->source, &cause, dj_xml_child(record, "categories"));
    DJ_TRY(add_indications(stream, &cause, dj_xml_child(record, "indications"), error));
    return emit_cause(stream->source, &cause, error);
}

static bool claims_xml(dj_str root, dj_str head) {
    (void)head;
    return dj_str_has(root, ".plugins.bfa.");
}

static dj_status read_xml(dj_xml_stream *stream, dj_error *error) {
    while (dj_xml_next(stream)) {
        if (dj_str_ends(stream->name, ".FailureCause")) {
            DJ_TRY(dj_source_end_record(stream->source, stream->position, read_xml_cause(stream, error), error));
        }
    }
    return DJ_OK;
}

const dj_xml_format dj_xml_jenkins = {claims_xml, read_xml};

static bool claims_json(const cJSON *record) {
    return cJSON_IsArray(dj_field(record, "indications")) && dj_field(record, "name");
}

static dj_status read_json(dj_source *source, const cJSON *record, dj_error *error) {
    const cJSON *id = dj_field_either(record, "id", "_id");
    if (dj_field(record, "_removed")) {
        dj_emit_skip(source);
        return DJ_OK;
    }
    dj_report cause = start_cause(source, dj_str_or(dj_json_str(id, NULL), dj_json_str(id, "$oid")),
                                  dj_json_str(record, "name"), dj_json_str(record, "description"));
    DJ_FIELD_EACH(category, dj_field(record, "categories")) {
        dj_source_add_label(source, &cause, dj_json_str(category, NULL));
    }
    DJ_FIELD_EACH(item, dj_field(record, "indications")) {
        DJ_TRY(add_indication(source, (dj_position){0}, &cause, dj_json_str(item, "@class"),
                              dj_json_str(item, "pattern"), error));
    }
    return emit_cause(source, &cause, error);
}

const dj_json_format dj_json_jenkins = {claims_json, read_json};
