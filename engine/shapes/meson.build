core_sources += files('frustum.c', 'mesh_raycast.c', 'mesh_shape.c', 'overlap.c', 'polytope.c', 'raycast.c', 'shape.c')
