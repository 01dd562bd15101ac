#include "scene/trial.h"

#include "scene/guard.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 500 };

/// The limit also ends a child whose parent has been killed.
_Noreturn static void be_the_child(void (*work)(void *data), void *data, int seconds) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
    close(STDERR_FILENO);
    work(data);
    _exit(0);
}

TrialResult trial_run(void (*work)(void *data), void *data, int seconds) {
    pid_t child = fork();
    if (child < 0) return TRIAL_NOT_STARTED;
    if (child == 0) be_the_child(work, data, seconds);
    int status = 0;
    bool stopped = false;
    while (waitpid(child, &status, WNOHANG) == 0) {
        stopped = guard_wants_to_stop();
        if (stopped) kill(child, SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
    if (stopped) return TRIAL_STOPPED;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) return TRIAL_TOO_SLOW;
    return status == 0 ? TRIAL_ENDED : TRIAL_CRASHED;
}
