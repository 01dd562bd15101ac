# Each folder adds to the sources and dependencies of the layer it belongs to.
core_sources = []
core_dependencies = [cc.find_library('m', required: false), dependency('threads')]
subdir('base')
subdir('math')
subdir('geometry')
subdir('physics')
subdir('motion')

# The program, the Lua module and the tests link this archive, and so reach private functions too.
core = static_library('lob-core', core_sources,
  include_directories: includes, dependencies: core_dependencies, gnu_symbol_visibility: 'hidden')
core_dependency = declare_dependency(link_with: core, include_directories: includes, dependencies: core_dependencies)
liblob = shared_library('lob', link_whole: core, dependencies: core_dependencies, version: meson.project_version())

subdir('bind')

sdl = dependency('sdl2', version: '>= 2.0.18', required: get_option('program'))
if sdl.found()
  program_sources = []
  program_lua = []
  program_arguments = []
  program_dependencies = [bind_dependency, sdl]
  subdir('render')
  subdir('export')
  subdir('scene')
  subdir('app')

  embed = executable('embed', '../tools/embed.c', native: true)
  program_sources += custom_target('engine-files',
    input: program_lua, output: 'embedded.c', command: [embed, '@OUTPUT@', '@INPUT@'])
  program = static_library('lob-program', program_sources, c_args: program_arguments, dependencies: program_dependencies)
  program_dependency = declare_dependency(link_whole: program, dependencies: program_dependencies)
  lob = executable('lob', 'app/main.c', dependencies: program_dependency)
endif
