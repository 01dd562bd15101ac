#include "physics/state/disturbances.h"

void add_disturbance(Disturbances *all, LobBounds region) {
    LobBounds *best = all->regions;
    double least_growth = INFINITY;
    for (LobBounds *known = all->regions; known < all->regions + all->count; known++) {
        if (bounds_contain(*known, region)) return;
        double growth = bounds_half_area(bounds_union(*known, region)) - bounds_half_area(*known);
        if (growth < least_growth) least_growth = growth, best = known;
    }
    if (all->count < MAX_DISTURBANCES) all->regions[all->count++] = region;
    else *best = bounds_union(*best, region);
}

bool is_in_disturbance(const Disturbances *all, LobBounds bounds) {
    for (int i = 0; i < all->count; i++)
        if (bounds_overlap(all->regions[i], bounds)) return true;
    return false;
}
