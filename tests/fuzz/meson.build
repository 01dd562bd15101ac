# `run` links these with libFuzzer. They are compiled with the tests too, so that they keep compiling.
test_programs += static_library('fuzz-targets', 'bytecode.c', 'color.c', 'image_header.c', 'input_file.c',
  'mesh_text.c', 'options.c', 'rewrite.c',
  c_args: posix_arguments, dependencies: program_dependency.partial_dependency(compile_args: true, includes: true),
  build_by_default: false)
