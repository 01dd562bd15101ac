core_sources += files('aim.c', 'ease.c', 'noise.c', 'shooter.c', 'steer.c')
