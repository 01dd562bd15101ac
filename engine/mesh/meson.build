core_sources += files('distinct.c', 'draft.c', 'finish.c', 'mesh.c', 'triangulate.c', 'weld.c')
core_sources += files('build/box.c', 'build/extrude.c', 'build/from_lists.c', 'build/lathe.c', 'build/polyhedra.c',
  'build/tube.c')
core_sources += files('edit/map.c')

assimp = dependency('assimp', version: '>= 5.1', required: get_option('assimp'), include_type: 'system')
if assimp.found()
  core_sources += files('files/import.c', 'files/load.c', 'files/sanitize.c', 'files/save.c')
  core_dependencies += assimp
else
  core_sources += files('files/no_assimp.c')
endif
