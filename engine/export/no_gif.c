/// Replaces gif.c in a build without cgif: `gif_begin` always fails.
#include "export/gif.h"

#include "base/error.h"

static bool fail_unsupported(LobError *error) {
    return error_set(error, "this lob was built without GIF output; install cgif and build with -Dgif=enabled");
}

Gif *gif_begin(const char *path, int width, int height, double rate, LobError *error) {
    (void)path, (void)width, (void)height, (void)rate;
    fail_unsupported(error);
    return NULL;
}

bool gif_next_tick(Gif *gif) {
    return gif;
}

bool gif_add(Gif *gif, Pixels pixels, LobError *error) {
    (void)gif, (void)pixels;
    return fail_unsupported(error);
}

bool gif_finish(Gif *gif, LobError *error) {
    (void)gif;
    return fail_unsupported(error);
}

void gif_abandon(Gif *gif) {
    (void)gif;
}
