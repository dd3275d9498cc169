#include "kb/derive/derive_queue.h"

#include <pthread.h>
#include <stdlib.h>

#include "os/machine.h"

enum {
    SLOTS = 128,
    BYTES_AHEAD = 16 << 20,  /* of loaded text that waits for its turn */
    TASKS_FOR_A_THREAD = 64, /* for fewer, opening its rules costs a thread more than it saves */
    MOST_WORKERS = 3,        /* the one writer cannot keep up with more */
};

typedef struct {
    dj_derive_task task;
    size_t loaded_bytes;
    bool done;
    dj_status status;
    dj_error error;
} slot;

/* Tasks [saved, claimed) are being derived or done, and [claimed, loaded) wait. */
typedef struct {
    const dj_kb *kb;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t claimed;
    size_t loaded;
    bool closing;
    slot slots[SLOTS];
} queue;

/* Derives the next waiting task, if any. Call it with the lock held. */
static bool derive_next(queue *tasks, dj_rules *rules, dj_miner *miner) {
    if (tasks->claimed == tasks->loaded) {
        return false;
    }
    slot *next = &tasks->slots[tasks->claimed++ % SLOTS];
    pthread_mutex_unlock(&tasks->lock);
    dj_derive_task *task = &next->task;
    next->status =
        task->is_derived ? DJ_OK : dj_derive(rules, miner, &task->report, &task->arena, &task->derived, &next->error);
    pthread_mutex_lock(&tasks->lock);
    next->done = true;
    pthread_cond_broadcast(&tasks->changed);
    return true;
}

/* A worker that cannot start leaves its share to the caller. */
static void *work(void *argument) {
    queue *tasks = argument;
    dj_rules *rules = NULL;
    dj_miner *miner = NULL;
    dj_error error;
    if (dj_rules_open(tasks->kb->rule_files.items, tasks->kb->rule_files.count, &rules, &error) == DJ_OK &&
        dj_miner_open(&miner, &error) == DJ_OK) {
        pthread_mutex_lock(&tasks->lock);
        while (!tasks->closing) {
            if (!derive_next(tasks, rules, miner)) {
                pthread_cond_wait(&tasks->changed, &tasks->lock);
            }
        }
        pthread_mutex_unlock(&tasks->lock);
    }
    dj_miner_close(miner);
    dj_rules_close(rules);
    return NULL;
}

static dj_status feed(queue *tasks, size_t count, const dj_derive_steps *steps, dj_error *error) {
    size_t loaded = 0;
    size_t bytes_ahead = 0;
    for (size_t saved = 0; saved < count; saved++) {
        /* Refilling by halves wakes the workers seldom. */
        bool refill = loaded - saved < SLOTS / 2;
        while (refill && loaded < count && loaded - saved < SLOTS && bytes_ahead < BYTES_AHEAD) {
            slot *next = &tasks->slots[loaded % SLOTS];
            next->task.is_derived = false;
            steps->load(steps->context, loaded++, &next->task);
            next->done = false;
            next->loaded_bytes = next->task.arena.size;
            bytes_ahead += next->loaded_bytes;
        }
        slot *oldest = &tasks->slots[saved % SLOTS];
        pthread_mutex_lock(&tasks->lock);
        if (tasks->loaded != loaded) {
            tasks->loaded = loaded;
            pthread_cond_broadcast(&tasks->changed);
        }
        while (!oldest->done) {
            if (!derive_next(tasks, tasks->kb->rules, tasks->kb->miner)) {
                pthread_cond_wait(&tasks->changed, &tasks->lock);
            }
        }
        pthread_mutex_unlock(&tasks->lock);
        if (oldest->status != DJ_OK) {
            *error = oldest->error;
            return oldest->status;
        }
        DJ_TRY(steps->save(steps->context, saved, &oldest->task, error));
        bytes_ahead -= oldest->loaded_bytes;
        dj_arena_free(&oldest->task.arena);
    }
    return DJ_OK;
}

dj_status dj_derive_each(dj_kb *kb, size_t count, const dj_derive_steps *steps, dj_error *error) {
    dj_rules *rules = NULL;
    dj_miner *miner = NULL;
    if (count == 0) {
        return DJ_OK;
    }
    DJ_TRY(dj_kb_rules(kb, &rules, error));
    DJ_TRY(dj_kb_miner(kb, &miner, error));
    queue *tasks = calloc(1, sizeof *tasks);
    if (!tasks) {
        return DJ_FAIL_MEMORY(error);
    }
    tasks->kb = kb;
    pthread_mutex_init(&tasks->lock, NULL);
    pthread_cond_init(&tasks->changed, NULL);
    pthread_t workers[MOST_WORKERS];
    size_t started = 0;
    while (started < MOST_WORKERS && (started + 1) * TASKS_FOR_A_THREAD <= count - steps->already_derived &&
           started + 1 < dj_os_processor_count() && pthread_create(&workers[started], NULL, work, tasks) == 0) {
        started++;
    }

    dj_status status = feed(tasks, count, steps, error);

    pthread_mutex_lock(&tasks->lock);
    tasks->closing = true;
    pthread_cond_broadcast(&tasks->changed);
    pthread_mutex_unlock(&tasks->lock);
    while (started) {
        pthread_join(workers[--started], NULL);
    }
    for (size_t i = 0; i < SLOTS; i++) {
        dj_arena_free(&tasks->slots[i].task.arena);
    }
    pthread_cond_destroy(&tasks->changed);
    pthread_mutex_destroy(&tasks->lock);
    free(tasks);
    return status;
}
