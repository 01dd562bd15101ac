/// Tries a function in a copy of the process, to learn whether it would crash or run away.
#ifndef PLATFORM_SUBPROCESS_H
#define PLATFORM_SUBPROCESS_H

#include <stdbool.h>

typedef struct SubprocessLimits {
    double seconds;   ///< Of processor time.
    double megabytes; ///< Beyond what the parent uses.
} SubprocessLimits;

typedef enum SubprocessResult {
    SUBPROCESS_FINISHED,
    SUBPROCESS_CRASHED,
    SUBPROCESS_OVER_LIMIT,
    SUBPROCESS_CANCELLED,
    SUBPROCESS_NOT_STARTED
} SubprocessResult;

/// Waits for `work(data)`, whose changes to memory are lost. The child is killed as soon as `is_cancelled` is true.
SubprocessResult subprocess_try(void (*work)(void *data), void *data, SubprocessLimits limits,
                                bool (*is_cancelled)(void));

#endif
