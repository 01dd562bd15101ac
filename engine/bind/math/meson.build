bind_sources += files('color.c', 'matrix.c', 'matrix_builders.c', 'open.c', 'quat.c', 'transform.c', 'vector.c', 'vector_checks.c', 'vector_methods.c')
