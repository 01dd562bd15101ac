core_sources += files('bvh.c', 'closest.c', 'curve.c',
  'convex/polygon.c', 'convex/polyhedron.c', 'convex/quickhull.c', 'convex/simplify.c', 'convex/span.c')
