needs += program_dependency
names = ['heap', 'recovery', 'session']
