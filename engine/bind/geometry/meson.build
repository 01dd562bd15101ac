bind_sources += files('frustum.c', 'mesh.c', 'mesh_builders.c', 'mesh_files.c', 'open.c', 'shape.c')
