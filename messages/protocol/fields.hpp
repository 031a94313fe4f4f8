#pragma once

#include <cstddef>
#include <tuple>

namespace offstage {
namespace detail {

struct Anything {
  template <class T>
  operator T&() const;
};

template <class T, class... Fields>
consteval std::size_t count_fields() {
  if constexpr (requires { T{Fields{}..., Anything{}}; }) {
    return count_fields<T, Fields..., Anything>();
  } else {
    return sizeof...(Fields);
  }
}

}  // namespace detail

/// A tuple of references to a plain struct's fields, so that a new field cannot be left off the wire.
template <class T>
auto members_of(T& value) {
  constexpr std::size_t count = detail::count_fields<T>();
#define OFFSTAGE_FIELDS(number, ...) \
  if constexpr (count == (number)) { \
    auto& [__VA_ARGS__] = value;     \
    return std::tie(__VA_ARGS__);    \
  }
  if constexpr (count == 0) return std::tie();
  OFFSTAGE_FIELDS(1, a)
  OFFSTAGE_FIELDS(2, a, b)
  OFFSTAGE_FIELDS(3, a, b, c)
  OFFSTAGE_FIELDS(4, a, b, c, d)
  OFFSTAGE_FIELDS(5, a, b, c, d, e)
  OFFSTAGE_FIELDS(6, a, b, c, d, e, f)
  OFFSTAGE_FIELDS(7, a, b, c, d, e, f, g)
  OFFSTAGE_FIELDS(8, a, b, c, d, e, f, g, h)
  OFFSTAGE_FIELDS(9, a, b, c, d, e, f, g, h, i)
  OFFSTAGE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  OFFSTAGE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  OFFSTAGE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  OFFSTAGE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  OFFSTAGE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  OFFSTAGE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  OFFSTAGE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef OFFSTAGE_FIELDS
}

}  // namespace offstage
