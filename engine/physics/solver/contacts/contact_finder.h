/// What the narrow phase's two halves share, while they work on one body.
#ifndef PHYSICS_SOLVER_CONTACTS_CONTACT_FINDER_H
#define PHYSICS_SOLVER_CONTACTS_CONTACT_FINDER_H

#include "physics/collision/manifold.h"
#include "physics/solver/contacts/narrow_phase.h"

typedef struct ContactFinder {
    Group *group;
    Zone *zone;
    uint32_t index;
    SolverBody *body;
    const uint32_t *old_words;     ///< Where `body->contacts` are.
    double compression_scale;      ///< Shorter substeps make stiffer springs, which are compressed less.
    double force_scale, max_force; ///< See `limit_old_forces`.
    double horizon;                ///< Seconds to look ahead.
    double sag;                    ///< How far forces may take the body from a straight path in that time.
} ContactFinder;

/// Two pieces, and how they move.
typedef struct Encounter {
    const ConvexPiece *a, *b;
    LobVec3 velocity;             ///< Of the body's centre, relative to the other thing there.
    LobVec3 spin;                 ///< Likewise.
    LobVec3 travel;               ///< Of piece `a` relative to piece `b`, to the horizon, but for turning.
    double swing;                 ///< The most that turning adds to that.
    double size;                  ///< Of the smaller body.
    const ContactConstraint *old; ///< The contact that the two had, or NULL.
} Encounter;

static inline double margin_of(const ContactFinder *finder, const Encounter *encounter) {
    return SPECULATIVE_RATIO * encounter->size + finder->sag;
}

/// Finds the points that may touch before the horizon. They are placed as if on the body where it now is, and `lead` is
/// set to the seconds after which they were measured. False if there are none.
bool measure_encounter(const ContactFinder *finder, const Encounter *encounter, Manifold *manifold, double *lead);
/// Drops the points that cannot touch before the horizon. False if none is left.
bool keep_near_points(const ContactFinder *finder, const Encounter *encounter, Manifold *manifold);
/// Appends a contact with the manifold's points and the forces of `old`, for the caller to complete. NULL if the zone
/// must wait for room.
ContactConstraint *add_contact(const ContactFinder *finder, Manifold *manifold, const ContactConstraint *old,
                               double size, bool turning);

/// The same for a copy of an old contact, whose separations the last slice has kept up to date.
ContactConstraint *recycle_contact(const ContactFinder *finder, const ContactConstraint *old);

/// False if the zone must wait for room.
bool find_collider_contacts(const ContactFinder *finder);

#endif
