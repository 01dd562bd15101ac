/// An *assembly* is a set of bodies that links join, with those links. One whose equations factor cheaply, as those of
/// any chain or tree do, is solved directly. The rest, such as cloth, are solved by iteration, as soft constraints.
#ifndef PHYSICS_SOLVER_LINKS_ASSEMBLY_H
#define PHYSICS_SOLVER_LINKS_ASSEMBLY_H

#include "physics/solver/links/link_rows.h"

/// Which part of its law holds a row.
typedef enum Regime { REGIME_FREE, REGIME_AT_MIN, REGIME_AT_MAX, REGIME_DRIVEN, REGIME_LAGGING, REGIME_LEADING } Regime;

static inline bool is_at_limit(Regime regime) {
    return regime == REGIME_AT_MIN || regime == REGIME_AT_MAX;
}

typedef struct Row {
    LobVec3 force, moments[2]; ///< Of a unit impulse. The moments are scaled.
    double response;           ///< The change in speed that it makes. 0 for a row that can do nothing.
    double impulse;
    double curvature; ///< What the bend of the bodies' paths adds to the mean speed in a substep.
    Regime regime;
    bool locked; ///< Its limits are equal.
    /// The law for the present half of a substep, in speeds and impulses. The spring's impulse is `preload`, less
    /// `slope` times the speed.
    double max_speed, min_speed, preload, slope, max_drive;
    double last_curvature;
    double compliance; ///< As last factored.
    double value, last_value;
    /// The law's limits, widened to leave out an error that no load has made. Such an error is removed by moving the
    /// bodies, so that it gives them no speed.
    double min, max;
    double strain; ///< The error that the load has made.
    double total;  ///< The impulse since the row was last measured.
    LobVec3 couple;
    RowLaw law;
} Row;

typedef struct LinkConstraint {
    Link *link;
    uint32_t bodies[2]; ///< The world is the group's first `nobody`.
    Range rows;
    double span; ///< Metres. About its size, for tolerances.
    double angle;
    LobVec3 impulse, angular_impulse; ///< On `a`, so far in the slice.
    double squared_impulses;          ///< Summed over the halves of the substeps.
    bool has_axle;                    ///< It is a hinge or a wheel.
    bool breakable, broken;
} LinkConstraint;

/// A row of the sparse factorisation L D Lᵀ.
typedef struct FactorRow {
    Range entries;
    uint32_t link;
    uint32_t parent; ///< In the elimination tree.
    double inverse_pivot;
} FactorRow;

typedef struct FactorEntry {
    uint32_t column;
    double value;
} FactorEntry;

typedef struct Assembly {
    Range bodies, links, rows; ///< The links are in order of elimination, leaves first.
    bool direct, looped;
    bool all_locked; ///< No row has more than one regime.
    bool factored;
    bool torn;     ///< See Link.
    bool diverged; ///< In this slice, the bodies have turned too fast to be aimed.
} Assembly;

typedef struct LinkSystem {
    Group *group;
    Assembly *assemblies;
    uint32_t *bodies;
    LinkConstraint *links;
    Row *rows;
    FactorRow *factor_rows;
    double *work, *residuals; ///< A number for each row.
    uint32_t assembly_count, body_count, link_count, row_count;
    FactorEntry *entries;
    size_t entry_count, entry_capacity;
    uint32_t *first_rows; ///< For each of the group's bodies.
    Frame *frames;        ///< Likewise.
} LinkSystem;

// NOLINTBEGIN(bugprone-macro-parentheses): the first two are a declaration
/// Loops over a Range of an array.
#define EACH_IN(Type, item, array, range)                                                                              \
    for (Type *item = (array) + (range).first; item < (array) + (range).first + (range).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/// Finds the assemblies, and the laws of their rows.
void find_assemblies(LinkSystem *system, Group *group);

static inline Assembly *assemblies_end(const LinkSystem *system) {
    return system->assemblies ? system->assemblies + system->assembly_count : NULL;
}

static inline double link_row_speed(const Motion *a, const Motion *b, const Row *row) {
    return lob_vec3_dot(row->force, lob_vec3_sub(a->velocity.v, b->velocity.v)) +
           lob_vec3_dot(row->moments[0], a->spin.v) - lob_vec3_dot(row->moments[1], b->spin.v);
}

static inline void apply_to_row(Motion *a, Motion *b, Row *row, double impulse) {
    row->impulse += impulse;
    a->velocity.v = lob_vec3_add_scaled(a->velocity.v, row->force, impulse * a->velocity.spare);
    b->velocity.v = lob_vec3_add_scaled(b->velocity.v, row->force, -impulse * b->velocity.spare);
    a->spin.v = lob_vec3_add_scaled(a->spin.v, row->moments[0], impulse);
    b->spin.v = lob_vec3_add_scaled(b->spin.v, row->moments[1], -impulse);
}

#endif
