core_sources += files('bvh.c', 'closest.c', 'curve.c')
