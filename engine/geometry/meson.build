core_sources += files('bvh.c', 'closest.c', 'curve.c', 'distinct.c', 'frustum.c', 'mesh.c', 'mesh_derived.c',
  'mesh_draft.c', 'mesh_finish.c', 'mesh_flat.c', 'mesh_round.c', 'mesh_shape.c', 'mesh_weld.c', 'overlap.c',
  'raycast.c', 'shape.c', 'triangulate.c')
