#include "signature/kinds.h"

#include "signature/signature.h"

static const dj_kind kinds[] = {
    {"error", DJ_BY_TEXT, "error"},
    {"exception", DJ_BY_TEXT, "exception"},
    {"assertion", DJ_BY_TEXT, "failed assertion"},
    {"panic", DJ_BY_TEXT, "panic"},
    {"dependency-error", DJ_BY_TEXT, "dependency error"},
    {"document-error", DJ_BY_TEXT, "document error"},
    {"http-error", DJ_BY_REQUEST, "failed request"},
    {"broken-link", DJ_BY_TEXT, "broken link"},
    {"authentication", DJ_BY_SENTENCE, "authentication failure"},
    {"damaged-archive", DJ_BY_TEXT, "damaged archive"},
    {"size-limit", DJ_BY_TEXT, "exceeded size limit"},
    {"static-assertion", DJ_BY_SENTENCE, "static assertion"},
    {"error-directive", DJ_BY_SENTENCE, "#error directive"},
    {"configure-error", DJ_BY_SENTENCE, "configuration error"},
    {"version-mismatch", DJ_BY_SENTENCE, "version mismatch"},
    {"compile-error", DJ_BY_DIAGNOSTIC, "compiler error"},
    {"syntax-error", DJ_BY_TEXT_AND_FILE, "syntax error"},
    {"type-error", DJ_BY_DIAGNOSTIC, "type error"},
    {"lint", DJ_BY_TEXT_AND_FILE, "lint finding"},
    {"compiler-crash", DJ_BY_TEXT_AND_FILE, "compiler crash"},
    {"undefined-symbol", DJ_BY_SYMBOL, "undefined symbol"},
    {"duplicate-symbol", DJ_BY_SYMBOL, "duplicate symbol"},
    {"missing-header", DJ_BY_HEADER, "missing header"},
    {"missing-library", DJ_BY_LIBRARY, "missing library"},
    {"needs-pic", DJ_BY_LIBRARY, "library built without -fPIC"},
    {"incompatible-library", DJ_BY_LIBRARY, "incompatible library"},
    {"missing-file", DJ_BY_FILE, "missing file"},
    {"missing-command", DJ_BY_FILE, "missing command"},
    {"missing-rule", DJ_BY_FILE, "missing file or rule"},
    {"permission-denied", DJ_BY_FILE, "permission error"},
    {"unformatted", DJ_BY_FILE, "unformatted file"},
    {"merge-conflict", DJ_BY_FILE, "conflicting file"},
    {"patch-failed", DJ_BY_FILE, "rejected patch"},
    {"missing-package", DJ_BY_PACKAGE, "missing package"},
    {"missing-module", DJ_BY_PACKAGE, "missing module"},
    {"dependency-conflict", DJ_BY_PACKAGE, "dependency conflict"},
    {"checksum-mismatch", DJ_BY_DOWNLOAD, "checksum mismatch"},
    {"vulnerable-package", DJ_BY_PACKAGE, "vulnerable package"},
    {"undeclared-name", DJ_BY_NAME, "undeclared name"},
    {"missing-member", DJ_BY_NAME, "missing member"},
    {"missing-shared-library", DJ_BY_EXACT, "missing shared library"},
    {"unknown-option", DJ_BY_EXACT, "unknown option"},
    {"unsupported-architecture", DJ_BY_EXACT, "unsupported architecture"},
    {"missing-target", DJ_BY_EXACT, "missing target"},
    {"missing-variable", DJ_BY_EXACT, "unset variable"},
    {"missing-revision", DJ_BY_EXACT, "missing revision"},
    {"abi-mismatch", DJ_BY_EXACT, "ABI mismatch"},
    {"test-failure", DJ_BY_TEST, "failed test"},
    {"dns-failure", DJ_BY_HOST, "unresolved host"},
    {"connection-failure", DJ_BY_HOST, "failed connection"},
    {"tls-failure", DJ_BY_HOST, "TLS failure"},
    {"out-of-memory", DJ_BY_RESOURCE, "out-of-memory error"},
    {"rate-limit", DJ_BY_RESOURCE, "rate limit"},
    {"stale-lockfile", DJ_BY_RESOURCE, "stale lock file"},
    {"coverage", DJ_BY_RESOURCE, "coverage shortfall"},
    {"runner-lost", DJ_BY_RESOURCE, "lost runner"},
    {"port-in-use", DJ_BY_KIND, "port in use"},
    {"file-in-use", DJ_BY_KIND, "locked file"},
    {"missing-display", DJ_BY_KIND, "missing display"},
    {"disk-full", DJ_BY_KIND, "full disk"},
    {"bad-address", DJ_BY_KIND, "bad address"},
    {"command-too-long", DJ_BY_KIND, "overlong command"},
    {"path-too-long", DJ_BY_KIND, "overlong path"},
    {"too-many-files", DJ_BY_KIND, "shortage of file handles"},
    {"log-too-long", DJ_BY_PLACE, "overlong log"},
    {"timeout", DJ_BY_PLACE, "timeout"},
    {"crash", DJ_BY_PLACE, "crash"},
    {"killed", DJ_BY_PLACE, "killed process"},
};

const dj_kind *dj_kind_named(dj_str name) {
    for (size_t i = 0; i < DJ_COUNT(kinds); i++) {
        if (dj_str_is(name, kinds[i].name)) {
            return &kinds[i];
        }
    }
    return &kinds[0];
}

const char *dj_signature_noun(dj_str kind) {
    return dj_kind_named(kind)->noun;
}
