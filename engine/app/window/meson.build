program_sources += files('arc.c', 'banner.c', 'bar.c', 'captures.c', 'cards.c', 'display.c', 'events.c', 'feed.c',
  'help.c', 'panels.c', 'params_pane.c', 'playback.c', 'plots_pane.c', 'pointer.c', 'rewrite.c', 'run.c',
  'save_params.c', 'shortcuts.c', 'slider.c', 'tokens.c', 'trails.c', 'ui.c')
