#include "cli/ci.h"

#include <stdio.h>

#include "os/paths.h"
#include "os/variables.h"

/* Each list covers GitHub, GitLab, Buildkite, CircleCI, Travis, Azure Pipelines and Jenkins, whose names are the
 * most general and so come last. A pull request's own branch comes before the ref that was checked out. */
static const char *const projects[] = {"GITHUB_REPOSITORY",
                                       "CI_PROJECT_PATH",
                                       "BUILDKITE_PIPELINE_SLUG",
                                       "CIRCLE_PROJECT_REPONAME",
                                       "TRAVIS_REPO_SLUG",
                                       "BUILD_REPOSITORY_NAME",
                                       NULL};
static const char *const jobs[] = {"GITHUB_JOB",      "CI_JOB_NAME",           "BUILDKITE_LABEL", "CIRCLE_JOB",
                                   "TRAVIS_JOB_NAME", "SYSTEM_JOBDISPLAYNAME", "JOB_NAME",        NULL};
static const char *const branches[] = {"GITHUB_HEAD_REF",    "GITHUB_REF_NAME",
                                       "CI_COMMIT_REF_NAME", "BUILDKITE_BRANCH",
                                       "CIRCLE_BRANCH",      "TRAVIS_PULL_REQUEST_BRANCH",
                                       "TRAVIS_BRANCH",      "BUILD_SOURCEBRANCHNAME",
                                       "CHANGE_BRANCH",      "BRANCH_NAME",
                                       "GIT_BRANCH",         NULL};
static const char *const commits[] = {"GITHUB_SHA",    "CI_COMMIT_SHA",       "BUILDKITE_COMMIT", "CIRCLE_SHA1",
                                      "TRAVIS_COMMIT", "BUILD_SOURCEVERSION", "GIT_COMMIT",       NULL};
static const char *const addresses[] = {"CI_JOB_URL",         "BUILDKITE_BUILD_URL", "CIRCLE_BUILD_URL",
                                        "TRAVIS_JOB_WEB_URL", "BUILD_URL",           NULL};

static dj_str first_set(const char *const *names) {
    dj_str value = DJ_STR("");
    for (; *names && value.len == 0; names++) {
        value = dj_os_variable(*names);
    }
    return value;
}

static void add_fact(dj_arena *arena, dj_occurrence *where, const char *key, const char *const *names) {
    dj_pair fact = {dj_str_of(key), first_set(names)};
    if (fact.value.len) {
        DJ_PUSH(arena, &where->meta, fact);
    }
}

dj_occurrence dj_ci_occurrence(dj_arena *arena) {
    dj_occurrence where = {.project = first_set(projects), .url = first_set(addresses)};
    dj_str github_run = dj_os_variable("GITHUB_RUN_ID");
    if (github_run.len && where.project.len) {
        dj_str server = dj_str_or(dj_os_variable("GITHUB_SERVER_URL"), DJ_STR("https://github.com"));
        where.url = dj_arena_printf(arena, "%s/%s/actions/runs/%s", server.ptr, where.project.ptr, github_run.ptr);
    }
    add_fact(arena, &where, "job", jobs);
    add_fact(arena, &where, "branch", branches);
    add_fact(arena, &where, "commit", commits);
    return where;
}

static bool exists_in(const char *folder, const char *path) {
    char whole[2 * DJ_LONGEST_PATH];
    snprintf(whole, sizeof whole, "%s/%s", folder, path);
    return dj_os_exists(whole);
}

/*
 * The longest end of the path that names a file of the checkout, or NULL. A log's path may be relative to a build
 * folder, or lie in a container or a redacted home folder. A bare name counts only at the start, after dots or after
 * the checkout's own name. Otherwise /usr/include/config.h would point to the project's own config.h.
 */
static const char *find_in_checkout(const char *checkout, const char *path) {
    dj_str rest = dj_str_of(path);
    bool follows_checkout = true;
    for (dj_str part; dj_str_next(&rest, '/', &part);) {
        bool dots = dj_str_is(part, ".") || dj_str_is(part, "..");
        if (part.len && !dots && (rest.len || follows_checkout) && exists_in(checkout, part.ptr)) {
            return part.ptr;
        }
        follows_checkout = dots || dj_str_equal(part, dj_str_basename(dj_str_of(checkout)));
    }
    return NULL;
}

void dj_ci_locate_files(cJSON *document) {
    dj_arena arena = {0};
    dj_error ignored;
    dj_str checkout = dj_os_variable("GITHUB_WORKSPACE");
    if (checkout.len == 0) {
        dj_os_working_folder(&arena, &checkout, &ignored);
    }
    for (cJSON *cause = dj_json_first(dj_json_get(document, "causes")); checkout.len && cause; cause = cause->next) {
        char path[DJ_LONGEST_PATH];
        snprintf(path, sizeof path, "%s", dj_json_str(cause, "file").ptr);
        for (char *slash = path; (slash = strchr(slash, '\\'));) {
            *slash = '/';
        }
        const char *found = find_in_checkout(checkout.ptr, path);
        if (found) {
            cJSON_SetValuestring(dj_json_get(cause, "file"), found);
        }
    }
    dj_arena_free(&arena);
}
