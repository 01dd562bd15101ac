names = ['flight']
