x11 = dependency('x11', required: false)
if x11.found()
  test_programs += executable('desktop', 'desktop.c', include_directories: includes, dependencies: x11,
    build_by_default: false)
endif
