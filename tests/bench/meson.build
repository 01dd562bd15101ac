# `run` builds these as it needs them.
foreach name : ['particles', 'pit']
  executable(name, name + '.c', dependencies: core_dependency, c_args: posix_arguments, build_by_default: false)
endforeach
if sdl.found()
  foreach name : ['lines', 'workbench']
    executable(name, name + '.c', dependencies: program_dependency, c_args: posix_arguments, build_by_default: false)
  endforeach
endif
