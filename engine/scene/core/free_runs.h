/// The heap's free runs of pages, in order of address. They form a treap whose nodes are the runs themselves, so each
/// operation takes logarithmic time however many holes the heap has.
#ifndef SCENE_CORE_FREE_RUNS_H
#define SCENE_CORE_FREE_RUNS_H

#include <stddef.h>

/// Lies at the start of its run. An empty tree is NULL.
typedef struct FreeRun {
    size_t pages;
    size_t longest; ///< The most pages of any run in this subtree.
    struct FreeRun *lower, *higher;
} FreeRun;

/// These two return the new root. Only `pages` need be set in a run that is added.
FreeRun *free_runs_add(FreeRun *root, FreeRun *run);
FreeRun *free_runs_remove(FreeRun *root, const FreeRun *run);

/// The lowest run with at least that many pages, or NULL.
FreeRun *free_runs_first_fit(FreeRun *root, size_t pages);
/// The highest run that starts at or below the address, or NULL.
FreeRun *free_runs_at_or_below(FreeRun *root, const void *address);

#endif
