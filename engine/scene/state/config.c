#include "scene/state/config.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const reload_mode_names[] = {"auto", "keep", "replay", "restart", NULL};

const Config default_config = {.size = {1280, 720}, .rate = 60, .reload = RELOAD_AUTO};

bool seed_parse(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = (uint64_t)strtoll(text, &end, 10);
    return end != text && !*end && errno == 0;
}

double config_timeout(double seconds) {
    return seconds > 0 ? seconds : INFINITY;
}

Config config_merged(Config config, const Config *overrides) {
    if (overrides->title[0]) memcpy(config.title, overrides->title, sizeof config.title);
    if (overrides->size.x > 0) config.size = overrides->size;
    config.is_sized |= overrides->size.x > 0;
    if (overrides->rate > 0) config.rate = overrides->rate;
    if (overrides->reload != RELOAD_UNSET) config.reload = overrides->reload;
    if (overrides->loop > 0) config.loop = overrides->loop;
    if (overrides->timeout > 0) config.timeout = overrides->timeout;
    return config;
}
