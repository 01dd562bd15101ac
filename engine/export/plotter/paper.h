/// Paper: its sizes, where a picture goes on it, and the inks that show on it.
#ifndef EXPORT_PLOTTER_PAPER_H
#define EXPORT_PLOTTER_PAPER_H

#include "render/assets/argb.h"

#include <lob/vector.h>

/// In millimetres.
enum { MIN_PAPER_SIDE = 10, MAX_PAPER_SIDE = 10000 };

typedef struct Paper {
    LobVec2 size; ///< In millimetres. Zero for none.
    bool may_turn;
} Paper;

/// A picture's place on the paper, in millimetres.
typedef struct Page {
    LobVec2 size;
    LobVec2 origin; ///< The picture's top left corner.
    double scale;   ///< Millimetres a unit.
} Page;

/// Reads a name such as "A4", or a size such as "200x150", in any letter case.
bool paper_parse(const char *text, Paper *paper);
/// Centres a picture of `size` units, as large as the margins allow.
Page page_fit(Paper paper, LobVec2 size);
/// The ink that stands on white paper for a colour that was drawn on `background`.
Argb ink_for(Argb color, Argb background);

#endif
