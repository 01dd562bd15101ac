bind_sources += files('body.c', 'collider.c', 'group.c', 'link.c', 'member.c', 'open.c', 'particles.c', 'predict.c',
  'questions.c', 'supports.c', 'world.c')
