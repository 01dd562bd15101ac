#include "scene/profiler.h"

#include "platform/clock.h"
#include "scene/core/guard.h"
#include "scene/scene.h"
#include "scene/state/access.h"
#include "scene/state/engine_modules.h"

#include <stdio.h>
#include <stdlib.h>

/// What it makes in the heap is gone at the next reset, so only older functions can be known by their address.
static int read_call_names(lua_State *L) {
    Sampler *sampler = lua_touserdata(L, 1);
    lua_newtable(L);
    uint64_t first_new = serial_of(L, -1);
    push_engine_module(L, "scene/call_names");
    int list = lua_gettop(L);
    size_t count = lua_rawlen(L, list) / 2;
    guard_hold();
    sampler->names = calloc(count, sizeof *sampler->names);
    guard_release();
    for (size_t i = 0; sampler->names && i < count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, 2 * (lua_Integer)i + 1);
        lua_rawgeti(L, list, 2 * (lua_Integer)i + 2);
        CallName name = {serial_of(L, -2) < first_new ? lua_topointer(L, -2) : NULL, lua_tocfunction(L, -2)};
        snprintf(name.text, sizeof name.text, "%s", lua_tostring(L, -1));
        sampler->names[sampler->name_count++] = name;
    }
    return 0;
}

void profiler_attach(Profiler *profiler, Scene *scene) {
    profiler_free(profiler);
    scene_call(scene, read_call_names, &profiler->sampler); // if it fails, lines are still counted
    scene_reset(scene);
    scene->profiler = profiler;
}

void profiler_free(Profiler *profiler) {
    profile_free(&profiler->ticks);
    profile_free(&profiler->set_up);
    free(profiler->sampler.names);
    *profiler = (Profiler){0};
}

static void begin(Profiler *profiler, Profile *profile) {
    profiler->sampler.profile = profile;
    profiler->known_lines = profile->lines.count;
    guard_set_sampler(sampler_take, &profiler->sampler);
    profiler->started_at = clock_now();
}

void profiler_begin_set_up(Scene *scene) {
    if (!scene->profiler) return;
    profile_free(&scene->profiler->set_up);
    begin(scene->profiler, &scene->profiler->set_up);
}

void profiler_begin_tick(Scene *scene) {
    Profiler *profiler = scene->profiler;
    if (!profiler) return;
    if (profiler->accepted_saves != scene->sources.accepted_saves) profile_free(&profiler->ticks);
    profiler->accepted_saves = scene->sources.accepted_saves;
    begin(profiler, &profiler->ticks);
}

static void describe_line(const Sources *sources, ProfileEntry *entry) {
    const FileContents *file = sources_find(sources, entry->name) >= 0 ? sources_saved(sources, entry->name) : NULL;
    if (file && !file->problem)
        copy_source_line(entry->text, sizeof entry->text, file_contents_text(file), entry->line);
}

void profiler_end(Scene *scene) {
    Profiler *profiler = scene->profiler;
    Profile *profile = profiler ? profiler->sampler.profile : NULL;
    if (!profile) return;
    profile->seconds += clock_now() - profiler->started_at;
    profile->runs++;
    guard_set_sampler(NULL, NULL);
    profiler->sampler.profile = NULL;
    for (size_t i = profiler->known_lines; i < profile->lines.count; i++)
        describe_line(&scene->sources, &profile->lines.entries[i]);
}
