/// The engine's own Lua files, embedded at build time.
#ifndef SCENE_STATE_ENGINE_FILES_H
#define SCENE_STATE_ENGINE_FILES_H

typedef struct EngineFile {
    const char *name, *text;
} EngineFile;

/// Named by their paths under engine/, without `.lua`. The list ends with a NULL name.
extern const EngineFile engine_files[];

/// NULL if there is none of that name.
const char *engine_file(const char *name);

#endif
