program_dependencies += [dependency('SDL2_gfx'), dependency('SDL2_image'), dependency('SDL2_ttf', version: '>= 2.0.18'),
  dependency('freetype2', include_type: 'system')]
program_sources += files('assets/fonts.c', 'assets/image.c', 'assets/image_files.c', 'assets/image_header.c',
  'assets/outlines.c', 'assets/text_mesh.c')
program_sources += files('camera.c', 'draw_list.c', 'drawn_tiles.c')
program_sources += files('project/back_faces.c', 'project/ball_meshes.c', 'project/balls.c', 'project/creases.c',
  'project/grid.c', 'project/mesh.c', 'project/overlay.c', 'project/pen.c', 'project/projection.c',
  'project/projector.c', 'project/scales.c', 'project/strokes.c', 'project/tile_outline.c', 'project/tiles.c',
  'project/visible_cells.c')
program_sources += files('raster/bands.c', 'raster/canvas.c', 'raster/cost.c', 'raster/discs.c', 'raster/dots.c',
  'raster/immediate.c', 'raster/instances.c', 'raster/overlay.c', 'raster/passes_3d.c', 'raster/rounded_boxes.c',
  'raster/sdl_fills.c', 'raster/splats.c', 'raster/text.c')

# The inner loops are built once for any processor, and on x86-64 again for AVX2; `canvas_create` picks a build.
kernel_sources = files('raster/kernels/composite.c', 'raster/kernels/culling.c', 'raster/kernels/dots.c',
  'raster/kernels/kernels.c', 'raster/kernels/lines.c', 'raster/kernels/splat_blocks.c',
  'raster/kernels/splat_tiles.c', 'raster/kernels/splats.c', 'raster/kernels/triangles.c')
kernel_builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_builds += {'avx2': ['-mavx2', '-DFOR_AVX2']}
endif
foreach name, flags : kernel_builds
  kernels = static_library('lob-kernels-' + name, kernel_sources, c_args: flags, include_directories: includes)
  program_dependencies += declare_dependency(link_with: kernels)
endforeach
