#include "platform/subprocess.h"

#include "platform/interrupts.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 500, CHECK_MICROSECONDS = 50000, STATUS_OVER_LIMIT = 99 };

#ifdef __APPLE__
static const double RSS_UNITS_PER_MEGABYTE = 1 << 20;
#else
static const double RSS_UNITS_PER_MEGABYTE = 1 << 10;
#endif

/// Only the child uses it.
static SubprocessLimits left;

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / RSS_UNITS_PER_MEGABYTE;
}

/// The child enforces the limits itself, so it ends even if its parent is killed. RLIMIT_AS would not do, since it
/// counts addresses that are only reserved.
static void check_usage(int signal) {
    (void)signal;
    left.seconds -= CHECK_MICROSECONDS / 1e6;
    if (left.seconds < 0 || peak_megabytes() > left.megabytes) _exit(STATUS_OVER_LIMIT);
}

_Noreturn static void run_child(void (*work)(void *data), void *data, SubprocessLimits limits) {
    left = (SubprocessLimits){limits.seconds, limits.megabytes + peak_megabytes()};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = check_usage, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, CHECK_MICROSECONDS}, {0, CHECK_MICROSECONDS}}, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close(STDERR_FILENO);
    work(data);
    _exit(0);
}

SubprocessResult subprocess_try(void (*work)(void *data), void *data, SubprocessLimits limits,
                                bool (*is_cancelled)(void)) {
    pid_t child = fork();
    if (child < 0) return SUBPROCESS_NOT_STARTED;
    if (child == 0) run_child(work, data, limits);
    int status = 0;
    bool cancelled = false;
    while (waitpid(child, &status, WNOHANG) == 0) {
        cancelled = is_cancelled();
        if (cancelled) kill(child, SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
    if (cancelled) return SUBPROCESS_CANCELLED;
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_OVER_LIMIT) return SUBPROCESS_OVER_LIMIT;
    return status == 0 ? SUBPROCESS_FINISHED : SUBPROCESS_CRASHED;
}

/// The most children that may have been started and not yet finished with. Each holds two files open.
enum { MAX_CHILDREN = 96 };

typedef struct Child {
    pid_t id; ///< 0 once it has ended.
    int result;
    FILE *out, *err;
} Child;

/// Closes `from`.
static void pass_on(FILE *from, FILE *to) {
    if (!from) return;
    char bytes[4096];
    rewind(from);
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, from)) > 0;) fwrite(bytes, 1, count, to);
    fclose(from);
    fflush(to);
}

static bool start_child(Child *child, int (*work)(void *data, size_t index), void *data, size_t index) {
    fflush(NULL);
    *child = (Child){0, -1, tmpfile(), tmpfile()};
    pid_t id = child->out && child->err ? fork() : -1;
    if (id != 0) {
        child->id = id > 0 ? id : 0;
        return id > 0;
    }
    dup2(fileno(child->out), STDOUT_FILENO);
    dup2(fileno(child->err), STDERR_FILENO);
    int result = work(data, index);
    fflush(stdout);
    _exit(result);
}

/// Returns how many are still running.
static int collect(Child children[MAX_CHILDREN]) {
    int running = 0;
    for (Child *child = children; child < children + MAX_CHILDREN; child++) {
        int status;
        if (child->id > 0 && waitpid(child->id, &status, WNOHANG) == child->id)
            *child = (Child){0, WIFEXITED(status) ? WEXITSTATUS(status) : -1, child->out, child->err};
        running += child->id > 0;
    }
    return running;
}

bool subprocess_each(size_t count, int at_once, int (*work)(void *data, size_t index),
                     void (*finish)(void *data, size_t index, int result), void *data) {
    Child children[MAX_CHILDREN] = {0};
    size_t started = 0, finished = 0;
    int problem = 0;
    while (finished < count && !problem && !interrupt_has_arrived()) {
        Child *oldest = &children[finished % MAX_CHILDREN];
        if (collect(children) < at_once && started < count && started - finished < MAX_CHILDREN) {
            if (!start_child(&children[started % MAX_CHILDREN], work, data, started)) problem = errno;
            started++;
        } else if (oldest->id == 0) {
            pass_on(oldest->err, stderr);
            pass_on(oldest->out, stdout);
            finish(data, finished++, oldest->result);
        } else {
            usleep(PAUSE_MICROSECONDS);
        }
    }
    for (; finished < started; finished++) {
        Child *child = &children[finished % MAX_CHILDREN];
        if (child->id > 0 && kill(child->id, SIGKILL) == 0) waitpid(child->id, NULL, 0);
        pass_on(child->err, stderr);
        pass_on(child->out, stdout);
    }
    errno = problem;
    return problem == 0;
}
