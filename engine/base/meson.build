core_sources += files('arena.c', 'context.c', 'error.c', 'file_contents.c', 'foreign_names.c', 'format.c', 'output.c',
  'pool.c', 'random.c', 'suggestion.c', 'utf8.c')
