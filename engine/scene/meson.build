program_sources += files('core/guard.c', 'core/heap.c')
program_sources += files('input/input.c', 'input/input_file.c', 'input/input_names.c', 'input/recorder.c')
program_sources += files('history/delta.c', 'history/history.c', 'history/series.c', 'history/snapshots.c')
program_sources += files('assets/mesh_cache.c', 'assets/sources.c')
program_sources += files('state/access.c', 'state/config.c', 'state/engine_modules.c', 'state/failure.c', 'state/params.c')
program_sources += files('lualib/file_handles.c', 'lualib/loading.c', 'lualib/ordered_tables.c',
  'lualib/standard_library.c')
program_sources += files('api/camera.c', 'api/config.c', 'api/input.c', 'api/mesh_files.c', 'api/params.c',
  'api/run.c', 'api/traces.c')
program_sources += files('api/drawing/commands.c', 'api/drawing/drawing.c', 'api/drawing/gfx.c',
  'api/drawing/image.c', 'api/drawing/particles.c', 'api/drawing/screen.c', 'api/drawing/shapes.c',
  'api/drawing/style.c', 'api/drawing/world.c')
program_sources += files('scene.c')
program_sources += files('reload/graph/slots.c', 'reload/graph/walk.c')
program_sources += files('reload/bytecode/bytecode.c', 'reload/bytecode/prototypes.c')
program_sources += files('reload/keep.c')
program_sources += files('session/play.c', 'session/preview.c', 'session/reload.c', 'session/seek.c',
  'session/session.c')

program_lua += files('lualib/io.lua', 'lualib/modules.lua')
program_lua += files('api/tasks.lua')
program_lua += files('realm.lua')
program_lua += files('reload/graph/graph.lua', 'reload/graph/pairing.lua')
program_lua += files('reload/bytecode/code.lua', 'reload/bytecode/formulas.lua', 'reload/bytecode/instructions.lua',
  'reload/bytecode/layouts.lua', 'reload/bytecode/values.lua')
program_lua += files('reload/assignments.lua', 'reload/builders.lua', 'reload/constructors.lua', 'reload/keep.lua',
  'reload/lists.lua', 'reload/merge.lua', 'reload/remains.lua', 'reload/standing.lua', 'reload/tweens.lua')
