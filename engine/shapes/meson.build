core_sources += files('flatten.c', 'frustum.c', 'hull.c', 'hull_queries.c', 'mass.c', 'mesh_outline.c', 'mesh_raycast.c',
  'mesh_shape.c', 'overlap.c', 'polytope.c', 'raycast.c', 'shape.c')
