/// The one test of whether two things meet, for contacts, sensors and queries.
#ifndef PHYSICS_STATE_FILTER_H
#define PHYSICS_STATE_FILTER_H

#include <lob/world.h>

/// A zeroed filter meets everything.
typedef struct Filter {
    uint64_t layer;   ///< One bit; or none, for a query, which nothing can reject.
    uint64_t rejects; ///< A bit for each layer.
    uint32_t group;
} Filter;

static inline Filter query_filter(LobFilter filter) {
    return (Filter){.rejects = filter.has_meets ? ~filter.meets : 0};
}

static inline Filter filter_of(LobFilter filter, uint32_t group) {
    return (Filter){UINT64_C(1) << filter.layer, query_filter(filter).rejects, group};
}

static inline bool filters_meet(Filter a, Filter b) {
    return ((a.layer & b.rejects) | (b.layer & a.rejects)) == 0 && (a.group == 0 || a.group != b.group);
}

static inline bool same_filter(LobFilter a, LobFilter b) {
    return a.layer == b.layer && a.has_meets == b.has_meets && a.meets == b.meets;
}

#endif
