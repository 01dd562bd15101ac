needs += program_dependency
names = ['lines', 'sameness', 'shapes', 'swarm']
