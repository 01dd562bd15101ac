cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('c')
endif
subdir('bench')
