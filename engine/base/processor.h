/// Choosing between the builds of a kernel.
#ifndef BASE_PROCESSOR_H
#define BASE_PROCESSOR_H

/// The faster of the two that this processor can run. The first need exist only on x86-64.
#ifdef __x86_64__
#define FASTEST(avx2, portable) (__builtin_cpu_supports("avx2") ? (avx2) : (portable))
#else
#define FASTEST(avx2, portable) (portable)
#endif

#endif
