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
