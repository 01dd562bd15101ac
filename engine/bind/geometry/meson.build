bind_sources += files('frustum.c', 'mesh.c', 'mesh_builders.c', 'open.c', 'shape.c')
