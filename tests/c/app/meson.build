names = ['arc', 'rewrite', 'slider']
needs += program_dependency
