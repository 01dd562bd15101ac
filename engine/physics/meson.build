core_sources += files('flight/arc.c', 'flight/dynamics.c')
core_sources += files('collision/broad_phase.c', 'collision/hash_grid.c', 'collision/lazy_tree.c',
  'collision/separation.c', 'collision/time_of_impact.c')
core_sources += files('state/collider_tree.c', 'state/contacts.c', 'state/depenetration.c', 'state/handle_pool.c',
  'state/move_and_slide.c', 'state/sensors.c', 'state/slice.c', 'state/validation.c', 'state/world_state.c')
core_sources += files('impacts/free_bodies.c', 'impacts/riding.c', 'impacts/trajectory.c')
core_sources += files('solver/block_solver.c', 'solver/crowd.c', 'solver/crowd_bounces.c', 'solver/crowd_contacts.c',
  'solver/crowd_holds.c', 'solver/crowd_islands.c', 'solver/crowd_members.c', 'solver/crowd_pairs.c',
  'solver/crowd_ties.c', 'solver/crowd_zones.c')
core_sources += files('particles/batch_avx2.c', 'particles/batch_portable.c', 'particles/emission.c',
  'particles/particle_solver.c', 'particles/particle_step.c', 'particles/particles.c')
core_sources += files('world/bodies.c', 'world/colliders.c', 'world/forecast.c', 'world/links.c', 'world/queries.c',
  'world/step.c', 'world/world.c')
