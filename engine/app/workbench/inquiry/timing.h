/// The press that the user has selected on the timeline, and its slack.
#ifndef APP_WORKBENCH_INQUIRY_TIMING_H
#define APP_WORKBENCH_INQUIRY_TIMING_H

#include "app/ui/notice.h"
#include "scene/questions/slack.h"

/// Starts zeroed.
typedef struct Timing {
    bool has_press;
    KeyPress press;
    char mark[MAX_MARK_NAME + 1]; ///< The next when it was selected. An edit that loses it must not pass for a success.
    int revision;                 ///< The session's, when the slack was asked for; -1 if it has yet to be.
    Slack slack;                  ///< Zeroed if the mark does not follow the press.
} Timing;

/// Selects the press at that index of the input log, or deselects it if it is selected.
void timing_toggle(Timing *timing, const Session *session, size_t index);
/// Asks again if the run has changed, and says whether there is work.
bool timing_update(Timing *timing, Pins *pins);
void timing_work(Timing *timing, double seconds);
/// Such as "9 ticks of slack to reach landed".
void timing_text(const Timing *timing, char text[NOTICE_SIZE]);
/// Deselects the press.
void timing_stop(Timing *timing);

#endif
