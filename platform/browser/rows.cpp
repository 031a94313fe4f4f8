#include "platform/browser/rows.hpp"

#include "messages/text/text.hpp"

namespace offstage::browser {

Element element_of(const Json& row, int serial) {
  using namespace column;
  const auto whole = [&row](Column at) { return static_cast<int>(number_at(row[at])); };
  Element element{.key = key_in(serial, text_at(row[key])),
                  .depth = whole(depth),
                  .role = parse_enum<Role>(text_at(row[role])).value_or(Role::generic),
                  .name = text_at(row[name]),
                  .value = text_at(row[value]),
                  .box = {whole(left), whole(top), whole(width), whole(height)},
                  .url = text_at(row[url])};
  for (const std::string listed = text_at(row[states]); const std::string_view word : split(listed, ' ')) {
    if (const auto state = parse_enum<State>(word)) element.states.set(*state);
  }
  return element;
}

void redact(Element& element, const Redactor& redactor) {
  for (std::string* text : {&element.name, &element.value, &element.url})
    *text = redactor.without_passwords(std::move(*text));
}

}  // namespace offstage::browser
