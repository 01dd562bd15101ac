#include "app/workbench/gif_capture.h"

#include "app/workbench/captures.h"
#include "platform/clock.h"

static const double CLIP_SECONDS = 5, MAX_CLIP_WIDTH = 1280;

static void end_clip(Clip *clip, bool saved, const LobError *error) {
    Session *session = clip->picture.session;
    if (clip->gif) gif_abandon(clip->gif);
    canvas_destroy(clip->canvas);
    capture_report(clip->notice, saved, clip->path, error);
    if (session_tick(session) != clip->last) session_seek(session, clip->last);
    *clip = (Clip){0};
}

static Picture picture_for_clip(Picture shown) {
    LobVec2 size = shown.viewport.size;
    double scale = fmin(MAX_CLIP_WIDTH / size.x, 1);
    shown.viewport = (Viewport){size, scale, (int)round(size.x * scale), (int)ceil(size.y * scale)};
    if (shown.trails != TRAILS_HIDDEN) shown.trails = TRAILS_FADING;
    return shown;
}

void clip_begin(Clip *clip, Picture shown, LobWorkers workers, Notice *notice) {
    const Session *session = shown.session;
    Tick last = session_tick(session), first = last - session_ticks_in(session, CLIP_SECONDS) + 1;
    if (last == 0 || session_has_goal(session)) {
        notice_print(notice, COLOR_CHANGED,
                     last ? "a GIF must wait until the replay ends" : "there are no ticks to make a GIF of");
        return;
    }
    if (first < 1) first = 1;
    if (last - first >= MAX_GIF_TICKS) first = last - MAX_GIF_TICKS + 1;
    *clip = (Clip){.picture = picture_for_clip(shown), .first = first, .next = first, .last = last, .notice = notice};
    const Viewport *viewport = &clip->picture.viewport;
    LobError error;
    if (capture_claim_name(session->scene, "gif", clip->path, &error)) clip->canvas = canvas_create(workers, &error);
    if (clip->canvas && picture_fit_canvas(&clip->picture, clip->canvas, &error))
        clip->gif =
            gif_begin(clip->path, viewport->width, viewport->height, session->scene->state->config.rate, &error);
    if (!clip->gif) end_clip(clip, false, &error);
}

/// Adds the next tick, if the session gets there within `seconds`. False on an error.
static bool add_next_tick(Clip *clip, double seconds, LobError *error) {
    Session *session = clip->picture.session;
    if (!session_has_goal(session)) session_seek(session, clip->next);
    if (!session_work(session, seconds)) return true;
    if (session_tick(session) != clip->next) return error_set(error, "cannot make a GIF: its ticks did not run again");
    clip->next++;
    if (!gif_next_tick(clip->gif)) return true;
    View view;
    return picture_draw(&clip->picture, clip->canvas, &view, error) &&
           gif_add(clip->gif, canvas_pixels(clip->canvas), error);
}

void clip_work(Clip *clip, Orbit orbit, double seconds) {
    clip->picture.orbit = orbit;
    double deadline = clock_now() + seconds;
    LobError error;
    bool good = true;
    while (good && clip->next <= clip->last && clock_now() < deadline) good = add_next_tick(clip, seconds, &error);
    if (good && clip->next <= clip->last) return;
    if (good) {
        good = gif_finish(clip->gif, &error);
        clip->gif = NULL;
    }
    end_clip(clip, good, &error);
}

void clip_cancel(Clip *clip) {
    end_clip(clip, false, &(LobError){"the GIF was cancelled"});
}
