program_sources += files('csv.c', 'json.c', 'png.c')
program_sources += files(
  'encoding/base64.c', 'encoding/json_string.c',
  'visibility/intervals.c', 'visibility/polygon.c', 'visibility/surfaces.c', 'visibility/visible_fills.c',
  'visibility/visible_lines.c',
  'svg/fills.c', 'svg/lines.c', 'svg/overlay.c', 'svg/svg.c', 'svg/writer.c',
  'plotter/joining.c', 'plotter/ordering.c', 'plotter/overlaps.c', 'plotter/overlay.c', 'plotter/paper.c',
  'plotter/plotter.c', 'plotter/point_set.c', 'plotter/tracer.c',
  'page/glyph_check.c', 'page/include.c', 'page/names.c', 'page/page.c',
)

program_sources += files('numbered_frames.c', 'video.c')
cgif = dependency('cgif', version: '>= 0.2.0', required: get_option('gif'))
program_dependencies += cgif
program_sources += cgif.found() ? files('gif.c', 'palette.c') : files('no_gif.c')
