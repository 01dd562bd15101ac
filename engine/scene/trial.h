/// Tries work in a child process, for a library that a damaged file can make abort or run for ever.
#ifndef SCENE_TRIAL_H
#define SCENE_TRIAL_H

typedef enum TrialResult { TRIAL_ENDED, TRIAL_CRASHED, TRIAL_TOO_SLOW, TRIAL_STOPPED, TRIAL_NOT_STARTED } TrialResult;

/// Whatever `work` changes is lost. `seconds` is its processor time. Call it within a hold; if the guard wants the
/// script stopped meanwhile, so is the trial.
TrialResult trial_run(void (*work)(void *data), void *data, int seconds);

#endif
