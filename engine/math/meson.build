core_sources += files('color.c', 'color_names.c', 'eigen.c', 'matrix.c', 'matrix_builders.c', 'quat.c', 'vector.c')
