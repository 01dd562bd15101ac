needs += program_dependency
names = ['bytecode', 'delta', 'heap', 'keep', 'mesh_files', 'recovery', 'session', 'tasks']
