core_sources += files('context.c', 'error.c', 'pool.c', 'random.c')
