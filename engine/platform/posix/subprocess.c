#include "platform/subprocess.h"

#include "scene/core/guard.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 500, LOOK_MICROSECONDS = 50000, STATUS_RAN_AWAY = 99 };

#ifdef __APPLE__
static const double UNITS_A_MEGABYTE = 1 << 20;
#else
static const double UNITS_A_MEGABYTE = 1 << 10;
#endif

/// Only the child uses it.
static TrialLimits left;

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / UNITS_A_MEGABYTE;
}

/// The child holds itself to the limits, so it ends even if its parent is killed. RLIMIT_AS would not do, since it
/// counts the heap's reserved addresses.
static void look_at_usage(int signal) {
    (void)signal;
    left.seconds -= LOOK_MICROSECONDS / 1e6;
    if (left.seconds < 0 || peak_megabytes() > left.megabytes) _exit(STATUS_RAN_AWAY);
}

_Noreturn static void be_the_child(void (*work)(void *data), void *data, TrialLimits limits) {
    left = (TrialLimits){limits.seconds, limits.megabytes + peak_megabytes()};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = look_at_usage, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, LOOK_MICROSECONDS}, {0, LOOK_MICROSECONDS}}, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close(STDERR_FILENO);
    work(data);
    _exit(0);
}

TrialResult trial_run(void (*work)(void *data), void *data, TrialLimits limits) {
    pid_t child = fork();
    if (child < 0) return TRIAL_NOT_STARTED;
    if (child == 0) be_the_child(work, data, limits);
    int status = 0;
    bool stopped = false;
    while (waitpid(child, &status, WNOHANG) == 0) {
        stopped = guard_wants_to_stop();
        if (stopped) kill(child, SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
    if (stopped) return TRIAL_STOPPED;
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_RAN_AWAY) return TRIAL_RAN_AWAY;
    return status == 0 ? TRIAL_ENDED : TRIAL_CRASHED;
}
