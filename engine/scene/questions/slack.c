#include "scene/questions/slack.h"

#include "base/context.h"

#include <stdlib.h>

/// On each side: how many arcs that reach the mark are kept, and how many misses are tried for their arcs.
enum { MAX_ARCS = 20, MISSES_SHOWN = 3 };
/// An arc that misses is kept until this long after the mark was due.
static const double MISS_SECONDS = 0.25;

static SlackSide *side_of(Slack *slack, Tick shift) {
    return shift < 0 ? &slack->early : &slack->late;
}

static void end_trial(Slack *slack) {
    ShiftedRun *trial = &slack->trial;
    SlackSide *side = side_of(slack, trial->shift);
    // A tick that ends in `os.exit` is never looked at.
    bool marks_last = marks_have(&trial->series.marks, slack->mark, slack->question.rerun.tick + 1) && !slack->had_mark;
    trial->reaches |= marks_last && slack->onsets_left == 1;
    side->misses += !trial->reaches;
    if (side->misses == 0) side->reached = side->tried;
    bool is_farthest = llabs(trial->shift) == session_ticks_in(slack->question.rerun.session, MAX_SLACK_SECONDS);
    side->is_cut_short = side->misses == 0 && (is_farthest || side->tried == slack->deadline);
    bool is_kept = slack->pins && (!trial->reaches || llabs(trial->shift) <= MAX_ARCS) &&
                   memory_reserve(NULL, &slack->arcs, &slack->arc_capacity, slack->arc_count + 1, sizeof *trial);
    if (is_kept) slack->arcs[slack->arc_count++] = *trial;
    else series_free(&trial->series);
    *trial = (ShiftedRun){0};
}

static bool is_open(const Slack *slack, const SlackSide *side) {
    return side->tried != side->limit && side->misses < (slack->pins ? MISSES_SHOWN : 1);
}

/// The mark may have come before in the stretch that is run again, as "landed" does. The one to reach is as many on.
static int count_onsets(const Marks *marks, const char *name, Tick first, Tick last) {
    int count = 0;
    for (const Mark *mark = marks_next_onset(marks, name, first - 1); mark && mark->tick <= last;
         mark = marks_next_onset(marks, name, mark->tick))
        count++;
    return count;
}

static bool plan(Question *question) {
    Slack *slack = (Slack *)question;
    if (slack->trial.shift != 0) end_trial(slack);
    Tick down = slack->press.down;
    bool is_early_next = is_open(slack, &slack->early) &&
                         (!is_open(slack, &slack->late) || down - slack->early.tried <= slack->late.tried - down);
    if (!is_early_next && !is_open(slack, &slack->late)) return false;
    Tick shift = (is_early_next ? --slack->early.tried : ++slack->late.tried) - down, first = down + tick_min(shift, 0);
    const Marks *marks = &question_scene(question)->series.marks;
    slack->onsets_left = count_onsets(marks, slack->mark, first, slack->mark_tick);
    slack->had_mark = marks_have(marks, slack->mark, first - 1);
    slack->trial = (ShiftedRun){
        shift, false, slack->mark_tick + tick_max(shift, 0) + session_ticks_in(question->rerun.session, MISS_SECONDS)};
    rerun_plan(&question->rerun,
               &(RerunPlan){first, slack->deadline, &slack->trial.series, VARY_PRESS, .press = slack->press, shift});
    return true;
}

static bool look(Question *question, Tick tick) {
    Slack *slack = (Slack *)question;
    ShiftedRun *trial = &slack->trial;
    if (slack->pins && !pins_record(slack->pins, question, &trial->series, tick)) return false;
    bool has_mark = marks_have(&trial->series.marks, slack->mark, tick);
    slack->onsets_left -= has_mark && !slack->had_mark;
    slack->had_mark = has_mark;
    trial->reaches = slack->onsets_left <= 0;
    if (trial->reaches) trial->last = tick;
    return !trial->reaches;
}

void slack_ask(Slack *slack, Session *session, KeyPress press, Mark mark, Tick deadline, Pins *pins) {
    Tick down = press.down, most = session_ticks_in(session, MAX_SLACK_SECONDS);
    *slack = (Slack){question_new(session, plan, look),
                     press,
                     "",
                     mark.tick,
                     deadline,
                     {down, down, tick_max(press.earliest, down - most)},
                     {down, down, tick_min(tick_min(press.latest, deadline), down + most)},
                     .pins = pins};
    snprintf(slack->mark, sizeof slack->mark, "%s", mark.name);
}

void slack_free(Slack *slack) {
    question_close(&slack->question);
    series_free(&slack->trial.series);
    for (size_t i = 0; i < slack->arc_count; i++) series_free(&slack->arcs[i].series);
    free(slack->arcs);
    *slack = (Slack){0};
}
