/// Tries work in a child process, for a library that a damaged file can make abort or run for ever.
#ifndef PLATFORM_SUBPROCESS_H
#define PLATFORM_SUBPROCESS_H

/// Processor time, and memory beyond what the parent has.
typedef struct TrialLimits {
    double seconds, megabytes;
} TrialLimits;

typedef enum TrialResult { TRIAL_ENDED, TRIAL_CRASHED, TRIAL_RAN_AWAY, TRIAL_STOPPED, TRIAL_NOT_STARTED } TrialResult;

/// Whatever `work` changes is lost. Call it within a hold; if the guard wants the script stopped meanwhile, so is
/// the trial.
TrialResult trial_run(void (*work)(void *data), void *data, TrialLimits limits);

#endif
