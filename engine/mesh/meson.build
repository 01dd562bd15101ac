core_sources += files('draft.c', 'finish.c', 'mesh.c', 'numbering.c', 'triangulate.c', 'weld.c')
core_sources += files('build/box.c', 'build/extrude.c', 'build/lathe.c', 'build/new.c', 'build/polyhedra.c',
  'build/tube.c')
core_sources += files('edit/map.c')

assimp = dependency('assimp', version: '>= 5.1', required: get_option('assimp'), include_type: 'system')
if assimp.found()
  core_sources += files('files/assimp_export.c', 'files/assimp_import.c', 'files/load.c', 'files/sanitize.c')
  core_dependencies += assimp
else
  core_sources += files('files/no_assimp.c')
endif
