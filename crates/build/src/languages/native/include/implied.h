// What the standard headers of a judge's GCC bring along, and newer libraries do not.
//
// Such GCCs do not imply <cstring>, <climits>, <cmath> or <queue>, so neither does this file.

#ifdef __cplusplus
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <limits>
#include <string>
#include <tuple>
#include <utility>
#ifdef _LIBCPP_VERSION
// For `min`, `max`, `fill` and `lower_bound`, which come with every container of GCC's.
#include <algorithm>
#include <twotone/extensions.h>
#endif
#endif
