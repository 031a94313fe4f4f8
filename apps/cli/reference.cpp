// The references that are made from the code: the manual page, and the tables of tools and settings.

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "embedded/manual_page.hpp"
#include "messages/model/overloaded.hpp"
#include "messages/settings/fields.hpp"
#include "messages/settings/file.hpp"
#include "messages/text/text.hpp"
#include "messages/tools/table.hpp"
#include "platform/posix/installation.hpp"

namespace offstage::cli {
namespace {

constexpr std::size_t help_width = 96;

/// A tool or a setting.
struct Entry {
  std::string name;
  /// A tool's arguments, or the values that a setting takes with its default first.
  std::vector<std::string> takes;
  std::string help;
};

std::vector<Entry> tool_entries() {
  std::vector<Entry> entries;
  for (const tool::Spec& spec : tool::table()) {
    Entry& entry = entries.emplace_back(Entry{std::string{spec.name}, {}, std::string{spec.help}});
    const Json schema = spec.schema();
    for (const auto& [name, property] : schema["properties"].items()) {
      const bool required = spec.required.find('"' + name + '"') != std::string_view::npos;
      entry.takes.push_back(required ? name : name + "?");
    }
  }
  return entries;
}

std::vector<std::string> values_taken(const settings::Field& field) {
  using Values = std::vector<std::string>;
  const Overloaded list{
      [](const bool* on) { return *on ? Values{"true", "false"} : Values{"false", "true"}; },
      [](const std::string* text) { return Values{quote(*text)}; },
      [](const Values* texts) {
        return Values{texts->empty() ? "[]" : "[" + quote(texts->front()) + ", …]"};
      },
      [](const settings::Number& number) {
        return Values{std::to_string(number.get()), fmt::format("{}…{}", number.least, number.most)};
      },
      [](const settings::Choice& choice) {
        Values names{choice.names.begin(), choice.names.end()};
        const auto usual = names.begin() + static_cast<std::ptrdiff_t>(choice.get());
        std::rotate(names.begin(), usual, usual + 1);
        return names;
      }};
  return std::visit(
      [&list](const auto& slot) {
        if constexpr (std::is_pointer_v<std::decay_t<decltype(slot)>>)
          return list(&std::as_const(*slot));
        else
          return list(slot);
      },
      field.slot);
}

std::vector<Entry> setting_entries() {
  Settings defaults{.agents = {{"NAME", {}}}, .secrets = {{"NAME", {}}}};
  defaults.policy.apps["NAME"] = defaults.policy.preset;
  std::vector<Entry> entries;
  for (const settings::Field& field : settings::fields_of(defaults)) {
    entries.push_back(
        {fmt::format("{}", fmt::join(field.key, ".")), values_taken(field), std::string{field.help}});
  }
  return entries;
}

std::string table(std::string_view heads, const std::vector<Entry>& entries) {
  std::string text = fmt::format("| {} |\n| --- | --- | --- |", heads);
  for (const auto& [name, takes, help] : entries) {
    const std::string taken = takes.empty() ? "" : fmt::format("`{}`", fmt::join(takes, "`, `"));
    text += fmt::format("\n| `{}` | {} | {} |", name, taken, help);
  }
  return text;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char32_t point : code_points(text)) {
    if (point > U'~') {
      escaped += fmt::format("\\[u{:04X}]", static_cast<std::uint32_t>(point));
    } else {
      escaped += point == U'-' ? "\\-" : point == U'\\' ? "\\e" : std::string(1, static_cast<char>(point));
    }
  }
  return escaped;
}

std::string item(std::string_view name, std::string_view after, std::string_view help) {
  return fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(name), roff(after), roff(help));
}

std::string items(const std::vector<Entry>& entries) {
  std::string text;
  for (const auto& [name, takes, help] : entries)
    text += item(name, fmt::format("{}", fmt::join(takes, " ")), help);
  return text;
}

std::string items(const Syntax& parent, const std::string& before) {
  std::string text;
  for (const Syntax& command : parent.commands) {
    if (!command.commands.empty()) {
      text += items(command, before + command.name + " ");
      continue;
    }
    std::string arguments;
    std::string details;
    for (const auto& [name, value, help, choices, required] : command.parameters) {
      if (name == "--json" || name == "--help") continue;
      if (!name.starts_with('-')) arguments += required ? name + " " : "[" + name + "] ";
      details += item(name, choices.empty() ? value : fmt::format("{}", fmt::join(choices, "|")), help);
    }
    text += item(before + command.name, arguments, command.help);
    if (!details.empty()) text += ".RS\n" + details + ".RE\n";
  }
  return text;
}

std::string wrapped(std::string_view text, std::string_view indent) {
  std::string lines;
  std::size_t column = help_width;
  for (const std::string_view word : split(text, ' ')) {
    const bool breaks = column + word.size() >= help_width;
    lines.append(breaks ? "\n" : " ").append(breaks ? indent : "").append(word);
    column = (breaks ? indent.size() : column + 1) + word.size();
  }
  return lines;
}

}  // namespace

std::string tools_help() {
  std::string text = "Tools:";
  for (const auto& [name, takes, help] : tool_entries())
    text += fmt::format("\n  {} {}{}", name, fmt::join(takes, " "), wrapped(help, "      "));
  return text;
}

Result<Exit> reference(const Options& options) {
  if (options.value == "tools") {
    print(table("Tool | Arguments | What a model is told", tool_entries()));
  } else if (options.value == "settings") {
    print(table("Setting | Default, then other values | Meaning", setting_entries()));
  } else {
    print(fmt::format(fmt::runtime(embedded::manual_page), fmt::arg("version", posix::version()),
                      fmt::arg("commands", items(options.syntax(), "")),
                      fmt::arg("tools", items(tool_entries())),
                      fmt::arg("settings", items(setting_entries()))));
  }
  return Exit::success;
}

}  // namespace offstage::cli
