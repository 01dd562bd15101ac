bind_sources += files('curve.c', 'open.c', 'random.c')
