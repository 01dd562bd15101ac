program_sources += files('commands.c', 'gfx.c', 'image.c', 'screen.c', 'solids.c', 'style.c')
