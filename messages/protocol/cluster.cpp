// How the messages between nodes are serialised. CAF 0.17 knows no std::optional, std::variant or plain
// struct, and does not check the range of an enum that arrives.

#include "messages/protocol/cluster.hpp"

#include <bit>

#include <caf/deserializer.hpp>
#include <caf/sec.hpp>
#include <caf/serializer.hpp>

#include "messages/protocol/fields.hpp"

namespace offstage::wire {
namespace {

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
constexpr bool is_a<Template<Args...>, Template> = true;

/// Writes or reads a value, as the archive does. After a failure it does nothing more.
template <class Archive>
class Packer {
 public:
  explicit Packer(Archive& archive) : archive_{archive} {}

  template <class T>
  caf::error run(T& value) {
    pack(value);
    return std::move(error_);
  }

 private:
  static constexpr bool reading = Archive::writes_state;

  template <class T>
  void pack(T& value) {
    if (error_) return;
    if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
      error_ = archive_(value);
    } else if constexpr (std::is_enum_v<T>) {
      pack_bits<std::underlying_type_t<T>>(value);
      if constexpr (sizeof value == 1) expect(static_cast<std::size_t>(value) < enum_names<T>.size());
    } else if constexpr (std::is_aggregate_v<T>) {
      std::apply([this](auto&... field) { (this->pack(field), ...); }, members_of(value));
    } else if constexpr (is_a<T, std::vector> || is_a<T, std::deque> || is_a<T, std::map>) {
      pack_items(value);
    } else {
      pack_special(value);
    }
  }

  /// A `double` goes this way too, as CAF never returns from writing an infinite one.
  template <class Bits, class T>
  void pack_bits(T& value) {
    auto bits = std::bit_cast<Bits>(value);
    pack(bits);
    if constexpr (reading) value = std::bit_cast<T>(bits);
  }

  template <class T>
    requires(!is_a<T, std::optional> && !is_a<T, tl::expected>)
  void pack_special(T& value) {
    pack_bits<std::conditional_t<sizeof value == 4, std::uint32_t, std::uint64_t>>(value);
  }

  template <class A, class B>
  void pack_special(std::pair<A, B>& pair) {
    pack(pair.first);
    pack(pair.second);
  }

  template <class T>
  void pack_special(std::optional<T>& value) {
    if (!pack_flag(value.has_value())) return;
    if constexpr (reading) value.emplace();
    pack(*value);
  }

  template <class T>
  void pack_special(std::shared_ptr<const T>& shared) {
    auto value = shared ? std::optional{*shared} : std::nullopt;
    pack(value);
    if (reading && value) shared = std::make_shared<const T>(std::move(*value));
  }

  template <class T>
  void pack_special(Result<T>& result) {
    if (pack_flag(!result)) {
      if constexpr (reading) result = tl::unexpected{Error{}};
      pack(result.error());
    } else if constexpr (!std::is_void_v<T>) {
      pack(*result);
    }
  }

  template <class... Ts>
  void pack_special(std::variant<Ts...>& value) {
    auto index = static_cast<std::uint8_t>(value.index());
    pack(index);
    expect(index < sizeof...(Ts));
    if constexpr (reading) {
      std::uint8_t next = 0;
      ((next++ == index ? void(value.template emplace<Ts>()) : void()), ...);
    }
    std::visit([this](auto& held) { this->pack(held); }, value);
  }

  /// A container grows an item at a time, so a false count claims no memory.
  template <class Items>
  void pack_items(Items& items) {
    auto count = static_cast<std::uint32_t>(items.size());
    pack(count);
    if constexpr (reading) items.clear();
    for (auto item = items.begin(); count > 0 && !error_; --count) {
      if constexpr (is_a<Items, std::map>) {
        std::pair<typename Items::key_type, typename Items::mapped_type> entry;
        if constexpr (!reading) entry = *item++;
        pack(entry);
        if constexpr (reading) items.insert(std::move(entry));
      } else {
        pack(reading ? items.emplace_back() : *item++);
      }
    }
  }

  bool pack_flag(bool flag) {
    pack(flag);
    return flag;
  }

  void expect(bool sound) {
    if (!sound && !error_) error_ = caf::sec::invalid_argument;
  }

  Archive& archive_;
  caf::error error_;
};

}  // namespace

template <Crosses M>
caf::error inspect(caf::serializer& sink, M& message) {
  return Packer{sink}.run(message);
}

template <Crosses M>
caf::error inspect(caf::deserializer& source, M& message) {
  return Packer{source}.run(message);
}

template caf::error inspect(caf::serializer&, Hello&);
template caf::error inspect(caf::serializer&, Welcome&);
template caf::error inspect(caf::serializer&, Vacancy&);
template caf::error inspect(caf::serializer&, Parcel&);
template caf::error inspect(caf::deserializer&, Hello&);
template caf::error inspect(caf::deserializer&, Welcome&);
template caf::error inspect(caf::deserializer&, Vacancy&);
template caf::error inspect(caf::deserializer&, Parcel&);

}  // namespace offstage::wire
