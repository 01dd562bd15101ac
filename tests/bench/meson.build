# `run` builds these as it needs them. They are built with the tests too, so that they keep compiling.
bench_programs = []
foreach name : ['bodies', 'bullets', 'characters', 'elementary', 'particles', 'pit', 'tiles']
  bench_programs += executable(name, name + '.c', dependencies: core_dependency, c_args: posix_arguments,
    build_by_default: false)
endforeach
if assimp.found()
  bench_programs += executable('mesh_files', 'mesh_files.c', dependencies: core_dependency, build_by_default: false)
endif
if sdl.found()
  foreach name : ['fields', 'lines', 'questions', 'timeline', 'workbench']
    bench_programs += executable(name, name + '.c', dependencies: program_dependency, c_args: posix_arguments,
      build_by_default: false)
  endforeach
endif
