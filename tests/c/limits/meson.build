needs += program_dependency
names = ['module_memory', 'stores']
