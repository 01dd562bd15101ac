core_sources += files('color.c', 'color_names.c', 'eigen.c', 'matrix.c', 'matrix_builders.c',
  'matrix_solve.c', 'principal_axes.c', 'quat.c', 'vector.c')
