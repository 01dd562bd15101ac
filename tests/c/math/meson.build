names = ['degenerate']
