program_sources += files('cli/launch.c', 'cli/examples.c', 'cli/headless.c', 'cli/new_scene.c', 'cli/options.c',
  'cli/stats.c')
program_sources += files('ui/slider.c', 'ui/ui.c')
program_sources += files('source_edit/rewrite.c', 'source_edit/tokens.c')
program_sources += files('workbench/captures.c', 'workbench/commands.c', 'workbench/playback.c',
  'workbench/save_params.c', 'workbench/scene_input.c')
program_sources += files('workbench/jump_arc.c', 'panels/arc_cards.c', 'panels/error_banner.c', 'panels/help.c', 'panels/panels.c',
  'panels/params.c', 'panels/plots.c', 'panels/timeline.c', 'workbench/trails.c')
program_sources += files('window/display.c', 'window/dispatch.c', 'window/pointer.c', 'window/window.c')
program_lua += files('cli/starter.lua', 'cli/view_model.lua')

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
