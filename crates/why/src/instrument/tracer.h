/* Goes into a C or C++ program with probes, and writes their records. */
#include <stdio.h>

/* Set when the tracer is put in. */
enum {
    TWOTONE_PROBES = 0,
    TWOTONE_MAX_RUNS = 0,
    TWOTONE_MAX_RECORDS = 0,
    TWOTONE_MAX_ITEMS = 0,
    TWOTONE_MAX_LENGTH = 0
};

#define TWOTONE_COLD static __attribute__((noinline, cold, unused))

static char twotone_text[16 * TWOTONE_MAX_LENGTH];
static int twotone_runs[TWOTONE_PROBES], twotone_records, twotone_length, twotone_field_end;
static int twotone_is_in_gap;

TWOTONE_COLD void twotone_put(const char *text) {
    while (*text && twotone_length < twotone_field_end) twotone_text[twotone_length++] = *text++;
}

TWOTONE_COLD void twotone_put_number(long double number, int is_whole) {
    char digits[48];
    if (is_whole) snprintf(digits, sizeof digits, "%.0Lf", number);
    else snprintf(digits, sizeof digits, "%.15g", (double)number);
    twotone_put(digits);
}

/* A `long double` does not hold every 64-bit integer on every machine. */
TWOTONE_COLD void twotone_put_integer(long long number, int is_unsigned) {
    char digits[24];
    snprintf(digits, sizeof digits, is_unsigned ? "%llu" : "%lld", number);
    twotone_put(digits);
}

TWOTONE_COLD void twotone_put_char(char letter) {
    char quoted[] = {'\'', letter, '\'', 0};
    if (letter >= ' ' && letter <= '~') twotone_put(quoted);
    else twotone_put_integer(letter, 0);
}

/* Text that was read to `s + 1` has a zero before it. */
TWOTONE_COLD void twotone_put_string(const char *text, size_t size) {
    size_t index = size > 1 && size != (size_t)-1 && !text[0] && text[1];
    twotone_put(index ? "\"\\0" : "\"");
    for (; index < size && text[index] && twotone_length < twotone_field_end; index++)
        twotone_text[twotone_length++] = text[index];
    twotone_put("\"");
}

/* Says whether there is room for this item of a container. */
TWOTONE_COLD int twotone_item(size_t index) {
    if (index) twotone_put(index < TWOTONE_MAX_ITEMS ? ", " : ", ...");
    return index < TWOTONE_MAX_ITEMS && twotone_length < twotone_field_end;
}

TWOTONE_COLD void twotone_start_field(void) {
    if (twotone_length + 2 * TWOTONE_MAX_LENGTH > (int)sizeof twotone_text) return;
    twotone_text[twotone_length++] = '\x1f';
    twotone_field_end = twotone_length + TWOTONE_MAX_LENGTH + 1;
}

TWOTONE_COLD int twotone_open(int probe) {
    /* Reading a value may run the program's own `operator[]`. */
    if (twotone_length || twotone_records > TWOTONE_MAX_RECORDS) return 0;
    if (twotone_runs[probe] == TWOTONE_MAX_RUNS) {
        fputs("\x1etwotonegap\x1d", stderr);
        twotone_is_in_gap = 1;
        return 0;
    }
    twotone_runs[probe]++;
    twotone_is_in_gap = 0;
    twotone_length = snprintf(twotone_text, sizeof twotone_text, "\x1etwotone%d", probe);
    return 1;
}

TWOTONE_COLD void twotone_close(void) {
    twotone_text[twotone_length++] = '\x1d';
    fwrite(twotone_text, 1, twotone_length, stderr);
    twotone_length = twotone_field_end = 0;
    if (++twotone_records > TWOTONE_MAX_RECORDS) fputs("\x1etwotonecut\x1d", stderr);
}

static inline int twotone_begin(int probe) {
    return !(twotone_is_in_gap && twotone_runs[probe] == TWOTONE_MAX_RUNS) && twotone_open(probe);
}

static inline int twotone_end(int has_begun) {
    if (has_begun) twotone_close();
    return 1;
}

static inline int twotone_at(int probe) { return twotone_end(twotone_begin(probe)); }

#ifdef __cplusplus
#include <type_traits>
#include <utility>

namespace twotone_tracer {
using std::get;

/* Of the overloads that fit a type, the one with the highest rank is taken. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool B> using If = typename std::enable_if<B>::type;
template <class T> void put(const T &value);

/* A value that cannot be shown is left out, or is a question mark among others. */
template <class T> void show(const T &, Rank<0>) {
    if (twotone_text[twotone_length - 1] != '\x1f') twotone_put("?");
}

template <class T> If<std::is_arithmetic<T>::value || std::is_enum<T>::value> show(T value, Rank<1>) {
    if (std::is_same<T, bool>::value) twotone_put((bool)value ? "true" : "false");
    else if (std::is_same<T, char>::value) twotone_put_char((char)value);
    else if (std::is_floating_point<T>::value || sizeof value > 8)
        twotone_put_number((long double)value, !std::is_floating_point<T>::value);
    else twotone_put_integer((long long)value, std::is_unsigned<T>::value);
}

template <class I, class Put> void items(I item, I end, const char *open, const char *close, Put put) {
    twotone_put(open);
    for (size_t index = 0; item != end && twotone_item(index); ++item, ++index) put(item);
    twotone_put(close);
}

template <class I> void list(I start, I end) {
    items(start, end, "[", "]", [](I item) { twotone_tracer::put(*item); });
}

inline void array(const char *text, size_t size) { twotone_put_string(text, size); }
template <class T> void array(const T *start, size_t size) { list(start, start + size); }
template <class T, size_t N> void show(const T (&values)[N], Rank<2>) { array(values, N); }

template <class T> void parts(const T &, Rank<0>) {}
template <class T, int N> void parts(const T &tuple, Rank<N>) {
    parts(tuple, Rank<N - 1>());
    twotone_item(N - 1);
    twotone_tracer::put(get<N - 1>(tuple));
}

template <class T, int N = std::tuple_size<T>::value> void show(const T &tuple, Rank<2>) {
    twotone_put("(");
    parts(tuple, Rank<N>());
    twotone_put(")");
}

template <class T> auto show(const T &all, Rank<3>) -> decltype(void(all.begin() != all.end())) {
    list(all.begin(), all.end());
}

template <class T, class = typename T::mapped_type>
auto show(const T &map, Rank<4>) -> decltype(void(map.begin()->second)) {
    items(map.begin(), map.end(), "{", "}", [](typename T::const_iterator entry) {
        twotone_tracer::put(entry->first);
        twotone_put(": ");
        twotone_tracer::put(entry->second);
    });
}

/* A stack, a queue or a priority queue. */
template <class T, class = typename T::container_type> void show(const T &adaptor, Rank<5>) {
    struct Opened : T {
        static void put(const T &adaptor) { twotone_tracer::put(adaptor.*&Opened::c); }
    };
    Opened::put(adaptor);
}

template <class T> auto show(const T &text, Rank<6>) -> decltype(array(text.c_str(), 0)) {
    array(text.c_str(), text.size());
}

/* An element of a `vector<bool>` or a `bitset`. */
template <class T> auto show(const T &bit, Rank<7>) -> decltype(void(T(bit).flip()), void(bool(bit))) {
    put(bool(bit));
}

template <class T> auto show(const T &object, Rank<8>) -> decltype(object.twotone_fields()) {
    twotone_put("{");
    object.twotone_fields();
    twotone_put("}");
}

/* A node of a list or a tree. Other pointers may lead nowhere. */
template <class T> auto show(T *const &node, Rank<9>) -> decltype(void(sizeof(+node->val))) {
    twotone_put(node ? "{val: " : "null");
    if (node) twotone_tracer::put(node->val), twotone_put(", ...}");
}

template <class T> __attribute__((noinline, cold)) void put(const T &value) { show(value, Rank<9>()); }

/* An array whose size is a variable cannot be passed to a template as itself. */
template <class T> void whole(const T &value, size_t, Rank<2>) { put(value); }
template <class T> void whole(const T *start, size_t bytes, Rank<1>) { array(start, bytes / sizeof(T)); }
inline void whole(const void *, size_t, Rank<0>) {}
} // namespace twotone_tracer

template <class T> void twotone_field(const char *name, const T &value) {
    if (twotone_text[twotone_length - 1] != '{') twotone_put(", ");
    twotone_put(name);
    twotone_put(": ");
    twotone_tracer::put(value);
}

#define twotone_key(key) (twotone_start_field(), twotone_tracer::put(key), 1)
#define twotone_value(...) \
    (twotone_start_field(), \
     twotone_tracer::whole(__VA_ARGS__, sizeof(__VA_ARGS__), twotone_tracer::Rank<2>()), 1)
#else

#define TWOTONE_TYPES(each) \
    each(_Bool, 'u') each(char, 'c') each(short, 'i') each(int, 'i') each(long, 'i') \
    each(long long, 'i') each(unsigned char, 'u') each(unsigned short, 'u') each(unsigned, 'u') \
    each(unsigned long, 'u') each(unsigned long long, 'u') each(float, 'f') each(double, 'f')
#define TWOTONE_KIND(type, kind) type: kind, type *: kind, const type *: kind,
#define TWOTONE_SIZE(type, kind) type: sizeof(type), type *: sizeof(type), const type *: sizeof(type),
#define TWOTONE_PUT(type, its_kind) \
    if (kind == its_kind && size == sizeof(type)) \
        return kind == 'c' ? twotone_put_char(*(const char *)at) \
             : kind == 'f' ? twotone_put_number(*(const type *)at, 0) \
                           : twotone_put_integer(*(const type *)at, kind == 'u');

TWOTONE_COLD void twotone_put_one(const void *at, int kind, size_t size) { TWOTONE_TYPES(TWOTONE_PUT) }

/* Shows a number, or an array of them. */
TWOTONE_COLD int twotone_put_any(const void *at, size_t bytes, int kind, size_t size, int is_array, int is_pointer) {
    size_t index;
    twotone_start_field();
    if (!kind || (is_pointer && !is_array)) return 1;
    if (!is_array) return twotone_put_one(at, kind, size), 1;
    if (kind == 'c') return twotone_put_string(at, bytes), 1;
    twotone_put("[");
    for (index = 0; index < bytes / size && twotone_item(index); index++)
        twotone_put_one((const char *)at + index * size, kind, size);
    twotone_put("]");
    return 1;
}

/* A probe takes the address of its variable. */
#define register
#define twotone_key(key) (twotone_start_field(), twotone_put_integer(key, 0), 1)
#define twotone_value(x) \
    twotone_put_any((const void *)&(x), sizeof(x), _Generic((x), TWOTONE_TYPES(TWOTONE_KIND) default: 0), \
                    _Generic((x), TWOTONE_TYPES(TWOTONE_SIZE) default: 1), \
                    !__builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, (x)))), \
                    __builtin_classify_type(x) == __builtin_classify_type((void *)0))
#endif
