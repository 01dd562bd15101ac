needs += program_dependency
names = ['stores']
