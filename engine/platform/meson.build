# Everything else is built as plain C11, so a call to the system outside this folder does not compile.
posix_arguments = ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE', '-D_XOPEN_SOURCE=700']
# This folder stays off the include path, where its strings.h would hide the system's.
platform_options = {'c_args': posix_arguments, 'include_directories': includes, 'implicit_include_directories': false}
threads = dependency('threads')
core_dependencies += threads.partial_dependency(link_args: true, links: true)

core_platform = static_library('lob-core-platform', 'posix/atomic_write.c', 'posix/c_locale.c', 'posix/clock.c',
  'posix/files.c', 'posix/strings.c', 'posix/threads.c',
  kwargs: platform_options, dependencies: threads, gnu_symbol_visibility: 'hidden')

if sdl.found()
  fontconfig = dependency('fontconfig')
  xlib = host_machine.system() == 'darwin' ? [] : dependency('x11')
  program_platform = static_library('lob-program-platform', 'posix/font_search.c', 'posix/interrupts.c',
    'posix/keyboard.c', 'posix/pages.c', 'posix/program.c', 'posix/script_thread.c', 'posix/subprocess.c',
    'posix/watchdog.c', 'posix/x11_resources.c',
    kwargs: platform_options, dependencies: [threads, fontconfig, xlib])
endif
