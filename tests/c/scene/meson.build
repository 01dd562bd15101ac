needs += program_dependency
names = ['bytecode', 'delta', 'heap', 'keep', 'keep_world', 'mesh_files', 'recovery', 'session', 'tasks']
