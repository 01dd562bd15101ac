# The linker sends the engine's allocations through the test, which refuses them one after another.
wraps = ['-Wl,--wrap=heap_resize,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup']
needs += [program_dependency, declare_dependency(link_args: wraps)]
names = host_machine.system() == 'linux' ? ['reload'] : []
