# Each folder names its test files, without `_test.c`; one that needs more than liblob adds to `needs`.
test_programs = []
foreach folder : ['base', 'math', 'geometry', 'physics', 'motion'] + (sdl.found() ? ['render', 'scene', 'starved', 'limits', 'app'] : [])
  needs = [core_dependency, cmocka]
  subdir(folder)
  foreach name : names
    test_programs += executable(folder + '_' + name + '_test', folder / name + '_test.c',
      dependencies: needs, build_by_default: false)
  endforeach
endforeach
