program_dependencies += [dependency('SDL2_gfx'), dependency('SDL2_image'), dependency('SDL2_ttf', version: '>= 2.0.18'),
  dependency('fontconfig')]
program_sources += files('camera.c', 'canvas.c', 'draw_list.c', 'facets.c', 'fills.c', 'fonts.c', 'image.c',
  'image_files.c', 'image_header.c', 'lens.c', 'overlay.c', 'project_grid.c', 'project_mesh.c', 'projector.c',
  'rounds.c', 'swarm.c', 'text.c', 'world.c')

# The inner loops are built once for any processor, and on x86-64 again for AVX2; the canvas picks when it is made.
kernel_builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {'avx2': ['-mavx2', '-DFOR_AVX2']}
endif
foreach name, flags : kernel_builds
  kernels = static_library('lob-kernels-' + name, 'kernels/stamps.c', 'kernels/strokes.c',
    c_args: flags, include_directories: includes)
  program_dependencies += declare_dependency(link_with: kernels)
endforeach
