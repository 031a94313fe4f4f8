#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "messages/model/overloaded.hpp"
#include "messages/settings/file.hpp"
#include "messages/settings/toml.hpp"
#include "messages/text/text.hpp"

namespace offstage::settings {
namespace {

bool starts_with(const Key& key, const Key& prefix) {
  return prefix.size() <= key.size() && std::equal(prefix.begin(), prefix.end(), key.begin());
}

bool is_table_of_settings(const Key& key, Settings& settings) {
  if (key == Key{"secrets"} || key == Key{"policy", "apps"}) return true;
  return std::ranges::any_of(fields_of(settings), [&](const Field& field) {
    return field.key.size() > key.size() && starts_with(field.key, key);
  });
}

Result<> read_table(const toml::table& table, const Key& at, Settings& settings) {
  for (const auto& [name, value] : table) {
    Key key = at;
    // TOML takes the dots of an unquoted host for nested tables.
    const bool in_host = at.size() == 3 && at[0] == "policy";
    (in_host ? key.back().append(".") : key.emplace_back()).append(name.str());
    const bool host_goes_on = key.size() == 3 && key[0] == "policy" && key[1] == "apps" && value.is_table();
    if (!host_goes_on) make_room_for(key, settings);
    if (host_goes_on || (value.is_table() && is_table_of_settings(key, settings))) {
      ENSURE(read_table(*value.as_table(), key, settings));
      continue;
    }
    const auto stored =
        field_at(key, settings).and_then([&](const Field& field) { return assign(field, value); });
    if (!stored)
      return fail(ErrorCode::bad_request, "line {}: {}", name.source().begin.line, stored.error().message);
  }
  return {};
}

}  // namespace

Result<toml::table> parse_toml(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return fail(ErrorCode::bad_request, "line {}: {}", error.source().begin.line,
                escape(error.description()));
  }
}

std::string to_string(const Key& key) {
  constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
  std::string text;
  for (const std::string& part : key) {
    if (!text.empty()) text += '.';
    text += !part.empty() && part.find_first_not_of(bare) == std::string::npos ? part : quote(part);
  }
  return text;
}

Key split_key(std::string_view text) {
  constexpr std::string_view rules = "policy.apps.";
  if (text.starts_with(rules)) {
    std::string name{text.substr(rules.size())};
    std::erase(name, '"');
    return {"policy", "apps", name};
  }
  const auto parts = split(text, '.');
  return text.empty() ? Key{} : Key{parts.begin(), parts.end()};
}

Result<Field> field_at(const Key& key, Settings& settings) {
  const std::vector<Field> fields = fields_of(settings);
  const auto found = std::ranges::find(fields, key, &Field::key);
  if (found != fields.end()) return *found;
  std::set<std::string> beside;
  for (Key table = key; beside.empty();) {
    if (!table.empty()) table.pop_back();
    for (const Field& field : fields) {
      if (field.key.size() > table.size() && starts_with(field.key, table))
        beside.insert(field.key[table.size()]);
    }
  }
  return fail(ErrorCode::bad_request, "{} is not a setting. Here there are: {}", to_string(key),
              escape(fmt::format("{}", fmt::join(beside, ", "))));
}

Result<> assign(const Field& field, const toml::node& value) {
  const auto wants = [&](const std::string& what) {
    return fail(ErrorCode::bad_request, "{} must be {}", to_string(field.key), what);
  };
  return std::visit(
      Overloaded{[&](bool* slot) -> Result<> {
                   if (!value.is_boolean()) return wants("true or false");
                   *slot = value.as_boolean()->get();
                   return {};
                 },
                 [&](std::string* slot) -> Result<> {
                   if (!value.is_string()) return wants("a text in quotes");
                   *slot = value.as_string()->get();
                   return {};
                 },
                 [&](std::vector<std::string>* slot) -> Result<> {
                   const toml::array* list = value.as_array();
                   if (list == nullptr ||
                       (!list->empty() && !list->is_homogeneous(toml::node_type::string))) {
                     return wants(R"(a list of texts, such as ["one", "two"])");
                   }
                   slot->clear();
                   for (const toml::node& item : *list) slot->push_back(item.as_string()->get());
                   return {};
                 },
                 [&](const Number& slot) -> Result<> {
                   const auto number = value.value_exact<std::int64_t>();
                   if (!number || *number < slot.least || *number > slot.most) {
                     return wants(fmt::format("a whole number from {} to {}", slot.least, slot.most));
                   }
                   slot.set(static_cast<int>(*number));
                   return {};
                 },
                 [&](const Choice& slot) -> Result<> {
                   const auto found = std::ranges::find(slot.names, value.value_or(std::string_view{}));
                   if (found == slot.names.end())
                     return wants(fmt::format("one of \"{}\"", fmt::join(slot.names, "\", \"")));
                   slot.set(static_cast<std::size_t>(found - slot.names.begin()));
                   return {};
                 }},
      field.slot);
}

Result<Settings> parse(std::string_view text) {
  TRY(const toml::table table, parse_toml(text));
  Settings settings;
  ENSURE(read_table(table, {}, settings));
  return settings;
}

Result<nlohmann::ordered_json> value_of(Settings settings, std::string_view key) {
  using Json = nlohmann::ordered_json;
  const Key wanted = split_key(key);
  if (!is_table_of_settings(wanted, settings)) ENSURE(field_at(wanted, settings));
  Json values = Json::object();
  for (const Field& field : fields_of(settings)) {
    if (!starts_with(field.key, wanted)) continue;
    Json* place = &values;
    for (std::size_t part = wanted.size(); part < field.key.size(); ++part)
      place = &(*place)[field.key[part]];
    *place = std::visit(Overloaded{[](const auto* slot) { return Json(*slot); },
                                   [](const Number& slot) { return Json(slot.get()); },
                                   [](const Choice& slot) { return Json(slot.names[slot.get()]); }},
                        field.slot);
  }
  return values;
}

}  // namespace offstage::settings
