core_sources += files('bvh.c', 'closest.c', 'curve.c', 'exact.c',
  'convex/polygon.c', 'convex/polyhedron.c', 'convex/quickhull.c', 'convex/simplify.c', 'convex/span.c')
core_sources += files('planar/region.c', 'planar/successors.c', 'planar/sweep.c')
