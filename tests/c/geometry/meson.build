names = ['bvh', 'mesh', 'overlap', 'shape']
