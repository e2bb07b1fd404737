// The two functions of GCC's library that solutions call, for a library that lacks them.

#ifndef TWOTONE_EXTENSIONS_H
#define TWOTONE_EXTENSIONS_H

// These use the same names for other things, so they must come before the macros.
#include <chrono>
#include <numeric>
#include <ratio>

#define __gcd __twotone_gcd
#define __lg __twotone_lg

namespace std {

template <class _Number> _Number __gcd(_Number __a, _Number __b) {
    return __b == 0 ? __a : std::__gcd<_Number>(__b, __a % __b);
}

template <class _Number> constexpr _Number __lg(_Number __n) {
    return 63 - __builtin_clzll(__n);
}

}

#endif
