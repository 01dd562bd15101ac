program_sources += files('commands.c', 'gfx.c', 'image.c', 'particles.c', 'screen.c', 'solids.c', 'style.c', 'world.c')
