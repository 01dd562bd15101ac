/// Weak stand-ins for parts that are declared but not built yet. A real definition takes the place of each.
#include "app/app.h"
#include "export/pictures.h"

#define WEAK __attribute__((weak))
#pragma GCC diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN
WEAK int run_window(const Options *options, LobWorkers workers) {
    app_say("there is no window yet");
    return STATUS_FAILED;
}
WEAK bool export_svg(Canvas *canvas, const DrawList *list, const View *view, const char *path, LobError *error) {
    return error_set(error, "no SVG yet");
}
WEAK Gif *gif_begin(const char *path, int width, int height, double rate, LobError *error) {
    error_set(error, "no GIF yet");
    return NULL;
}
WEAK bool gif_next_tick(Gif *gif) {
    return false;
}
WEAK bool gif_add(Gif *gif, Pixels pixels, LobError *error) {
    return false;
}
WEAK bool gif_finish(Gif *gif, LobError *error) {
    return false;
}
WEAK void gif_abandon(Gif *gif) {}
WEAK bool keep_remember(Scene *scene) {
    return true;
}
WEAK KeepResult keep_state(Scene *scene, char reason[KEEP_REASON_SIZE]) {
    return KEEP_NEEDS_REPLAY;
}
// NOLINTEND
