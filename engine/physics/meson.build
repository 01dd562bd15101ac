core_sources += files('arc.c', 'bodies.c', 'catalog.c', 'colliders.c', 'crowd.c', 'crowd_bounces.c',
  'crowd_contacts.c', 'crowd_holds.c', 'crowd_islands.c', 'crowd_members.c', 'crowd_pairs.c', 'crowd_ties.c',
  'crowd_zones.c', 'drift_avx2.c', 'drift_portable.c', 'emission.c', 'flight.c', 'gap.c', 'grid.c', 'impacts.c',
  'links.c', 'mover.c', 'overlaps.c', 'particle_solver.c', 'particle_step.c', 'particles.c',
  'questions.c', 'riding.c', 'roster.c', 'scenery.c', 'sensors.c', 'slice.c', 'sweep.c', 'touch.c', 'wedge.c', 'world.c')
