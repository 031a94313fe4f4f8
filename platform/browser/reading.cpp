#include "platform/browser/reading.hpp"

#include <cmath>

#include "messages/text/text.hpp"
#include "platform/browser/dialog.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr int deepest_frame = 10;
constexpr int most_tries = 4;
constexpr auto commit_wait = 1s;
/// A frame that hangs must not hide the page around it.
constexpr auto frame_wait = 1500ms;
constexpr auto rest_limit = 2000ms;

/// The columns of a row, as describe.js packs it.
enum Column : std::uint8_t { key, depth, role, name, value, states, left, top, width, height, url, frame };

/// Where a frame's viewport lies in that of a frame around it.
struct Placement {
  double x = 0;
  double y = 0;
  double scale = 1;

  static Placement of(const Json& json) {
    return {number_at(json, "x"), number_at(json, "y"), number_at(json, "scale")};
  }
  Spot outward(Spot spot) const { return {x + spot.x * scale, y + spot.y * scale}; }
  Spot inward(Spot spot) const { return {(spot.x - x) / scale, (spot.y - y) / scale}; }
  Rect outward(const Rect& box) const {
    const auto whole = [](double number) { return static_cast<int>(std::lround(number)); };
    return {whole(x + box.x * scale), whole(y + box.y * scale), whole(box.width * scale),
            whole(box.height * scale)};
  }
};

Element element_of(const Json& row, int serial) {
  const auto whole = [&row](Column column) { return static_cast<int>(number_at(row[column])); };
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

void for_each_element(Subject& subject, const std::function<void(Element&)>& use) {
  for (auto* element : {&subject.element, &subject.activates, &subject.drop}) {
    if (*element) use(**element);
  }
  std::ranges::for_each(subject.surroundings, use);
}

/// The part of a frame that its parent shows, in the frame's own coordinates.
Json area_in(const Json& frame_info) {
  const Placement placement = Placement::of(frame_info);
  const Json& clip = member(frame_info, "clip");
  const Spot from = placement.inward({number_at(clip, "left"), number_at(clip, "top")});
  const Spot to = placement.inward({number_at(clip, "right"), number_at(clip, "bottom")});
  return {{"left", from.x}, {"top", from.y}, {"right", to.x}, {"bottom", to.y}};
}

Result<> read_frame(const Page& page, const std::string& frame_id, Json request, int level, Tree& tree) {
  TRY(const Answer answer, page.ask(frame_id, "read", request));
  const Json& omitted = member(answer.value, "omitted");
  tree.omitted.above |= flag_at(omitted, "above");
  tree.omitted.below |= flag_at(omitted, "below");
  tree.omitted.sideways |= flag_at(omitted, "sideways");
  tree.omitted.past_limit |= flag_at(omitted, "pastLimit");
  request.erase("root");
  for (const Json& row : member(answer.value, "rows")) {
    tree.elements.push_back(element_of(row, answer.serial));
    const std::string child = row.size() > frame ? text_at(row[frame], "id") : "";
    if (child.empty() || level == deepest_frame) continue;
    const std::size_t owner = tree.elements.size() - 1;
    request["area"] = area_in(row[frame]);
    if (const auto read = read_frame(page.within(frame_wait), child, request, level + 1, tree); !read) {
      if (read.error().code == ErrorCode::stopped || read.error().code == ErrorCode::not_actionable)
        return read;
      tree.elements[owner].value = "not loaded";
    }
    TRY(tree.elements[owner].url,
        page.with([&child](Tab& tab) { return tab.frames.contains(child) ? tab.frames[child].url : ""; }));
    for (std::size_t index = owner + 1; index < tree.elements.size(); ++index) {
      tree.elements[index].depth += tree.elements[owner].depth + 1;
      tree.elements[index].box = Placement::of(row[frame]).outward(tree.elements[index].box);
    }
  }
  return {};
}

/// Carries an examination from its frame out to the tab's viewport, checking each frame on the way.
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

/// What a tab shows while its page can answer nothing; no elements if it can.
std::vector<Element> stand_in(const Tab& tab) {
  if (tab.dialog) return dialog_elements(*tab.dialog);
  if (tab.crashed)
    return {
        {.key = {"crashed"}, .role = Role::alert, .name = "The page crashed. Reload it or close the tab."}};
  if (tab.awaited_url.empty()) return {};
  return {
      {.key = {"loading"}, .role = Role::status, .name = "Waiting for an answer from " + tab.awaited_url}};
}

Result<Tree> read_once(const Page& page, const Query& query) {
  ENSURE(page.within(commit_wait).await([](Tab& tab) { return tab.awaited_url.empty() || tab.dialog; }));
  Tree tree;
  TRY(tree.elements, page.with([&query](Tab& tab) {
    if (query.extent == Extent::view && !query.root) {
      tab.stirred = false;
      tab.stirred_frames.clear();
    }
    return stand_in(tab);
  }));
  if (!tree.elements.empty()) return tree;
  Json request{{"everything", query.extent == Extent::everything}, {"containing", query.containing}};
  if (!query.root) return read_frame(page, "", request, 0, tree).map([&tree] { return std::move(tree); });
  TRY(const Place root, page.place_of(*query.root));
  request["root"] = root.key;
  ENSURE(read_frame(page, root.frame, request, 0, tree));
  Examination carried{{.surroundings = std::move(tree.elements)}};
  const auto own = std::ssize(carried.subject.surroundings);
  ENSURE(carry_out(page, root.frame, false, carried));
  tree.elements.assign(carried.subject.surroundings.end() - own, carried.subject.surroundings.end());
  return tree;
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

Result<Tree> read_tree(const Page& page, const Query& query) {
  auto tree = read_once(page, query);
  // A navigation or a dialog came in between.
  for (int tries = 1;
       tries < most_tries && !tree &&
       (tree.error().code == ErrorCode::window_changed || tree.error().code == ErrorCode::not_actionable);
       ++tries) {
    tree = read_once(page, query);
  }
  ENSURE(tree);
  ENSURE(page.with([&](Tab& tab) {
    tree->window = page.tabs().window_of(tab);
    for (Element& element : tree->elements) redact(element, page.tabs().redactor);
  }));
  return tree;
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

Result<> settle(const Page& page) {
  Work& work = page.tabs().work;

  while (!page.deadline().passed()) {
    // The limits of the work change as it goes on.
    for (Clock::time_point until = Clock::time_point::max();
         Clock::now() < until && !page.deadline().passed();) {
      TRY(until, page.with([&work](Tab& tab) {
        return tab.dialog || tab.crashed ? Clock::time_point{} : work.busy_until();
      }));
      if (Clock::now() >= until) break;
      ENSURE(page.within(until - Clock::now()).await([&](Tab& tab) {
        return tab.dialog || tab.crashed || work.busy_until() != until;
      }));
    }
    int begun = 0;
    TRY(const auto frames, page.with([&](Tab& tab) {
      begun = work.begun();
      if (!stand_in(tab).empty()) return std::set<std::string>{};
      std::set<std::string> stirred = tab.stirred_frames;
      stirred.insert(tab.target);
      return stirred;
    }));
    // A page that is replaced meanwhile fails this, and has begun new work.
    for (const std::string& frame_id : frames)
      std::ignore = page.within(rest_limit + 100ms).run(frame_id, "rest", {{"limit", rest_limit.count()}});
    TRY(const bool more, page.with([&](Tab& /*tab*/) { return work.begun() != begun; }));
    if (!more) break;
  }
  const std::scoped_lock lock{page.tabs().mutex};
  work.disarm();
  return page.deadline().not_stopped();
}

}  // namespace offstage::browser
