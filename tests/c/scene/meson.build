needs += program_dependency
names = ['bytecode', 'heap', 'keep', 'mesh_files', 'recovery', 'session', 'tasks']
