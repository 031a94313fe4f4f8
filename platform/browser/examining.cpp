#include "platform/browser/dialog.hpp"
#include "platform/browser/rows.hpp"

namespace offstage::browser {
namespace {

void for_each_element(Subject& subject, const std::function<void(Element&)>& use) {
  for (auto* element : {&subject.element, &subject.activates, &subject.drop}) {
    if (*element) use(**element);
  }
  std::ranges::for_each(subject.surroundings, use);
}

std::string_view press_of(const Action& action) {
  if (action.verb == Verb::shortcut)
    return action.keys.key == "Enter" || action.keys.key == "Space" ? std::string_view{action.keys.key} : "";
  // After a tab the focus is elsewhere, so what a later key activates is not known.
  if (action.verb != Verb::type || action.text.find('\t') != std::string::npos) return "";
  if (action.text.find_first_of("\r\n") != std::string::npos) return "Enter";
  return action.text.find(' ') == std::string::npos ? "" : "Space";
}

Reach reach_of(const Action& action) {
  switch (action.verb) {
    case Verb::fill:
    case Verb::select:
    case Verb::type:
    case Verb::shortcut: return Reach::keys;
    case Verb::upload:
    case Verb::scroll: return Reach::none;
    default: return Reach::pointer;
  }
}

}  // namespace

Result<> carry_out(const Page& page, std::string frame_id, bool checked, Examination& found) {
  while (true) {
    TRY(const std::string parent,
        page.with([&frame_id](Tab& tab) { return frame_id.empty() ? "" : tab.frames[frame_id].parent; }));
    if (parent.empty()) return {};
    Json request{{"id", frame_id}, {"checked", checked}};
    if (found.spot) request["spot"] = {{"x", found.spot->x}, {"y", found.spot->y}};
    TRY(const Answer answer, page.ask(parent, "throughFrame", request));
    const Placement placement = Placement::of(answer.value);
    for_each_element(found.subject,
                     [&placement](Element& element) { element.box = placement.outward(element.box); });
    auto& around = found.subject.surroundings;
    for (auto at = around.begin(); const Json& row : member(answer.value, "surroundings")) {
      at = around.insert(at, element_of(row, answer.serial)) + 1;
    }
    found.subject.needs_reveal |= flag_at(answer.value, "needsReveal");
    found.spot = found.spot && !found.subject.needs_reveal ? std::optional{placement.outward(*found.spot)}
                                                           : std::nullopt;
    frame_id = parent;
  }
}

Result<Examination> examine_aim(const Page& page, const Aim& aim, Reach reach, std::string_view press) {
  Place place;
  Json request{{"reach", name_of(reach)}, {"press", press}};
  std::optional<Spot> spot;
  if (aim.element) {
    TRY(place, page.place_of(*aim.element));
    request["key"] = place.key;
  } else if (aim.point) {
    spot = Spot{static_cast<double>(aim.point->x), static_cast<double>(aim.point->y)};
  }
  Answer answer;
  for (bool descending = true; descending;) {
    if (spot) request["spot"] = {{"x", spot->x}, {"y", spot->y}};
    TRY(answer, page.ask(place.frame, "examine", request));
    const Json& inside = member(answer.value, "inside");
    descending = !inside.is_null();
    if (!descending) break;
    place.frame = text_at(inside, "id");
    if (place.frame.empty())
      return fail(ErrorCode::not_actionable, "the frame there has not loaded. Read the window again.");
    if (spot) spot = Placement::of(inside).inward(*spot);
  }
  if (aim.element && answer.serial != place.serial) return tl::unexpected{stale_ref()};

  const Json& told = answer.value;
  Examination found{{.url = text_at(told, "url"),
                     .language = text_at(told, "language"),
                     .needs_reveal = flag_at(told, "needsReveal")}};
  Subject& subject = found.subject;
  found.in_drop_down = flag_at(told, "inDropDown");
  if (member(told, "spot").is_object())
    found.spot = Spot{number_at(told, "spot", "x"), number_at(told, "spot", "y")};
  if (told.contains("element")) subject.element = element_of(told["element"], answer.serial);
  if (told.contains("activates")) subject.activates = element_of(told["activates"], answer.serial);
  for (const Json& row : member(told, "surroundings"))
    subject.surroundings.push_back(element_of(row, answer.serial));
  for (const Json& field : member(told, "form"))
    subject.form.push_back({text_at(field[0]), text_at(field[1])});
  ENSURE(carry_out(page, place.frame, aim.element.has_value(), found));
  return found;
}

Result<Examination> examine_intent(const Page& page, const Intent& intent) {
  const Action& action = intent.action;
  TRY(const auto dialog, page.with([](Tab& tab) { return tab.dialog; }));
  Examination found;
  if (dialog && action.verb != Verb::close) {
    TRY(found.subject, examine_dialog(*dialog, intent));
  } else if (action.verb != Verb::navigate && action.verb != Verb::close && action.verb != Verb::resize) {
    auto examined = examine_aim(page, intent.at, reach_of(action), press_of(action));
    // The engine also asks about a hover merely to learn where an element is.
    if (!examined && examined.error().code == ErrorCode::not_actionable && action.verb == Verb::hover) {
      examined = examine_aim(page, intent.at, Reach::none);
    }
    TRY(found, std::move(examined));
    if (action.verb == Verb::drag) {
      TRY(Examination drop, examine_aim(page, intent.to, Reach::none));
      found.subject.drop = std::move(drop.subject.element);
    }
  }
  ENSURE(page.with([&](Tab& tab) {
    const Redactor& redactor = page.tabs().redactor;
    Subject& subject = found.subject;
    subject.window = page.tabs().window_of(tab);
    // A frame with no address of its own, such as about:srcdoc, is its page's.
    subject.url =
        subject.url.starts_with("http") ? redactor.without_passwords(subject.url) : subject.window.url;
    for_each_element(subject, [&redactor](Element& element) { redact(element, redactor); });
    for (Field& field : subject.form) field.value = redactor.without_passwords(field.value);
  }));
  return found;
}

Result<> reveal_element(const Page& page, const ElementKey& element) {
  ENSURE(page.run_on(element, "reveal"));
  ENSURE(page.run("", "drawn", {}));
  return {};
}

}  // namespace offstage::browser
