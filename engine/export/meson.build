program_sources += files('csv.c', 'png.c', 'series.c')
