#include "app/cli/app.h"

#include "app/cli/examples.h"
#include "base/output.h"
#include "scene/core/guard.h"

#include <unistd.h>

enum { MOST_DEFAULT_THREADS = 8 };

static void on_interrupt(int signal) {
    app_interrupted = signal;
    guard_interrupt();
}

/// The first signal lets lob finish its files; a second Ctrl+C ends it at once. A closed terminal or pipe may signal
/// many times, and is left ignored if the caller, such as nohup, asked for that.
static void catch_signals(void) {
    struct sigaction once = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND},
                     always = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &always, NULL);
    if (signal(SIGPIPE, SIG_IGN) != SIG_IGN) sigaction(SIGPIPE, &always, NULL);
}

static int thread_count(const Options *options) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (options->threads > 0) return options->threads;
    return cores < 1 ? 1 : cores > MOST_DEFAULT_THREADS ? MOST_DEFAULT_THREADS : (int)cores;
}

static bool can_write_outputs(const Options *options, LobError *error) {
    for (int i = 0; i < options->output_count; i++)
        if (!output_check(options->outputs[i].path, error)) return false;
    if (!options->record) return true;
    // `lob --record game.lua` is an easy slip, and would replace the game.
    if (app_can_open(options->record))
        return error_set(error, "--record would write input over '%.120s', a name for a scene or a model",
                         options->record);
    return output_check(options->record, error);
}

static int run(Options options) {
    char path[MAX_PATH_LENGTH];
    LobError error;
    bool ready =
        find_scene(options.scene ? options.scene : "parabola_box", path, &error) && can_write_outputs(&options, &error);
    LobPool *pool = ready ? lob_pool_create(thread_count(&options), &error) : NULL;
    if (!pool) {
        app_say("%s", error.message);
        return STATUS_FAILED;
    }
    options.scene = path;
    catch_signals();
    int status = (options.headless ? run_headless : run_window)(&options, lob_pool_workers(pool));
    lob_pool_destroy(pool);
    return status;
}

static int status_of(bool succeeded, const LobError *error) {
    if (!succeeded) app_say("%s", error->message);
    return succeeded ? 0 : STATUS_FAILED;
}

static int act(const Options *options) {
    LobError error;
    switch (options->action) {
    case ACTION_NEW: return status_of(new_scene(options->scene, options->from, &error), &error);
    case ACTION_EXAMPLES: return status_of(list_examples(&error), &error);
    case ACTION_HELP: return fputs(options_help, stdout) < 0;
    case ACTION_VERSION: return puts("lob " LOB_VERSION) < 0;
    default: return run(*options);
    }
}

int main(int count, char **arguments) {
    signal(SIGXFSZ, SIG_IGN); // so that a full quota is a write error like any other
    Options options;
    LobError error;
    bool understood = options_parse(&options, count, arguments, &error);
    if (!understood) app_say("%s (see lob --help)", error.message);
    int status = understood ? act(&options) : STATUS_WRONG_CALL;
    overrides_free(&options.overrides);
    // Ending by the signal itself tells a calling shell or xargs to stop too.
    if (app_interrupted && options.headless) {
        signal(app_interrupted, SIG_DFL);
        raise(app_interrupted);
    }
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    app_say("could not write all of the standard output");
    return status ? status : STATUS_FAILED;
}
