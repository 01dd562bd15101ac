#include "scene/core/free_runs.h"

#include "base/splitmix.h"

static uint64_t priority(const FreeRun *run) {
    return splitmix_mix((uintptr_t)run);
}

static size_t longest(const FreeRun *tree) {
    return tree ? tree->longest : 0;
}

/// After a change to its children.
static FreeRun *refresh(FreeRun *run) {
    size_t below = longest(run->lower) > longest(run->higher) ? longest(run->lower) : longest(run->higher);
    run->longest = run->pages > below ? run->pages : below;
    return run;
}

/// Into the runs below the address and those above it.
static void split(FreeRun *tree, const FreeRun *address, FreeRun **lower, FreeRun **higher) {
    if (!tree) {
        *lower = *higher = NULL;
    } else if (tree < address) {
        split(tree->higher, address, &tree->higher, higher);
        *lower = refresh(tree);
    } else {
        split(tree->lower, address, lower, &tree->lower);
        *higher = refresh(tree);
    }
}

static FreeRun *join(FreeRun *lower, FreeRun *higher) {
    if (!lower || !higher) return lower ? lower : higher;
    if (priority(lower) > priority(higher)) {
        lower->higher = join(lower->higher, higher);
        return refresh(lower);
    }
    higher->lower = join(lower, higher->lower);
    return refresh(higher);
}

FreeRun *free_runs_add(FreeRun *root, FreeRun *run) {
    if (!root || priority(run) > priority(root)) {
        split(root, run, &run->lower, &run->higher);
        return refresh(run);
    }
    FreeRun **side = run < root ? &root->lower : &root->higher;
    *side = free_runs_add(*side, run);
    return refresh(root);
}

FreeRun *free_runs_remove(FreeRun *root, const FreeRun *run) {
    if (root == run) return join(root->lower, root->higher);
    FreeRun **side = run < root ? &root->lower : &root->higher;
    *side = free_runs_remove(*side, run);
    return refresh(root);
}

FreeRun *free_runs_first_fit(FreeRun *root, size_t pages) {
    FreeRun *run = root;
    while (run && (longest(run->lower) >= pages || run->pages < pages))
        run = longest(run->lower) >= pages ? run->lower : run->higher;
    return run;
}

FreeRun *free_runs_at_or_below(FreeRun *root, const void *address) {
    FreeRun *found = NULL;
    for (FreeRun *run = root; run; run = found == run ? run->higher : run->lower)
        if ((const void *)run <= address) found = run;
    return found;
}
