#include "server/pool.h"

#include <pthread.h>
#include <stdlib.h>

#include "os/paths.h"

typedef struct waiter {
    pthread_cond_t served;
    dj_lease *lease; /* NULL once it is filled */
    struct waiter *next;
} waiter;

/* One for each handle, as the context of its notices. */
struct dj_notice_switch {
    const dj_kb_options *options;
    bool muted;
};

struct dj_pool {
    dj_kb_options options;
    bool follows_file;
    pthread_mutex_t lock;
    waiter *first;
    waiter *last;
    dj_notice_switch *switches;
    size_t idle_count;
    dj_lease idle[]; /* a stack, so that a quiet server reuses a few handles, whose caches are warm */
};

static void pass_notice(void *context, const char *message) {
    const dj_notice_switch *self = context;
    if (!self->muted && self->options->notice) {
        self->options->notice(self->options->notice_context, message);
    }
}

void dj_lease_mute(dj_lease *lease, bool muted) {
    lease->notices->muted = muted;
}

dj_status dj_pool_open(const dj_kb_options *options, size_t size, bool follows_file, dj_pool **pool, dj_error *error) {
    *pool = calloc(1, sizeof **pool + size * sizeof(dj_lease));
    dj_notice_switch *switches = calloc(size, sizeof *switches);
    if (!*pool || !switches) {
        free(switches);
        free(*pool);
        *pool = NULL;
        return DJ_FAIL_MEMORY(error);
    }
    (*pool)->options = *options;
    (*pool)->follows_file = follows_file;
    (*pool)->idle_count = size;
    (*pool)->switches = switches;
    for (size_t i = 0; i < size; i++) {
        switches[i].options = &(*pool)->options;
        (*pool)->idle[i].notices = &switches[i];
    }
    pthread_mutex_init(&(*pool)->lock, NULL);
    return DJ_OK;
}

void dj_pool_close(dj_pool *pool) {
    if (pool) {
        for (size_t i = 0; i < pool->idle_count; i++) {
            dj_kb_close(pool->idle[i].kb);
        }
        pthread_mutex_destroy(&pool->lock);
        free(pool->switches);
        free(pool);
    }
}

static void take(dj_pool *pool, dj_lease *lease) {
    pthread_mutex_lock(&pool->lock);
    if (pool->idle_count) {
        *lease = pool->idle[--pool->idle_count];
    } else {
        waiter self = {.lease = lease};
        pthread_cond_init(&self.served, NULL);
        *(pool->first ? &pool->last->next : &pool->first) = &self;
        pool->last = &self;
        while (self.lease) {
            pthread_cond_wait(&self.served, &pool->lock);
        }
        pthread_cond_destroy(&self.served);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* A number that changes when the file is replaced or written; 0 while there is no file. */
static uint64_t version_of_file(const char *path) {
    dj_path_info info = dj_os_path_info(path);
    if (info.type == DJ_PATH_MISSING) {
        return 0;
    }
    uint64_t facts[] = {info.device, info.inode, info.size, (uint64_t)info.modified,
                        (uint64_t)info.modified_nanoseconds};
    return dj_str_hash((dj_str){(const char *)facts, sizeof facts}, 0);
}

dj_status dj_pool_borrow(dj_pool *pool, dj_lease *lease, dj_error *error) {
    take(pool, lease);
    uint64_t version = pool->follows_file ? version_of_file(pool->options.path) : 0;
    if (lease->kb && version == lease->file_version) {
        return DJ_OK;
    }
    dj_kb *fresh = NULL;
    dj_kb_options options = pool->options;
    options.notice = pass_notice;
    options.notice_context = lease->notices;
    dj_status status = dj_kb_open(&options, &fresh, error);
    if (status == DJ_OK) {
        dj_kb_close(lease->kb);
        *lease = (dj_lease){.kb = fresh, .file_version = version, .notices = lease->notices};
        return DJ_OK;
    }
    dj_pool_return(pool, lease);
    return status == DJ_NO_MEMORY ? status : DJ_IO;
}

void dj_pool_return(dj_pool *pool, dj_lease *lease) {
    /* Even an idle connection in WAL mode holds a lock, which would keep Litestream from updating a replica. */
    if (lease->must_reopen || (pool->follows_file && lease->kb && dj_kb_uses_wal(lease->kb))) {
        dj_kb_close(lease->kb);
        *lease = (dj_lease){.notices = lease->notices};
    }
    dj_lease_mute(lease, false);
    pthread_mutex_lock(&pool->lock);
    waiter *next = pool->first;
    if (next) {
        pool->first = next->next;
        *next->lease = *lease;
        next->lease = NULL;
        pthread_cond_signal(&next->served);
    } else {
        pool->idle[pool->idle_count++] = *lease;
    }
    pthread_mutex_unlock(&pool->lock);
}
