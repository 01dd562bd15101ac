program_sources += files('app.c', 'examples.c', 'headless.c', 'options.c', 'stats.c')
program_lua += files('view_model.lua')
program_arguments += '-DLOB_SOURCE_ROOT="@0@"'.format(meson.project_source_root())
subdir('window')
