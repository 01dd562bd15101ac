subdir('bench')
cmocka = dependency('cmocka', required: get_option('tests'))
mpfr = dependency('mpfr', version: '>= 4.2', required: get_option('tests'))
if cmocka.found()
  subdir('c')
  if mpfr.found()
    test_programs += executable('elementary_tables', '../tools/elementary_tables.c',
      include_directories: includes, dependencies: [core_dependencies, mpfr], build_by_default: false)
  endif
  subdir('window')
  if sdl.found()
    subdir('fuzz')
  endif
  alias_target('test-programs', test_programs + bench_programs)
endif
