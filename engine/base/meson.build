core_sources += files('context.c', 'error.c', 'output.c', 'pool.c', 'random.c', 'text.c', 'utf8.c')
