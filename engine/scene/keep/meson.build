program_sources += files('bytecode.c', 'keep.c', 'prototypes.c', 'slots.c', 'walk.c')
program_lua += files('assignments.lua', 'builders.lua', 'code.lua', 'constructors.lua', 'formulas.lua', 'graph.lua',
  'instructions.lua', 'keep.lua', 'layouts.lua', 'lists.lua', 'merge.lua', 'pairing.lua', 'remains.lua', 'standing.lua',
  'tweens.lua', 'values.lua')
