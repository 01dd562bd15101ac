#include "app/panels/status_line.h"

#include <inttypes.h>

/// In points. A narrower row leaves out the times.
enum { WIDTH_FOR_TIMES = 408 };

/// Seconds lost in about the last second.
static const double NOTICEABLE_LAG = 0.12;

static int percent(Tick done, Tick all) {
    return all > 0 ? (int)(100 * done / all) : 0;
}

static Notice status_of(const Workbench *workbench, const char *hint) {
    const Session *session = workbench->session;
    const GifCapture *capture = &workbench->gif_capture;
    const Question *question = asking_question(&workbench->inquiry.asking);
    const Sweep *past = &workbench->inquiry.pins.far;
    Notice status = {.color = COLOR_CHANGED};
    if (capture->gif) {
        snprintf(status.text, sizeof status.text, "making a GIF: %d%%. Esc cancels",
                 percent(capture->next - capture->first, capture->last - capture->first + 1));
    } else if (session_has_goal(session) && !playback_is_scrubbing(&workbench->playback)) {
        snprintf(status.text, sizeof status.text, "%s to tick %" PRId64 ": %d%%. Esc stops",
                 session->state == SESSION_REPLAYING ? "replaying" : "running", session->goal,
                 percent(session_tick(session), session->goal));
    } else if (question) {
        snprintf(status.text, sizeof status.text, "searching the run: tick %" PRId64 ". Esc stops",
                 question->rerun.tick);
    } else if (workbench->notice.until > 0) {
        status = workbench->notice;
    } else if (*hint) {
        status.color = COLOR_DIM;
        snprintf(status.text, sizeof status.text, "%s", hint);
    } else if (past->question.is_open) {
        status.color = COLOR_DIM;
        snprintf(status.text, sizeof status.text, "reading the pins' past: %d%%. Esc stops",
                 percent(past->next, past->last));
    } else if (session->history.snapshots.too_large) {
        status = (Notice){"too large for snapshots: this scene can rewind only by replay", COLOR_DIM};
    } else if (!session->is_paused && session_is_playing_log(session)) {
        status = (Notice){"playing the logged input; a press takes over", COLOR_DIM};
    } else {
        status.color = session->reloads.outcome == OUTCOME_STALE ? COLOR_CHANGED : COLOR_FAINT;
        snprintf(status.text, sizeof status.text, "%s",
                 *session->reloads.report ? session->reloads.report : session->scene->options.path);
    }
    return status;
}

void draw_status_line(const PanelFrame *frame, Rect row) {
    Ui *ui = frame->ui;
    const Workbench *workbench = frame->workbench;
    Notice status = status_of(workbench, frame->hint);
    Label label = {status.color, .small = true};

    char times[96];
    bool is_lagging = workbench->playback.lag > NOTICEABLE_LAG && workbench_is_playing(workbench);
    snprintf(times, sizeof times, "%stick %.2f ms   picture %.1f ms", is_lagging ? "behind real time   " : "",
             workbench->session->history.tick_seconds * 1000, workbench->picture_seconds * 1000);
    Label times_label = {is_lagging ? COLOR_CHANGED : COLOR_FAINT, ALIGN_RIGHT, .small = true};
    double times_width = ui_text_width(ui, times, times_label) + 2 * UI_PADDING;

    bool notice_needs_room = status.until > 0 && ui_text_width(ui, status.text, label) > row.width - times_width;
    if (row.width >= WIDTH_FOR_TIMES && !notice_needs_room)
        ui_text(ui, cut_right(&row, times_width), times, times_label);
    ui_text(ui, row, status.text, label);
}
