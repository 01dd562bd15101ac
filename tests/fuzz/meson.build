# `run` links these with libFuzzer. They are compiled with the tests too, so that they keep compiling.
test_programs += static_library('fuzz-targets', 'bytecode.c', 'color.c', 'decimal.c', 'gltf.c', 'image_header.c',
  'input_file.c', 'obj.c', 'off.c', 'options.c', 'ply.c', 'rewrite.c', 'stl.c',
  c_args: posix_arguments, dependencies: program_dependency.partial_dependency(compile_args: true, includes: true),
  build_by_default: false)
