/// The command line.
#ifndef APP_CLI_OPTIONS_H
#define APP_CLI_OPTIONS_H

#include "base/error.h"
#include "export/plotter/paper.h"
#include "scene/scene.h"

typedef enum Subcommand {
    SUBCOMMAND_RUN,
    SUBCOMMAND_NEW,
    SUBCOMMAND_EXAMPLES,
    SUBCOMMAND_HELP,
    SUBCOMMAND_VERSION
} Subcommand;

enum { MAX_OUTPUTS = 16, MAX_WATCHES = 64, MAX_CHECKS = 256, MAX_INCLUDES = 256, MAX_GOAL = 1023 };

/// Pictures come first, and those of the whole run together, from OUTPUT_GIF to OUTPUT_NUMBERED_FRAMES.
typedef enum OutputKind {
    OUTPUT_PNG,
    OUTPUT_SVG,
    OUTPUT_GIF,
    OUTPUT_MP4,
    OUTPUT_WEBM,
    OUTPUT_NUMBERED_FRAMES,
    OUTPUT_CSV,
    OUTPUT_JSON,
    OUTPUT_PAGE
} OutputKind;

typedef struct Output {
    OutputKind kind;
    const char *path;
} Output;

/// An option that a web page takes over as it was given.
typedef struct Setting {
    const char *name, *value;
} Setting;

enum { MAX_SETTINGS = 6 };

/// Strings point into the arguments.
typedef struct Options {
    Subcommand subcommand;
    const char *scene; ///< A path or an example's name; for SUBCOMMAND_NEW, the file to make.
    const char *from;
    bool headless, stats;
    double seconds; ///< Negative if not given, as is `ticks`.
    Tick ticks;
    Output outputs[MAX_OUTPUTS];
    int output_count;
    Paper paper; ///< If it has a size, SVGs are for a plotter.
    Config config;
    bool has_seed;
    uint64_t seed;
    Overrides overrides;
    const char *record, *input;
    double scale; ///< 0 if not given, as is `threads`.
    int threads;
    size_t megabytes;
    const char *includes[MAX_INCLUDES];
    int include_count;
    Setting settings[MAX_SETTINGS + 1]; ///< Each once, ending with a NULL name.

    // Questions. Each is NULL or empty if it is not asked.
    const char *watches[MAX_WATCHES], *checks[MAX_CHECKS];
    int watch_count, check_count;
    const char *until, *why, *solve, *slack;
    char goal[MAX_GOAL + 1]; ///< Its expression.
    double goal_number;
} Options;

/// Free `options->overrides` afterwards, even if this fails.
bool options_parse(Options *options, int count, char **arguments, LobError *error);
/// False if all that they ask for is `--solve`, `--slack` or `--check`, whose runs are muted.
bool options_want_run(const Options *options);
bool options_have_output(const Options *options, OutputKind kind);
extern const char options_help[];

#endif
