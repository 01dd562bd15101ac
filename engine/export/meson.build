program_sources += files('csv.c', 'json.c', 'png.c', 'svg.c', 'svg_3d.c', 'svg_overlay.c', 'svg_writer.c')

program_sources += files('numbered_frames.c', 'video.c')
cgif = dependency('cgif', version: '>= 0.2.0', required: get_option('gif'))
program_dependencies += cgif
program_sources += cgif.found() ? files('gif.c', 'palette.c') : files('no_gif.c')
