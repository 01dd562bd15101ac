program_sources += files('camera.c', 'delta.c', 'engine_files.c', 'failure.c', 'file_handles.c', 'guard.c', 'heap.c', 'input.c',
  'input_file.c', 'input_names.c', 'input_services.c', 'loading.c', 'mesh_files.c', 'ordered_tables.c', 'params.c', 'reload.c',
  'scene.c', 'services.c', 'session.c', 'snapshots.c', 'sources.c', 'standard_library.c', 'trial.c')
program_lua += files('io.lua', 'modules.lua', 'realm.lua', 'tasks.lua')
subdir('drawing')
subdir('keep')
