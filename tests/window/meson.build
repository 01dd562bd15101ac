x11 = dependency('x11', required: false)
if sdl.found() and x11.found()
  test_programs += executable('desktop', 'desktop.c', c_args: posix_arguments, dependencies: [core_dependency, x11],
    build_by_default: false)
  test_programs += shared_module('pad', 'pad.c', c_args: '-D_GNU_SOURCE', name_prefix: '',
    dependencies: [sdl, cc.find_library('dl', required: false)], build_by_default: false)
endif
