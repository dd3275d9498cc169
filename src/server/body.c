#include "server/body.h"

#include "os/user_folders.h"

enum { FORM_BUFFER = 16 << 10 };

static const char *const part_names[] = {
    [DJ_PART_LOG] = "log", [DJ_PART_BASELINE] = "baseline", [DJ_PART_JSON] = "fix", [DJ_PART_ENTRIES] = "entries"};

static dj_status begin_part(dj_body *body, const char *name) {
    dj_part_type type = 0;
    while (type < DJ_COUNT(part_names) && !dj_str_is(dj_str_of(name), part_names[type])) {
        type++;
    }
    if (type == DJ_COUNT(part_names) || !(body->allowed & 1U << type)) {
        return DJ_FAIL(&body->error, DJ_INVALID, "this route takes no form part named '%.100s'", name ? name : "");
    }
    if (type != DJ_PART_BASELINE && dj_body_find(body, type)) {
        return DJ_FAIL(&body->error, DJ_INVALID, "the form has more than one part named '%s'", name);
    }
    if (body->part_count == DJ_BODY_MOST_PARTS) {
        return DJ_FAIL(&body->error, DJ_TOO_LARGE, "the form has more than %d parts", DJ_BODY_MOST_PARTS);
    }
    body->parts[body->part_count++] = (dj_form_part){type, body->spool.size, body->spool.size};
    return DJ_OK;
}

static void extend_part(dj_body *body, dj_str bytes) {
    body->status = dj_spool_add(&body->spool, bytes, &body->error);
    body->parts[body->part_count - 1].end = body->spool.size;
}

static enum MHD_Result take_form_piece(void *context, enum MHD_ValueKind kind, const char *name, const char *file_name,
                                       const char *content_type, const char *encoding, const char *bytes,
                                       uint64_t offset, size_t size) {
    (void)kind, (void)file_name, (void)content_type, (void)encoding;
    dj_body *body = context;
    /* The library may announce a part with no bytes, and then give its first bytes at the same offset. */
    if (size && offset == 0) {
        body->status = begin_part(body, name);
    }
    if (size && body->status == DJ_OK) {
        extend_part(body, (dj_str){bytes, size});
    }
    return body->status == DJ_OK ? MHD_YES : MHD_NO;
}

static void reject_form(dj_body *body) {
    if (body->status == DJ_OK) {
        body->status = DJ_FAIL(&body->error, DJ_INVALID, "the multipart form is malformed or cut short");
    }
}

void dj_body_begin(dj_body *body, struct MHD_Connection *connection, dj_part_type plain, unsigned allowed) {
    body->spool = dj_spool_in(dj_os_temporary_folder());
    body->allowed = allowed;
    const char *type = dj_mhd.lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_TYPE);
    if (!dj_str_starts_nocase(dj_str_of(type), MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA)) {
        body->parts[body->part_count++] = (dj_form_part){.type = plain};
        return;
    }
    body->form = dj_mhd.create_post_processor(connection, FORM_BUFFER, take_form_piece, body);
    if (!body->form) {
        reject_form(body);
    }
}

void dj_body_add(dj_body *body, dj_str bytes) {
    if (body->status != DJ_OK) {
        return;
    }
    if (!body->form) {
        extend_part(body, bytes);
    } else if (dj_mhd.post_process(body->form, bytes.ptr, bytes.len) != MHD_YES) {
        reject_form(body);
    }
}

static void end_form(dj_body *body) {
    if (body->form && dj_mhd.destroy_post_processor(body->form) != MHD_YES) {
        reject_form(body);
    }
    body->form = NULL;
}

dj_status dj_body_end(dj_body *body, dj_error *error) {
    end_form(body);
    *error = body->error;
    return body->status;
}

void dj_body_free(dj_body *body) {
    end_form(body);
    if (body->spool.folder) {
        dj_spool_free(&body->spool);
    }
}

const dj_form_part *dj_body_find(const dj_body *body, dj_part_type type) {
    for (size_t i = 0; i < body->part_count; i++) {
        if (body->parts[i].type == type) {
            return &body->parts[i];
        }
    }
    return NULL;
}

dj_spool_reader dj_body_reader(const dj_body *body, const dj_form_part *part) {
    return dj_spool_reader_of(&body->spool, part ? part->start : 0, part ? part->end : 0);
}
