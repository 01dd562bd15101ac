#include "app/workbench/pictures/gif_capture.h"

#include "app/workbench/pictures/captures.h"
#include "platform/clock.h"

static const double GIF_SECONDS = 5, MAX_GIF_WIDTH = 1280;

static void end_capture(GifCapture *capture, bool saved, const LobError *error) {
    Session *session = capture->picture.session;
    if (capture->gif) capture->gif->abandon(capture->gif);
    canvas_destroy(capture->canvas);
    capture_report(capture->notice, saved, capture->path, error);
    if (session_tick(session) != capture->last) session_seek(session, capture->last);
    *capture = (GifCapture){0};
}

static Picture picture_for_gif(Picture shown) {
    LobVec2 size = shown.viewport.size;
    double scale = fmin(MAX_GIF_WIDTH / size.x, 1);
    shown.viewport = (Viewport){size, scale, (int)round(size.x * scale), (int)ceil(size.y * scale)};
    if (shown.trails != TRAILS_HIDDEN) shown.trails = TRAILS_FADING;
    return shown;
}

void gif_capture_begin(GifCapture *capture, Picture shown, LobWorkers workers, Notice *notice) {
    const Session *session = shown.session;
    Tick last = session_tick(session), first = last - session_ticks_in(session, GIF_SECONDS) + 1;
    if (last == 0 || session_has_goal(session)) {
        notice_print(notice, COLOR_CHANGED,
                     last ? "a GIF must wait until the replay ends" : "there are no ticks to make a GIF of");
        return;
    }
    if (first < 1) first = 1;
    if (last - first >= MAX_GIF_TICKS) first = last - MAX_GIF_TICKS + 1;
    *capture =
        (GifCapture){.picture = picture_for_gif(shown), .first = first, .next = first, .last = last, .notice = notice};
    const Viewport *viewport = &capture->picture.viewport;
    FrameFormat format = {viewport->width, viewport->height, session->scene->state->config.rate};
    LobError error;
    if (capture_claim_name(session->scene, "gif", capture->path, &error))
        capture->canvas = canvas_create(workers, &error);
    if (capture->canvas && picture_fit_canvas(&capture->picture, capture->canvas, &error))
        capture->gif = gif_begin(capture->path, format, &error);
    if (!capture->gif) end_capture(capture, false, &error);
}

/// Adds the next tick, if the session gets there within `seconds`. False on an error.
static bool add_next_tick(GifCapture *capture, double seconds, LobError *error) {
    Session *session = capture->picture.session;
    if (!session_has_goal(session)) session_seek(session, capture->next);
    if (!session_work(session, seconds)) return true;
    if (session_tick(session) != capture->next)
        return error_set(error, "cannot make a GIF: its ticks did not run again");
    capture->next++;
    if (!frame_sink_next_tick(capture->gif)) return true;
    View view;
    return picture_draw(&capture->picture, capture->canvas, &view, error) &&
           capture->gif->add(capture->gif, canvas_pixels(capture->canvas), error);
}

void gif_capture_work(GifCapture *capture, Orbit orbit, double seconds) {
    capture->picture.orbit = orbit;
    double deadline = clock_now() + seconds;
    LobError error;
    bool good = true;
    while (good && capture->next <= capture->last && clock_now() < deadline)
        good = add_next_tick(capture, seconds, &error);
    if (good && capture->next <= capture->last) return;
    if (good) {
        good = capture->gif->finish(capture->gif, &error);
        capture->gif = NULL;
    }
    end_capture(capture, good, &error);
}

void gif_capture_cancel(GifCapture *capture) {
    end_capture(capture, false, &(LobError){"the GIF was cancelled"});
}
