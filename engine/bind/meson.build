bind_sources = files('check.c', 'errors.c', 'fields.c', 'module.c', 'types.c')
subdir('math')
subdir('geometry')
subdir('physics')
subdir('motion')

bind = static_library('lob-bind', bind_sources,
  dependencies: [core_dependency, lua_headers], gnu_symbol_visibility: 'hidden')
bind_dependency = declare_dependency(link_with: bind, dependencies: [core_dependency, lua])

# The interpreter that loads the module supplies Lua itself.
lua_module = shared_module('lob', link_whole: bind, dependencies: core_dependency, name_prefix: '', name_suffix: 'so')
