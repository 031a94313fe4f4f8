#include <algorithm>
#include <span>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/client/link.hpp"
#include "messages/settings/fields.hpp"
#include "messages/tools/table.hpp"

namespace offstage::cli {
namespace {

using Words = std::vector<std::string>;

/// Completing starts no daemon. Only ids are offered, as a name may hold anything.
Words ids_in(const Options& options, const std::string& operation, const std::string& list) {
  const auto reply = client::Link::connect(options.environment).and_then([&](client::Link link) {
    return link.request({{"op", operation}});
  });
  Words ids;
  if (reply) {
    for (const Json& one : reply->at(list)) ids.push_back(one.at("id"));
  }
  return ids;
}

Words values_of(const Parameter& parameter, const Options& options) {
  if (parameter.name == "SESSION") return ids_in(options, "status", "sessions");
  if (parameter.name == "ID") return ids_in(options, "approvals", "approvals");
  Words values = parameter.choices;
  if (parameter.name == "TOOL") {
    for (const tool::Spec& spec : tool::table()) values.emplace_back(spec.name);
  } else if (parameter.name == "KEY") {
    Settings defaults;
    for (const settings::Field& field : settings::fields_of(defaults))
      values.push_back(fmt::format("{}", fmt::join(field.key, ".")));
  }
  return values;
}

Words candidates(const Syntax& command, std::span<const std::string> before, std::string_view begun,
                 const Options& options) {
  Words names;
  for (const Syntax& part : command.commands) {
    if (!before.empty() && before.front() == part.name)
      return candidates(part, before.subspan(1), begun, options);
    names.push_back(part.name);
  }
  const auto& parameters = command.parameters;
  std::size_t arguments = 0;
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index] == "--") return {};
    const auto option = std::ranges::find(parameters, before[index], &Parameter::name);
    if (option == parameters.end() || !option->is_option()) {
      ++arguments;
    } else if (!option->value.empty() && ++index == before.size()) {
      return values_of(*option, options);
    }
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.is_option() != begun.starts_with('-')) continue;
    if (parameter.is_option()) {
      names.push_back(parameter.name);
    } else if (arguments-- == 0) {
      return values_of(parameter, options);
    }
  }
  return names;
}

}  // namespace

Result<Exit> complete(const Options& options) {
  if (options.command.empty()) return Exit::usage;
  const std::string& begun = options.command.back();
  const std::span before{options.command.data(), options.command.size() - 1};
  for (const std::string& word : candidates(options.syntax(), before, begun, options)) {
    if (word.starts_with(begun)) print(word);
  }
  return Exit::success;
}

}  // namespace offstage::cli
