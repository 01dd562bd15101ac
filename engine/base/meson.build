core_sources += files('context.c', 'error.c', 'output.c', 'pool.c', 'random.c', 'file_contents.c', 'utf8.c')
