#include "physics/state/disturbances.h"

void add_disturbance(Disturbances *all, LobBounds region) {
    LobBounds *last = all->count > 0 ? &all->regions[all->count - 1] : NULL;
    if (last && (all->count == MAX_DISTURBANCES || bounds_overlap(*last, region))) *last = bounds_union(*last, region);
    else all->regions[all->count++] = region;
}

bool is_in_disturbance(const Disturbances *all, LobBounds bounds) {
    for (int i = 0; i < all->count; i++)
        if (bounds_overlap(all->regions[i], bounds)) return true;
    return false;
}
