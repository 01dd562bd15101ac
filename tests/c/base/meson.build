names = ['pool', 'random']
