needs += program_dependency
names = ['heap', 'mesh_files', 'recovery', 'session']
