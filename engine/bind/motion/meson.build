bind_sources += files('blend.c', 'curve.c', 'ease.c', 'open.c', 'random.c', 'steer.c')
