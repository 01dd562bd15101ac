core_sources += files('flight.c')
