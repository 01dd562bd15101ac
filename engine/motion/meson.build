core_sources += files('noise.c')
