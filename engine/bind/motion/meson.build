bind_sources += files('aim.c', 'blend.c', 'curve.c', 'ease.c', 'open.c', 'random.c', 'steer.c')
