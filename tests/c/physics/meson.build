names = ['flight', 'impacts', 'contact', 'wedge', 'riding', 'links', 'members', 'properties', 'queries', 'particles', 'grid', 'zones']
