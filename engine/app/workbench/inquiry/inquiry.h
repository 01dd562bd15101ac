/// All the questions that the window has open. They share a slice of each frame, so that it keeps drawing.
#ifndef APP_WORKBENCH_INQUIRY_INQUIRY_H
#define APP_WORKBENCH_INQUIRY_INQUIRY_H

#include "app/workbench/inquiry/asking.h"
#include "app/workbench/inquiry/timing.h"
#include "app/workbench/inquiry/tuning.h"
#include "scene/questions/inspection.h"

/// It must not move.
typedef struct Inquiry {
    Playback *playback;
    bool is_inspecting;
    Inspection inspection;
    bool tree_is_stale;
    double tree_due; ///< On `clock_now`. A large scene that is playing is read less often.

    Pins pins;
    Asking asking;
    Tuning tuning;
    Timing timing;
    bool has_work;
} Inquiry;

void inquiry_begin(Inquiry *inquiry, Playback *playback);
void inquiry_free(Inquiry *inquiry);

/// The session has moved or changed.
void inquiry_note_change(Inquiry *inquiry);
/// Works a slice, and says whether it has done anything to show.
bool inquiry_update(Inquiry *inquiry, Notice *notice);
/// Whether `inquiry_stop` has anything to stop.
bool inquiry_can_stop(const Inquiry *inquiry);
void inquiry_stop(Inquiry *inquiry);

/// While the inspector is open, selects the body at a place on the screen. False if there is none.
bool inquiry_select_at(Inquiry *inquiry, const View *view, LobVec2 position);

#endif
