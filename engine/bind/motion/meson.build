bind_sources += files('open.c')
