names = ['aim', 'curve', 'noise']
