core_sources += files('aim.c', 'ease.c', 'noise.c', 'shooting_method.c', 'steer.c')
