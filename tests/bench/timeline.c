/// Plays a scene, then drags its timeline to the start and back as a window would. Figures are in milliseconds, and a
/// frame is all but the panels and showing the pixels.
///   timeline SCENE --seconds N
#include "measure.h"

#include "app/workbench/workbench.h"

enum { PLAYED_FRAMES = 31, DRAG_FRAMES = 120 };

static double draw_frame(Workbench *workbench, double start) {
    Picture picture = workbench_picture(workbench);
    View view;
    LobError error;
    ensure(picture_fit_canvas(&picture, workbench->canvas, &error) &&
               picture_draw(&picture, workbench->canvas, &view, &error),
           error.message);
    return 1000 * (clock_now() - start);
}

/// The frames that are timed are spread over the run.
static void time_play(Workbench *workbench, Tick ticks) {
    double frames[PLAYED_FRAMES];
    Session *session = workbench->session;
    for (int i = 0; i < PLAYED_FRAMES; i++) {
        double start;
        do {
            start = clock_now();
            ensure(session_advance(session), "the scene fails");
        } while (session_tick(session) < ticks * (i + 1) / PLAYED_FRAMES);
        frames[i] = draw_frame(workbench, start);
    }
    report("played_frame", median(frames, PLAYED_FRAMES));
}

static void time_drag(Workbench *workbench) {
    double frames[DRAG_FRAMES], updates[DRAG_FRAMES];
    Tick last = workbench->session->input.last_tick;
    workbench->session->is_paused = true;
    for (int i = 0; i < DRAG_FRAMES; i++) {
        double start = clock_now();
        playback_scrub(&workbench->playback, last * abs(2 * i + 1 - DRAG_FRAMES) / DRAG_FRAMES);
        workbench_update(workbench, true);
        updates[i] = 1000 * (clock_now() - start);
        ensure(!playback_delays_redraw(&workbench->playback), "a frame has no picture");
        frames[i] = draw_frame(workbench, start);
    }
    report("frame", median(frames, DRAG_FRAMES));
    report("longest_frame", frames[DRAG_FRAMES - 1]);
    report("update", median(updates, DRAG_FRAMES));
    report("longest_update", updates[DRAG_FRAMES - 1]);
}

int main(int count, char **arguments) {
    static Workbench workbench;
    Options options;
    LobError error;
    ensure(options_parse(&options, count, arguments, &error), error.message);
    double seconds = options.seconds;
    options.seconds = -1;
    LobPool *pool = lob_pool_create(2, &error);
    ensure(pool != NULL, error.message);
    ensure(workbench_open(&workbench, &options, lob_pool_workers(pool)), "the scene does not open");
    workbench_start(&workbench);
    LobVec2 size = workbench.wanted_size;
    workbench_set_viewport(&workbench, (Viewport){size, 1, (int)size.x, (int)size.y, .zoom = 1});
    time_play(&workbench, session_ticks_in(workbench.session, seconds));
    time_drag(&workbench);
    workbench_close(&workbench);
    lob_pool_destroy(pool);
}
