core_sources += files('ease.c', 'noise.c', 'steer.c')
