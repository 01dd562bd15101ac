subdir('bench')
cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('c')
  subdir('window')
  alias_target('test-programs', test_programs + bench_programs)
endif
