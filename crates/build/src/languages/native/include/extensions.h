// What solutions use of GCC's library without naming a header for it, for a library that lacks it.

#include <cstddef>

#if !defined(__GLIBCXX__) && !defined(TWOTONE_EXTENSIONS_H)
#define TWOTONE_EXTENSIONS_H

// GCC's containers bring `min`, `fill`, `lower_bound`, `back_inserter` and the like.
#include <algorithm>
#include <iterator>
#include <type_traits>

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

#ifdef __SIZEOF_INT128__
// A template, so that an `abs` of the library's or the program's own comes first.
template <class _Number, class = typename enable_if<is_same<_Number, __int128>::value>::type>
constexpr _Number abs(_Number __n) {
    return __n < 0 ? -__n : __n;
}
#endif

}

#endif
