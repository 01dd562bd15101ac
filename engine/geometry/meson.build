core_sources += files('curve.c')
