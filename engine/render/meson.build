program_dependencies += [dependency('SDL2_gfx'), dependency('SDL2_image'), dependency('SDL2_ttf', version: '>= 2.0.18')]
program_sources += files('assets/fonts.c', 'assets/image.c', 'assets/image_files.c', 'assets/image_header.c')
program_sources += files('camera.c', 'draw_list.c')
program_sources += files('project/grid.c', 'project/mesh.c', 'project/projection.c', 'project/projector.c')
program_sources += files('raster/canvas.c', 'raster/sdl_fills.c', 'raster/instances.c', 'raster/overlay.c',
  'raster/rounded_boxes.c', 'raster/text.c', 'raster/triangles.c', 'raster/passes_3d.c')

# The inner loops are built once for any processor, and on x86-64 again for AVX2; the canvas picks when it is made.
kernel_builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {'avx2': ['-mavx2', '-DFOR_AVX2']}
endif
foreach name, flags : kernel_builds
  kernels = static_library('lob-kernels-' + name, 'raster/kernels/splat_meshes.c', 'raster/kernels/lines.c',
    c_args: flags, include_directories: includes)
  program_dependencies += declare_dependency(link_with: kernels)
endforeach
