names = ['flight', 'impacts', 'contact', 'links', 'members', 'properties', 'queries', 'particles', 'grid', 'zones']
