program_sources += files('app.c', 'examples.c', 'headless.c', 'new_scene.c', 'options.c', 'stats.c')
program_lua += files('starter.lua', 'view_model.lua')
subdir('window')

# The program finds its data from its own folder, so that the prefix can move.
data_folder = get_option('datadir') / 'lob'
way_to_data = data_folder
foreach folder : get_option('bindir').split('/')
  way_to_data = '..' / way_to_data
endforeach
if get_option('bindir').startswith('/')
  way_to_data = get_option('prefix') / data_folder
endif
program_arguments += '-DLOB_DATA_FOLDER="@0@"'.format(way_to_data)

foreach name, source : {'examples': 'scripts', 'definitions': 'include/lua'}
  install_subdir(meson.project_source_root() / source, install_dir: data_folder / name, strip_directory: true)
  run_command('ln', '-sfn', meson.project_source_root() / source, meson.current_build_dir() / '..' / 'lob-' + name,
    check: true)
endforeach
