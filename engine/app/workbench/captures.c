// Files made from what the window shows, in the working folder.
#include "app/panels/panels.h"

#include "export/csv.h"
#include "platform/clock.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const double CLIP_SECONDS = 5, WIDEST_CLIP = 1280;

/// Claims the first free name such as `jump-001.png` by creating the file, so that no other writer can take it.
static bool claim_name(const Window *window, const char *extension, char path[MAX_PATH_LENGTH], LobError *error) {
    const Scene *scene = window->session->scene;
    const char *name = scene->options.path + strlen(scene->folder), *dot = strrchr(name, '.');
    int length = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), number = 0;
    FILE *file;
    do {
        snprintf(path, MAX_PATH_LENGTH, "%.*s-%03d.%s", length, name, ++number, extension);
        file = fopen(path, "wbx");
    } while (!file && errno == EEXIST);
    if (file) return fclose(file) == 0;
    error_set(error, "cannot write %s: %s", path, strerror(errno));
    *path = 0;
    return false;
}

static void report(Window *window, bool saved, const char *path, const LobError *error) {
    if (saved) window_tell(window, INK_GOOD, "saved %s", path);
    else window_tell(window, INK_ERROR, "%s", error->message);
    if (!saved && *path) remove(path);
}

/// The scene and its trails, without the panels.
static bool draw_picture(Window *window, Canvas *canvas, LobVec2 size, bool still, LobError *error) {
    View view;
    if (!window_draw_scene(window, canvas, size, &view, error)) return false;
    if (!window->hides_panels) draw_trails(window, canvas, &view, still);
    return true;
}

void capture_png(Window *window) {
    const Display *display = &window->display;
    char path[MAX_PATH_LENGTH];
    LobError error;
    bool saved = claim_name(window, "png", path, &error) &&
                 canvas_resize(window->canvas, display->width, display->height, display->scale, &error) &&
                 draw_picture(window, window->canvas, display->size, window_is_still(window), &error) &&
                 export_png(canvas_pixels(window->canvas), path, &error);
    report(window, saved, path, &error);
}

void capture_data(Window *window) {
    const Scene *scene = window->session->scene;
    char svg[MAX_PATH_LENGTH], csv[MAX_PATH_LENGTH];
    LobError error;
    bool is_preview = session_begin_preview(window->session);
    View view = window_view(window, window->display.size);
    bool saved = claim_name(window, "svg", svg, &error) &&
                 export_svg(window->canvas, &scene->state->draw_list, &view, svg, &error);
    if (is_preview) session_end_preview(window->session);
    if (!saved || !scene->series.count) {
        report(window, saved, svg, &error);
    } else if (claim_name(window, "csv", csv, &error) &&
               export_csv(&scene->series, session_tick(window->session), scene->state->config.rate, csv, (Progress){0},
                          &error)) {
        window_tell(window, INK_GOOD, "saved %s and %s", svg, csv);
    } else {
        report(window, false, csv, &error);
    }
}

/// Goes back to where the user was.
static void clip_end(Window *window, bool saved, const LobError *error) {
    Clip *clip = &window->clip;
    if (clip->gif) gif_abandon(clip->gif);
    if (clip->canvas) canvas_destroy(clip->canvas);
    report(window, saved, clip->path, error);
    if (session_tick(window->session) != clip->last) session_seek(window->session, clip->last);
    window->session->is_paused = clip->was_paused;
    window->playback.looked_from = -1;
    *clip = (Clip){0};
}

void clip_begin(Window *window) {
    Clip *clip = &window->clip;
    Tick last = session_tick(window->session), first = last - window_ticks_in(window, CLIP_SECONDS) + 1;
    if (last == 0 || session_has_goal(window->session)) {
        window_tell(window, INK_CHANGED,
                    last ? "a GIF must wait until the replay ends" : "there are no ticks to make a GIF of");
        return;
    }
    if (first < 1) first = 1;
    if (last - first >= MAX_GIF_TICKS) first = last - MAX_GIF_TICKS + 1;
    *clip = (Clip){.size = window->display.size, first, first, last, window->session->is_paused};
    double scale = fmin(WIDEST_CLIP / clip->size.x, 1);
    int width = (int)round(clip->size.x * scale), height = (int)ceil(clip->size.y * scale);
    LobError error;
    if (claim_name(window, "gif", clip->path, &error)) clip->canvas = canvas_create(window->workers, &error);
    if (clip->canvas && canvas_resize(clip->canvas, width, height, scale, &error))
        clip->gif = gif_begin(clip->path, width, height, window_state(window)->config.rate, &error);
    if (!clip->gif) clip_end(window, false, &error);
}

/// Takes the tick that is next if the session gets there within `seconds`.
static bool clip_step(Window *window, double seconds, LobError *error) {
    Clip *clip = &window->clip;
    if (!session_has_goal(window->session)) session_seek(window->session, clip->next);
    if (!session_work(window->session, seconds)) return true;
    if (session_tick(window->session) != clip->next)
        return error_set(error, "cannot make a GIF: its ticks did not run again");
    clip->next++;
    return !gif_next_tick(clip->gif) || (draw_picture(window, clip->canvas, clip->size, false, error) &&
                                         gif_add(clip->gif, canvas_pixels(clip->canvas), error));
}

void clip_work(Window *window, double seconds) {
    Clip *clip = &window->clip;
    double deadline = clock_now() + seconds;
    LobError error;
    bool good = true;
    while (good && clip->next <= clip->last && clock_now() < deadline) good = clip_step(window, seconds, &error);
    window->is_stale = true;
    if (good && clip->next <= clip->last) return;
    if (good) {
        good = gif_finish(clip->gif, &error);
        clip->gif = NULL;
    }
    clip_end(window, good, &error);
}

void clip_cancel(Window *window) {
    clip_end(window, false, &(LobError){"the GIF was cancelled"});
}
