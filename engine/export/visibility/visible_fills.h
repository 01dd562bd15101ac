/// Hidden-surface removal for a painter. Surfaces may be painted in any order if each is first cut where one that is
/// already there is in front of it. So what lies under a cut is whole, and no crack can show the background.
#ifndef EXPORT_VISIBILITY_VISIBLE_FILLS_H
#define EXPORT_VISIBILITY_VISIBLE_FILLS_H

#include "export/visibility/surfaces.h"

/// Convex polygons, end to end.
typedef struct Pieces {
    LIST(LobVec2) corners;
    LIST(int) counts;
} Pieces;

/// All zeros is ready for use. The lists grow in the surfaces' arena.
typedef struct Fill {
    Pieces pieces; ///< They overlap a little, so that rounding opens no crack between them.
    bool is_cut;   ///< If not, the only piece is the surface's outline.
    Pieces pending;
} Fill;

/// Finds what to paint of `surface`, after those that are marked `is_painted`. False if none of it shows.
/// Solid discs must be painted from far to near.
bool find_fill(Surfaces *surfaces, const Surface *surface, Fill *fill);

#endif
