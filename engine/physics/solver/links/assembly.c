#include "physics/solver/links/assembly.h"

#include "physics/solver/links/factor.h"

/// In `first_rows`, while the assemblies are being found.
enum { UNSEEN, QUEUED, DONE };

static void queue_body(LinkSystem *system, uint32_t index) {
    system->first_rows[index] = QUEUED;
    system->bodies[system->body_count++] = index;
}

/// Lists the links breadth first. Returns whether any leads to the world.
static bool search_from(LinkSystem *system, uint32_t root) {
    const Group *group = system->group;
    const LobWorld *world = group->slice->world;
    bool anchored = false;
    uint32_t next = system->body_count;
    for (queue_body(system, root); next < system->body_count; next++) {
        const Body *body = group->bodies[system->bodies[next]].body;
        for (Link *link = next_link_of(world, body, NULL); link; link = next_link_of(world, body, link)) {
            const Body *other = other_end(link, body);
            uint32_t index = other ? index_in(group, other) : group->count;
            anchored |= !other;
            if (other && system->first_rows[index] == DONE) continue;
            if (other && system->first_rows[index] == UNSEEN) queue_body(system, index);
            bool is_a = link->def.a.id.index == body->slot.index;
            system->links[system->link_count++] = (LinkConstraint){
                link, {is_a ? system->bodies[next] : index, is_a ? index : system->bodies[next]}, .angle = link->angle};
        }
        system->first_rows[system->bodies[next]] = DONE;
    }
    return anchored;
}

static void add_assembly(LinkSystem *system, uint32_t root) {
    Assembly *assembly = &system->assemblies[system->assembly_count++];
    *assembly = (Assembly){{system->body_count}, {system->link_count}};
    bool anchored = search_from(system, root);
    assembly->bodies.count = system->body_count - assembly->bodies.first;
    assembly->links.count = system->link_count - assembly->links.first;
    assembly->looped = assembly->links.count >= assembly->bodies.count + anchored;
    for (LinkConstraint *low = system->links + assembly->links.first, *high = system->links + system->link_count - 1;
         low < high; low++, high--) {
        LinkConstraint swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

static double span_of(const Link *link) {
    double span = is_joint(link->def.kind) ? 0 : link->def.length;
    for (int end = 0; end < 2; end++) {
        const Body *body = find_body(end ? link->def.b : link->def.a);
        if (body) span += body->geometry.size + lob_vec3_distance(link->ends[end], body_pivot(body));
    }
    return span > 0 ? span : CONTACT_MARGIN;
}

static void add_rows(LinkSystem *system, Assembly *assembly, uint32_t *count) {
    assembly->rows.first = *count;
    assembly->all_locked = true;
    EACH_IN (LinkConstraint, link, system->links, assembly->links) {
        const LobLinkDef *def = &link->link->def;
        RowLaw laws[MAX_LINK_ROWS];
        link->rows = (Range){*count, (uint32_t)link_laws(def, laws)};
        link->span = span_of(link->link);
        link->has_axle = def->kind == LOB_LINK_HINGE || def->kind == LOB_LINK_WHEEL;
        link->breakable = isfinite(def->break_force) || isfinite(def->break_torque);
        for (uint32_t i = 0; i < link->rows.count; i++, ++*count) {
            system->rows[*count].law = laws[i];
            system->factor_rows[*count].link = (uint32_t)(link - system->links);
            system->rows[*count].locked = laws[i].min == laws[i].max;
            assembly->all_locked &= system->rows[*count].locked;
        }
    }
    assembly->rows.count = *count - assembly->rows.first;
}

void find_assemblies(LinkSystem *system, Group *group) {
    *system = (LinkSystem){group};
    Slice *slice = group->slice;
    size_t bodies = 0, ends = 0;
    for (uint32_t i = 0; slice->world->links.count > 0 && i < group->count; i++) {
        bodies += group->bodies[i].body->link_count > 0;
        ends += group->bodies[i].body->link_count;
    }
    if (bodies == 0) return;
    system->assemblies = slice_take(slice, bodies, sizeof *system->assemblies);
    system->bodies = slice_take(slice, bodies, sizeof *system->bodies);
    system->links = slice_take(slice, ends, sizeof *system->links);
    system->first_rows = slice_take_zeroed(slice, group->count + 1, sizeof *system->first_rows);
    system->frames = slice_take(slice, group->count + 1, sizeof *system->frames);
    for (uint32_t i = 0; i < group->count && !slice->out_of_memory; i++)
        if (group->bodies[i].body->link_count > 0 && system->first_rows[i] == UNSEEN) add_assembly(system, i);
    for (uint32_t i = 0; i < system->link_count; i++)
        system->row_count += (uint32_t)link_laws(&system->links[i].link->def, (RowLaw[MAX_LINK_ROWS]){{0}});
    system->rows = slice_take_zeroed(slice, system->row_count, sizeof *system->rows);
    system->factor_rows = slice_take(slice, system->row_count, sizeof *system->factor_rows);
    system->work = slice_take_zeroed(slice, system->row_count, sizeof *system->work);
    system->residuals = slice_take(slice, system->row_count, sizeof *system->residuals);
    uint32_t count = 0;
    for (uint32_t i = 0; i < system->assembly_count && !slice->out_of_memory; i++) {
        add_rows(system, &system->assemblies[i], &count);
        system->assemblies[i].direct = plan_factor(system, &system->assemblies[i]);
    }
}
