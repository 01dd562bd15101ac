subdir('bench')
cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('c')
  subdir('window')
  if sdl.found()
    subdir('fuzz')
  endif
  alias_target('test-programs', test_programs + bench_programs)
endif
