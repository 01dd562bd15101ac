if sdl.found()
  executable('lines', 'lines.c', dependencies: program_dependency, build_by_default: false)
endif
