core_sources += files('bvh.c', 'closest.c', 'curve.c', 'distinct.c', 'frustum.c', 'mesh.c', 'mesh_derived.c',
  'mesh_draft.c', 'mesh_extrude.c', 'mesh_finish.c', 'mesh_flat.c', 'mesh_given.c', 'mesh_round.c', 'mesh_shape.c',
  'mesh_solids.c', 'mesh_tube.c', 'mesh_weld.c', 'overlap.c', 'raycast.c', 'shape.c', 'triangulate.c')

assimp = dependency('assimp', version: '>= 5.1', required: get_option('assimp'), include_type: 'system')
if assimp.found()
  core_sources += files('mesh_import.c', 'mesh_load.c', 'mesh_save.c', 'mesh_text.c')
  core_dependencies += assimp
else
  core_sources += files('mesh_no_files.c')
endif
