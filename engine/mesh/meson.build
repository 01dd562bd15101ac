core_sources += files('draft.c', 'finish.c', 'hinges.c', 'mesh.c', 'numbering.c', 'slice.c', 'triangulate.c', 'weld.c')
core_sources += files('boolean/boolean.c', 'boolean/cut.c', 'boolean/faces.c', 'boolean/facets.c',
  'boolean/outlines.c', 'boolean/regions.c', 'boolean/shells.c', 'boolean/unite.c', 'boolean/weld.c')
core_sources += files('build/box.c', 'build/capsule.c', 'build/cylinder_cone.c', 'build/extrude.c', 'build/grid.c',
  'build/hull.c', 'build/icosphere.c', 'build/isosurface.c', 'build/lathe.c', 'build/from_lists.c', 'build/plane.c',
  'build/polyhedra.c', 'build/rectangle.c', 'build/revolution.c', 'build/sphere.c', 'build/surface.c',
  'build/torus.c', 'build/tube.c')
core_sources += files('edit/copy_faces.c', 'edit/lerp.c', 'edit/map.c', 'edit/merge.c', 'edit/smooth.c',
  'edit/subdivide.c', 'edit/transform.c')
core_sources += files('files/converted.c', 'files/formats.c', 'files/import.c', 'files/load.c', 'files/save.c')
core_sources += files('files/io/decimal.c', 'files/io/input.c', 'files/io/output.c', 'files/io/scanner.c',
  'files/io/uri.c', 'files/io/writer.c')
core_sources += files('files/simple/obj_read.c', 'files/simple/obj_write.c', 'files/simple/off_read.c',
  'files/simple/off_write.c', 'files/simple/ply_header.c', 'files/simple/ply_read.c', 'files/simple/ply_write.c',
  'files/simple/stl_read.c', 'files/simple/stl_write.c')
core_sources += files('files/gltf/accessors.c', 'files/gltf/buffers.c', 'files/gltf/document.c', 'files/gltf/meshes.c',
  'files/gltf/nodes.c', 'files/gltf/read.c', 'files/gltf/write.c')

cjson = dependency('libcjson', version: '>= 1.7.13', include_type: 'system')
assimp = dependency('assimp', version: '>= 5.1', required: get_option('assimp'), include_type: 'system')
core_sources += files(assimp.found() ? 'files/assimp.c' : 'files/no_assimp.c')
core_dependencies += [cjson, assimp]
