/* What Jira's JSON, XML and CSV exports share. A user is named by login, or on Jira Cloud by account id. */
#ifndef DJ_IMPORTERS_JIRA_JIRA_H
#define DJ_IMPORTERS_JIRA_JIRA_H

#include "importers/source.h"

/* "HADOOP" and "HADOOP-12"; an empty project if the text is no such key. */
dj_issue_name dj_jira_name(dj_str key);
dj_str dj_jira_comment_page(dj_source *source, dj_str issue_page, dj_str id);
/* Sets the state and the resolution. `category` is the key or the name of the status's category. */
void dj_jira_set_state(dj_source *source, dj_report *report, dj_str status, dj_str category, dj_str resolution);
/* Puts the Environment field below the description, since versions help to choose among fixes. */
dj_str dj_jira_body(dj_source *source, dj_str description, dj_str environment);

/* The keys at the other ends of an issue's duplicate links. */
typedef struct {
    dj_strs outward; /* "duplicates" */
    dj_strs inward;  /* "is duplicated by" */
} dj_jira_links;

/* Emits the report and its links. */
dj_status dj_jira_emit(dj_source *source, dj_report *report, const dj_jira_links *links, dj_error *error);

/* Markdown from each of Jira's three markups: wiki text, the HTML that it renders, and Atlassian Document Format. */
dj_str dj_jira_from_wiki(dj_arena *arena, dj_str text);
dj_str dj_jira_from_html(dj_arena *arena, dj_str html);
dj_str dj_jira_from_document(dj_arena *arena, const cJSON *document);
/* Replaces an account id with a name in the comments. Jira Cloud's XML and CSV give only ids for their authors. */
void dj_jira_name_account(dj_report *report, dj_str id, dj_str name);

#endif
