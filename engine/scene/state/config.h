/// The settings that both `lob.config` and the command line can give.
#ifndef SCENE_STATE_CONFIG_H
#define SCENE_STATE_CONFIG_H

#include <lob/vector.h>

typedef enum ReloadMode { RELOAD_UNSET, RELOAD_AUTO, RELOAD_KEEP, RELOAD_REPLAY, RELOAD_RESTART } ReloadMode;

/// From RELOAD_AUTO on, ending with NULL.
extern const char *const reload_mode_names[];

enum { MAX_RATE = 10000, MAX_TIMEOUT = 1000000 };

/// Zero means "not given".
typedef struct Config {
    char title[256];
    LobVec2 size;
    bool is_sized; ///< The size was given, and is not just the default.
    double rate;
    ReloadMode reload;
    double loop;    ///< Seconds.
    double timeout; ///< Seconds for one callback; infinite for none.
} Config;

extern const Config default_config;

/// Whether all of `text` is a whole number that fits 64 bits.
bool seed_parse(const char *text, uint64_t *seed);
/// A Config's `timeout` for the user's number of seconds, in which 0 is none.
double config_timeout(double seconds);
/// `config`, with every setting that `overrides` gives in its place.
Config config_merged(Config config, const Config *overrides);

#endif
