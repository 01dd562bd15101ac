#include "app/workbench/inquiry/inquiry.h"

#include "platform/clock.h"

/// For all the questions together, in one frame.
static const double SLICE_SECONDS = 0.012;
/// While the scene plays, the tree waits this many times as long as it took to read.
static const double TREE_REST = 6;

void inquiry_begin(Inquiry *inquiry, Playback *playback) {
    *inquiry = (Inquiry){playback, .pins = {playback->session}};
}

void inquiry_free(Inquiry *inquiry) {
    asking_stop(&inquiry->asking);
    tuning_stop(&inquiry->tuning, inquiry->playback);
    timing_stop(&inquiry->timing);
    pins_free(&inquiry->pins);
    inspection_free(&inquiry->inspection);
}

/// The futures across a slider's range do not depend on where that slider stands.
void inquiry_note_change(Inquiry *inquiry) {
    const Playback *playback = inquiry->playback;
    inquiry->tree_is_stale = true;
    question_close(&inquiry->inspection.question);
    bool is_own_move = playback->is_moving_param &&
                       strcmp(playback->param_move.param.name, inquiry->tuning.futures.search.param.name) == 0;
    if (!is_own_move) tuning_stop(&inquiry->tuning, inquiry->playback);
}

static bool update_tree(Inquiry *inquiry, Notice *notice) {
    Session *session = inquiry->playback->session;
    Question *question = &inquiry->inspection.question;
    double start = clock_now();
    if (!inquiry->is_inspecting) return false;
    if (inquiry->tree_is_stale && (session_is_stopped(session) || start >= inquiry->tree_due)) {
        inspection_ask(&inquiry->inspection, session, session_is_stopped(session));
        inquiry->tree_is_stale = false;
    }
    if (!question->is_open) return false;
    question_work(question, SLICE_SECONDS);
    inquiry->tree_due = clock_now() + TREE_REST * (clock_now() - start);
    if (question->problem.message[0]) notice_show(notice, COLOR_ERROR, question->problem.message);
    return true;
}

/// The first that has work gets the rest of the slice.
static bool update_rest(Inquiry *inquiry, Notice *notice, double seconds) {
    Playback *playback = inquiry->playback;
    bool is_paused = playback->session->is_paused;
    if (!is_paused) timing_stop(&inquiry->timing);
    bool had_fan = inquiry->tuning.futures.pins != NULL,
         tunes = tuning_update(&inquiry->tuning, &inquiry->pins, is_paused);
    if (asking_question(&inquiry->asking)) asking_work(&inquiry->asking, playback, seconds);
    else if (tunes) tuning_work(&inquiry->tuning, playback, seconds);
    else if (timing_update(&inquiry->timing, &inquiry->pins)) timing_work(&inquiry->timing, seconds);
    else return had_fan && !inquiry->tuning.futures.pins;
    const LobError *problem = &inquiry->tuning.futures.question.problem;
    if (tunes && problem->message[0]) notice_show(notice, COLOR_ERROR, problem->message);
    return true;
}

bool inquiry_update(Inquiry *inquiry, Notice *notice) {
    const Session *session = inquiry->playback->session;
    Pins *pins = &inquiry->pins;
    if (session->state == SESSION_BLANK || session_has_goal(session)) return false;
    double end = clock_now() + SLICE_SECONDS;
    bool has_worked = update_tree(inquiry, notice), has_pins = pins_update(pins);
    if (has_pins) pins_work(pins, SLICE_SECONDS / 2);
    has_worked |= update_rest(inquiry, notice, end - clock_now());
    if (has_pins && !has_worked && pins_update(pins)) pins_work(pins, end - clock_now());
    if (pins->problem.message[0]) notice_print(notice, COLOR_ERROR, "unpinned %s", pins->problem.message);
    pins->problem = (LobError){""};
    bool is_playing = !session_is_stopped(session);
    inquiry->has_work = is_playing ? pins->far.question.is_open : has_worked || has_pins;
    return has_worked || has_pins;
}

bool inquiry_can_stop(const Inquiry *inquiry) {
    return asking_question(&inquiry->asking) || inquiry->pins.far.question.is_open || inquiry->tuning.futures.pins ||
           inquiry->timing.has_press;
}

void inquiry_stop(Inquiry *inquiry) {
    asking_stop(&inquiry->asking);
    pins_stop(&inquiry->pins);
    tuning_stop(&inquiry->tuning, inquiry->playback);
    inquiry->tuning.pointed[0] = '\0';
    timing_stop(&inquiry->timing);
}

bool inquiry_select_at(Inquiry *inquiry, const View *view, LobVec2 position) {
    Expression body;
    if (!inquiry->is_inspecting || !inspect_body_at(inquiry->playback->session, view, position, &body)) return false;
    tree_select(&inquiry->inspection.view, &body);
    inquiry->tree_is_stale = true;
    return true;
}
