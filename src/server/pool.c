#include "server/pool.h"

#include <pthread.h>
#include <stdlib.h>

#include "os/paths.h"

typedef struct waiter {
    pthread_cond_t served;
    dj_loan *loan; /* NULL once it is filled */
    struct waiter *next;
} waiter;

struct dj_pool {
    dj_kb_options options;
    bool follows_file;
    pthread_mutex_t lock;
    waiter *first;
    waiter *last;
    size_t idle_count;
    dj_loan idle[]; /* a stack, so that a quiet server keeps to its few warm handles */
};

dj_status dj_pool_open(const dj_kb_options *options, size_t size, bool follows_file, dj_pool **pool, dj_error *error) {
    *pool = calloc(1, sizeof **pool + size * sizeof(dj_loan));
    if (!*pool) {
        return DJ_FAIL_MEMORY(error);
    }
    (*pool)->options = *options;
    (*pool)->follows_file = follows_file;
    (*pool)->idle_count = size;
    pthread_mutex_init(&(*pool)->lock, NULL);
    return DJ_OK;
}

void dj_pool_close(dj_pool *pool) {
    if (pool) {
        for (size_t i = 0; i < pool->idle_count; i++) {
            dj_kb_close(pool->idle[i].kb);
        }
        pthread_mutex_destroy(&pool->lock);
        free(pool);
    }
}

static void take(dj_pool *pool, dj_loan *loan) {
    pthread_mutex_lock(&pool->lock);
    if (pool->idle_count) {
        *loan = pool->idle[--pool->idle_count];
    } else {
        waiter self = {.loan = loan};
        pthread_cond_init(&self.served, NULL);
        *(pool->first ? &pool->last->next : &pool->first) = &self;
        pool->last = &self;
        while (self.loan) {
            pthread_cond_wait(&self.served, &pool->lock);
        }
        pthread_cond_destroy(&self.served);
    }
    pthread_mutex_unlock(&pool->lock);
}

/* A number that changes when the file is replaced or written; 0 while there is no file. */
static uint64_t stamp_of(const char *path) {
    dj_path_info info = dj_os_path_info(path);
    if (info.type == DJ_PATH_MISSING) {
        return 0;
    }
    uint64_t facts[] = {info.device, info.inode, info.size, (uint64_t)info.modified,
                        (uint64_t)info.modified_nanoseconds};
    return dj_str_hash((dj_str){(const char *)facts, sizeof facts}, 0);
}

dj_status dj_pool_borrow(dj_pool *pool, dj_loan *loan, dj_error *error) {
    take(pool, loan);
    uint64_t stamp = pool->follows_file ? stamp_of(pool->options.path) : 0;
    if (loan->kb && stamp == loan->file_stamp) {
        return DJ_OK;
    }
    dj_kb *fresh = NULL;
    dj_status status = dj_kb_open(&pool->options, &fresh, error);
    if (status == DJ_OK) {
        dj_kb_close(loan->kb);
        *loan = (dj_loan){.kb = fresh, .file_stamp = stamp};
        return DJ_OK;
    }
    dj_pool_return(pool, loan);
    return status == DJ_NO_MEMORY ? status : DJ_IO;
}

void dj_pool_return(dj_pool *pool, dj_loan *loan) {
    /* Even an idle connection in WAL mode holds a lock, which would keep Litestream from updating a replica. */
    if (loan->spoiled || (pool->follows_file && loan->kb && dj_kb_uses_wal(loan->kb))) {
        dj_kb_close(loan->kb);
        *loan = (dj_loan){0};
    }
    pthread_mutex_lock(&pool->lock);
    waiter *next = pool->first;
    if (next) {
        pool->first = next->next;
        *next->loan = *loan;
        next->loan = NULL;
        pthread_cond_signal(&next->served);
    } else {
        pool->idle[pool->idle_count++] = *loan;
    }
    pthread_mutex_unlock(&pool->lock);
}
