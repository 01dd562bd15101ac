needs += program_dependency
names = ['heap', 'session']
