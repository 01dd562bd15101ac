#include "physics/solver/links/factor.h"

/// Multiplications that one factorisation may take: for any assembly, for each row, and for each row of a tree. A tree
/// needs more only if one body has dozens of joints.
enum { BASE_BUDGET = 20000, ROW_BUDGET = 400, TREE_ROW_BUDGET = 10000 };

/// The rows on one body are all coupled, so they lie on one path of the elimination tree, from the first of them. A
/// row's entries are then the two paths of its bodies, merged.
static bool plan_row(LinkSystem *system, uint32_t row) {
    FactorRow *rows = system->factor_rows;
    const uint32_t *bodies = system->links[rows[row].link].bodies;
    uint32_t paths[2];
    for (int end = 0; end < 2; end++) {
        uint32_t *first = &system->first_rows[bodies[end]];
        if (*first == NULL_INDEX || bodies[end] == system->group->count) *first = row;
        paths[end] = *first;
    }
    rows[row].entries = (Range){(uint32_t)system->entry_count};
    rows[row].parent = NULL_INDEX;
    for (uint32_t column; (column = paths[0] < paths[1] ? paths[0] : paths[1]) < row; rows[row].entries.count++) {
        if (!slice_reserve(system->group->slice, &system->entries, &system->entry_capacity, system->entry_count + 1,
                           sizeof *system->entries))
            return false;
        system->entries[system->entry_count++].column = column;
        if (rows[column].parent == NULL_INDEX) rows[column].parent = row;
        for (int end = 0; end < 2; end++)
            if (paths[end] == column) paths[end] = rows[column].parent;
    }
    return true;
}

bool plan_factor(LinkSystem *system, const Assembly *assembly) {
    EACH_IN (const uint32_t, body, system->bodies, assembly->bodies) system->first_rows[*body] = NULL_INDEX;
    size_t first_entry = system->entry_count;
    double work = 0;
    for (uint32_t i = 0; i < assembly->rows.count; i++) {
        bool planned = plan_row(system, assembly->rows.first + i);
        double length = system->factor_rows[assembly->rows.first + i].entries.count;
        work += length * length;
        if (planned && work <= BASE_BUDGET + (i + 1.0) * (assembly->looped ? ROW_BUDGET : TREE_ROW_BUDGET)) continue;
        system->entry_count = first_entry;
        return false;
    }
    return true;
}

/// The change in one row's speed from a unit impulse along another.
static double coupling(const LinkSystem *system, uint32_t first, uint32_t second) {
    const uint32_t *ends = system->links[system->factor_rows[first].link].bodies;
    const uint32_t *others = system->links[system->factor_rows[second].link].bodies;
    const Row *a = &system->rows[first], *b = &system->rows[second];
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        int j = others[1] == ends[i];
        if (others[j] != ends[i]) continue;
        double term = system->group->motions[ends[i]].velocity.spare * lob_vec3_dot(a->force, b->force) +
                      lob_vec3_dot(a->moments[i], b->moments[j]);
        sum += i == j ? term : -term;
    }
    return sum;
}

void factor(const LinkSystem *system, const Assembly *assembly, double *work) {
    for (uint32_t k = assembly->rows.first; k < assembly->rows.first + assembly->rows.count; k++) {
        FactorRow *row = &system->factor_rows[k];
        double pivot = system->rows[k].response;
        EACH_IN (FactorEntry, entry, system->entries, row->entries) {
            const FactorRow *earlier = &system->factor_rows[entry->column];
            double sum = coupling(system, k, entry->column);
            EACH_IN (const FactorEntry, shared, system->entries, earlier->entries)
                sum -= shared->value * work[shared->column];
            work[entry->column] = sum;
            entry->value = sum * earlier->inverse_pivot;
            pivot -= sum * entry->value;
        }
        EACH_IN (const FactorEntry, entry, system->entries, row->entries) work[entry->column] = 0;
        row->inverse_pivot = system->rows[k].response > 0 ? 1 / (greater(pivot, 0) + system->rows[k].compliance) : 0;
    }
}

void substitute(const LinkSystem *system, const Assembly *assembly, double *numbers) {
    uint32_t first = assembly->rows.first, end = first + assembly->rows.count;
    for (uint32_t k = first; k < end; k++) {
        double sum = numbers[k];
        EACH_IN (const FactorEntry, entry, system->entries, system->factor_rows[k].entries)
            sum -= entry->value * numbers[entry->column];
        numbers[k] = sum;
    }
    for (uint32_t k = first; k < end; k++) numbers[k] *= system->factor_rows[k].inverse_pivot;
    for (uint32_t k = end; k-- > first;) {
        double solved = numbers[k];
        EACH_IN (const FactorEntry, entry, system->entries, system->factor_rows[k].entries)
            numbers[entry->column] -= entry->value * solved;
    }
}
