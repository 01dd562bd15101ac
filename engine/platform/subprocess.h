/// Runs functions in copies of the process: to learn whether one would crash or run away, or to run many at once.
/// Runs other programs too, and feeds them bytes.
#ifndef PLATFORM_SUBPROCESS_H
#define PLATFORM_SUBPROCESS_H

#include <stdbool.h>
#include <stddef.h>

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

/// Calls `work` for each index below `count`, in up to `at_once` copies of a process that has no other threads. In
/// order of index, it passes on what each wrote to stdout and stderr, and calls `finish` with its result, or with -1 if
/// it crashed. An interrupt kills the rest. False, with errno set, if one could not be started.
bool subprocess_each(size_t count, int at_once, int (*work)(void *data, size_t index),
                     void (*finish)(void *data, size_t index, int result), void *data);

/// Another program, which reads what this one writes. It ends with `program_finish` or `program_kill`, which free it.
typedef struct Program Program;

/// Whether the PATH has a program of this name.
bool program_exists(const char *name);
/// Starts the program on the PATH that the first argument names, with no shell. The list ends with NULL. NULL, with
/// errno set, on failure.
Program *program_start(const char *const *arguments);
/// False if the program no longer reads, or an interrupt has arrived.
bool program_write(Program *program, const void *bytes, size_t size);
/// Ends its input, waits for it, and returns whether it succeeded. `message` gets the start of what it printed, on one
/// line; or if it failed in silence, how it ended.
bool program_finish(Program *program, char *message, size_t size);
void program_kill(Program *program);

#endif
