#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace offstage {
namespace detail {

/// The enumerator's name as the compiler spells it, less a trailing underscore; empty if there is none.
template <auto Value>
consteval std::string_view spelling() {
  std::string_view text = __PRETTY_FUNCTION__;
  text.remove_prefix(text.find("Value = ") + 8);
  text = text.substr(0, text.find_first_of(";]"));
  text.remove_prefix(text.rfind(':') + 1);
  // A value with no enumerator is spelt as a cast.
  if (text.find(')') != std::string_view::npos) return {};
  if (text.ends_with('_')) text.remove_suffix(1);
  return text;
}

template <class E, std::size_t Count = 0>
consteval auto spellings() {
  if constexpr (!spelling<static_cast<E>(Count)>().empty()) {
    return spellings<E, Count + 1>();
  } else {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      return std::array<std::string_view, Count>{spelling<static_cast<E>(Index)>()...};
    }(std::make_index_sequence<Count>{});
  }
}

}  // namespace detail

/// The names that users see for an enum that counts from zero. They are the enumerators' own, so renaming an
/// enumerator changes the interface. A trailing underscore, as in `private_`, is left off.
template <class E>
inline constexpr auto enum_names = detail::spellings<E>();

template <class E>
  requires std::is_enum_v<E>
constexpr std::string_view name_of(E value) {
  return enum_names<E>.at(static_cast<std::size_t>(value));
}

template <class E>
constexpr std::optional<E> parse_enum(std::string_view name) {
  const auto found = std::ranges::find(enum_names<E>, name);
  if (found == enum_names<E>.end()) return std::nullopt;
  return static_cast<E>(found - enum_names<E>.begin());
}

}  // namespace offstage
