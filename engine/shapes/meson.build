core_sources += files('frustum.c', 'mesh_shape.c', 'overlap.c', 'raycast.c', 'shape.c')
