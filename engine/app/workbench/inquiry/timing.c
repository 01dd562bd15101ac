#include "app/workbench/inquiry/timing.h"

#include "app/cli/messages.h"

#include <inttypes.h>

void timing_toggle(Timing *timing, const Session *session, size_t index) {
    bool was_selected = timing->has_press && timing->press.index == index;
    timing_stop(timing);
    timing->has_press =
        !was_selected && index < session->input.log.count && key_press_at(&session->input.log, index, &timing->press);
}

/// The log may have been replaced since the press was selected.
static bool find_press_again(Timing *timing, const InputLog *log) {
    KeyPress old = timing->press;
    return old.index < log->count && key_press_at(log, old.index, &timing->press) && timing->press.code == old.code &&
           timing->press.down == old.down;
}

bool timing_update(Timing *timing, Pins *pins) {
    Session *session = pins->session;
    if (!timing->has_press) return false;
    const Mark *mark =
        marks_next_onset(&session->scene->series.marks, timing->mark[0] ? timing->mark : NULL, timing->press.down);
    if (timing->revision == session->revision && (timing->slack.pins || !mark)) return timing->slack.question.is_open;
    slack_free(&timing->slack);
    timing->revision = session->revision;
    timing->has_press = find_press_again(timing, &session->input.log);
    if (!timing->has_press || !mark) return false;
    memcpy(timing->mark, mark->name, strlen(mark->name) + 1);
    Tick deadline = tick_min(mark->tick + session_ticks_in(session, LATE_MARK_SECONDS), session_loop_ticks(session));
    slack_ask(&timing->slack, session, timing->press, *mark, deadline, pins);
    return true;
}

void timing_work(Timing *timing, double seconds) {
    const Slack *slack = &timing->slack;
    question_work(&timing->slack.question, seconds);
    if (slack->question.is_open) return;
    char name[64], text[NOTICE_SIZE];
    key_press_name(&timing->press, name, sizeof name);
    timing_text(timing, text);
    log_message("%" PRId64 " %s: %" PRId64 " to %" PRId64 "; %s", timing->press.down, name, slack->early.reached,
                slack->late.reached, text);
}

void timing_text(const Timing *timing, char text[NOTICE_SIZE]) {
    const Slack *slack = &timing->slack;
    Tick ticks = slack->late.reached - slack->early.reached + 1;
    bool is_least = slack->question.is_open || slack->early.is_cut_short || slack->late.is_cut_short;
    if (!slack->pins && timing->mark[0]) snprintf(text, NOTICE_SIZE, "it no longer reaches %s", timing->mark);
    else if (!slack->pins) snprintf(text, NOTICE_SIZE, "no lob.mark follows this press");
    else if (slack->question.problem.message[0]) snprintf(text, NOTICE_SIZE, "%s", slack->question.problem.message);
    else
        snprintf(text, NOTICE_SIZE, "%s%" PRId64 " tick%s of slack to reach %s", is_least ? "at least " : "", ticks,
                 ticks == 1 ? "" : "s", slack->mark);
}

void timing_stop(Timing *timing) {
    slack_free(&timing->slack);
    *timing = (Timing){.revision = -1};
}
