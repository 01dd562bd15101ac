core_sources += files('draft.c', 'finish.c', 'hinges.c', 'mesh.c', 'numbering.c', 'slice.c', 'triangulate.c', 'weld.c')
core_sources += files('boolean/boolean.c', 'boolean/cut.c', 'boolean/faces.c', 'boolean/facets.c',
  'boolean/outlines.c', 'boolean/regions.c', 'boolean/shells.c', 'boolean/weld.c')
core_sources += files('build/box.c', 'build/capsule.c', 'build/cylinder_cone.c', 'build/extrude.c', 'build/grid.c',
  'build/hull.c', 'build/icosphere.c', 'build/isosurface.c', 'build/lathe.c', 'build/from_lists.c', 'build/plane.c',
  'build/polyhedra.c', 'build/rectangle.c', 'build/revolution.c', 'build/sphere.c', 'build/surface.c',
  'build/torus.c', 'build/tube.c')
core_sources += files('edit/copy_faces.c', 'edit/lerp.c', 'edit/map.c', 'edit/merge.c', 'edit/smooth.c',
  'edit/subdivide.c', 'edit/transform.c')

assimp = dependency('assimp', version: '>= 5.1', required: get_option('assimp'), include_type: 'system')
if assimp.found()
  core_sources += files('files/assimp_export.c', 'files/assimp_import.c', 'files/lines.c', 'files/load.c',
    'files/obj.c', 'files/ply.c', 'files/sanitize.c', 'files/stl.c')
  core_dependencies += assimp
else
  core_sources += files('files/no_assimp.c')
endif
