/// The public functions of links.
#include "physics/state/validation.h"
#include "physics/state/world_state.h"

static Link *find_link(LobLink link) {
    return link.id.world ? handle_pool_find(&link.id.world->links, link.id) : NULL;
}

LobLinkDef lob_default_link(LobLinkKind kind) {
    return (LobLinkDef){kind, .length = -1, .stiffness = kind == LOB_LINK_SPRING ? 100 : 0};
}

static bool valid_end(const LobWorld *world, const char *name, LobBody body, LobError *error) {
    if (!body.id.world) return error_set(error, "%s must be a body", name);
    if (body.id.world != world) return error_set(error, "%s belongs to another world", name);
    return find_body(body) || error_set(error, "%s has been removed", name);
}

static bool valid_link(const LobWorld *world, const LobLinkDef *def, LobError *error) {
    if (def->kind > LOB_LINK_ROPE) return error_set(error, "a link must be a spring, a rod or a rope");
    if (!valid_end(world, "a", def->a, error) || (def->b.id.world && !valid_end(world, "b", def->b, error)))
        return false;
    if (find_body(def->a) == find_body(def->b)) return error_set(error, "a and b must be two different bodies");
    return valid_vector("b", def->anchor, error) &&
           (def->length < 0 || valid_number("length", def->length, 0, error)) &&
           valid_number("stiffness", def->stiffness, 0, error) && valid_number("damping", def->damping, 0, error);
}

static void ends_of(const LobLinkDef *def, LobVec3 *a, LobVec3 *b) {
    const Body *first = find_body(def->a), *second = find_body(def->b);
    *a = first ? first->def.position : lob_vec3(0, 0, 0);
    *b = second ? second->def.position : def->anchor;
}

static void attach(Link *link, const LobLinkDef *def) {
    LobVec3 a, b;
    ends_of(def, &a, &b);
    link->def = *def;
    if (def->length < 0) link->def.length = lesser(lob_vec3_distance(a, b), LOB_MAX_MAGNITUDE);
    link->changed = true;
    for (int end = 0; end < 2; end++) {
        Body *body = find_body(end ? def->b : def->a);
        if (!body) continue;
        link->next_of[end] = body->first_link;
        body->first_link = link->slot.index;
        body->link_count++;
        body_wake(body);
    }
}

static void detach(const LobWorld *world, const Link *link) {
    for (int end = 0; end < 2; end++) {
        Body *body = find_body(end ? link->def.b : link->def.a);
        if (!body) continue;
        uint32_t *place = &body->first_link;
        while (*place != link->slot.index) {
            Link *before = handle_pool_at(&world->links, *place);
            place = &before->next_of[before->def.a.id.index != body->slot.index];
        }
        *place = link->next_of[end];
        body->link_count--;
        body->crowded = false;
        body_wake(body);
    }
}

LobLink lob_link_create(LobWorld *world, const LobLinkDef *def, LobError *error) {
    Link *link = valid_link(world, def, error) ? handle_pool_add(world->context, &world->links, "links", error) : NULL;
    if (link) attach(link, def);
    return (LobLink){id_of(world, link)};
}

void lob_link_remove(LobLink link) {
    Link *record = find_link(link);
    if (!record) return;
    detach(link.id.world, record);
    link.id.world->bodies_changed = true;
    handle_pool_remove(&link.id.world->links, &record->slot);
}

bool lob_link_exists(LobLink link) {
    return find_link(link) != NULL;
}

LobLinkDef lob_link_get(LobLink link) {
    const Link *record = find_link(link);
    return record ? record->def : lob_default_link(LOB_LINK_SPRING);
}

static bool same_link(const LobLinkDef *a, const LobLinkDef *b) {
    return a->kind == b->kind && find_body(a->a) == find_body(b->a) && find_body(a->b) == find_body(b->b) &&
           lob_vec3_equal(a->anchor, b->anchor) && a->length == b->length && a->stiffness == b->stiffness &&
           a->damping == b->damping;
}

bool lob_link_set(LobLink link, const LobLinkDef *def, LobError *error) {
    Link *record = find_link(link);
    if (!record) return error_set(error, "the link has been removed");
    if (!valid_link(link.id.world, def, error)) return false;
    if (same_link(def, &record->def)) return true;
    detach(link.id.world, record);
    attach(record, def);
    return true;
}

void lob_link_ends(LobLink link, LobVec3 *a, LobVec3 *b) {
    LobLinkDef def = lob_link_get(link);
    ends_of(&def, a, b);
}

LobLink lob_world_first_link(LobWorld *world) {
    return (LobLink){id_of(world, handle_pool_at(&world->links, world->links.first))};
}

LobLink lob_link_next(LobLink link) {
    return link.id.world ? (LobLink){handle_pool_next(&link.id.world->links, link.id)} : link;
}
