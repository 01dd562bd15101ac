names = ['curve', 'noise']
