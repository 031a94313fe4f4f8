#include "messages/workflow/recount.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/diff.hpp"
#include "messages/tree/roles.hpp"
#include "messages/tree/select.hpp"
#include "messages/tree/sightings.hpp"
#include "messages/tree/structure.hpp"
#include "messages/wire/json.hpp"
#include "messages/workflow/record.hpp"

namespace offstage {
namespace {

constexpr std::size_t shortest_phrase = 3;
constexpr std::size_t longest_phrase = 60;
/// How many nearby texts are tried as surroundings, and how many changes as an expectation.
constexpr std::size_t tries = 12;
constexpr int rank_of_headings = 1;

/// The longest run of words that holds no digit, since a number is what differs from one run to the next.
std::string steady_phrase(std::string_view text) {
  std::string best;
  std::string run;
  for (const std::string_view word : split(text.substr(0, text.find('\n')), ' ')) {
    if (word.find_first_of("0123456789") != std::string_view::npos) {
      run.clear();
    } else if (run.size() + word.size() < longest_phrase) {
      run.append(run.empty() ? "" : " ").append(word);
    }
    if (trim(run).size() > best.size()) best = trim(run);
  }
  return best.size() >= shortest_phrase ? best : "";
}

/// Lower for what says most about an outcome.
int rank(const Element& element) {
  if (element.role == Role::status || element.role == Role::alert) return 0;
  if (element.role == Role::heading || element.role == Role::dialog || element.role == Role::alertdialog)
    return rank_of_headings;
  return is_control(element) ? 3 : 2;
}

bool position_matters(const Element& element) {
  return is_drawn(element.role) || element.role == Role::slider || element.role == Role::img ||
         element.role == Role::scrollbar || (element.name.empty() && !is_control(element));
}

Json target_json(const Target& given, const Aim& aim, const std::optional<Element>& element,
                 const Tree& before) {
  if (aim.point && (!element || position_matters(*element)))
    return {{"x", aim.point->x}, {"y", aim.point->y}};
  if (!given.given() || !element) return Json::object();
  // A name that the caller gave has been found to be the only one in the whole window.
  Target target = given.by_name() && !given.ref ? given : target_for(before, *element);
  Json json = Json::object();
  if (!target.nth || target.role) json["role"] = name_of(element->role);
  if (target.name) json["name"] = trim(element->name);
  if (!target.within.empty()) json["within"] = target.within;
  if (target.nth) json["nth"] = *target.nth;
  return json;
}

Json step_of(const Deed& deed) {
  const auto& [intent, subject] = std::tie(deed.proposal.intent, deed.proposal.subject);
  const Action& action = intent.action;
  if (action.verb == Verb::open_url) return {{"tool", "open_urls"}, {"args", {{"urls", {action.text}}}}};
  Json arguments = Json::object();
  if (action.verb == Verb::open_app) {
    arguments["app"] = action.app.entry;
    if (!action.files.empty()) arguments["files"] = action.files;
    if (intent.surface == SurfaceKind::desktop) arguments["surface"] = "desktop";
    return {{"tool", "open_app"}, {"args", arguments}};
  }
  if (deed.switched_window) arguments["windowID"] = "*/" + subject.window.title;
  if (action.verb != Verb::scroll) arguments["action"] = name_of(action.verb);
  arguments.update(target_json(deed.call.at, intent.at, subject.element, deed.before));
  if (action.verb == Verb::scroll) {
    arguments.update({{"direction", name_of(action.direction)}, {"pages", action.pages}});
    return {{"tool", "scroll"}, {"args", arguments}};
  }
  if (action.verb == Verb::drag)
    arguments["to"] = target_json(deed.call.to, intent.to, subject.drop, deed.before);
  if (!action.text.empty() || action.verb == Verb::fill) arguments["text"] = action.text;
  if (action.keys != Keys{}) arguments["keys"] = to_string(action.keys);
  if (!action.files.empty()) arguments["files"] = action.files;
  return {{"tool", "perform"}, {"args", arguments}};
}

/// Whether the field now shows just what was entered.
bool holds_entry(const Deed& deed) {
  const auto& element = deed.proposal.subject.element;
  const auto now =
      std::ranges::find(deed.after.elements, element ? element->key : ElementKey{}, &Element::key);
  return now != deed.after.elements.end() && now->value == deed.proposal.intent.action.text;
}

}  // namespace

std::string recount(const Deed& deed) {
  const Action& action = deed.proposal.intent.action;
  const auto& element = deed.proposal.subject.element;
  if (action.verb == Verb::run_script) return {};
  Json step = step_of(deed);
  const bool enters_text =
      action.verb == Verb::fill || action.verb == Verb::type || action.verb == Verb::select;
  const bool secret = element && element->is(State::password);
  if (secret && !enters_text && count_characters(action.keys.key) == 1 && !action.keys.ctrl &&
      !action.keys.alt)
    return {};
  if (secret && enters_text && action.secrets.empty() && !action.text.empty()) {
    step["args"]["text"] = fmt::format("{{{{secret:{}}}}}{}", value_name(element->name, "password"),
                                       action.text.ends_with('\n') ? "\n" : "");
  }
  if (enters_text)
    step[secret || !action.secrets.empty() ? "secret" : "field"] = element ? element->name : "";

  std::string expect;
  if (enters_text && !action.text.ends_with('\n')) {
    if (step.contains("field") && holds_entry(deed)) expect = action.text;
  } else if (action.verb != Verb::scroll && action.verb != Verb::resize && deed.proposal.intent.window) {
    expect = expectation(deed.before, deed.after);
  }
  if (!expect.empty()) step["expect"] = expect;
  return json_line(step);
}

std::string recount_goal(const std::string& goal) { return goal.empty() ? "" : json_line({{"goal", goal}}); }

Target target_for(const Tree& tree, const Element& element) {
  Target target{.role = element.role};
  if (!trim(element.name).empty()) target.name = element.name;
  const auto found = std::ranges::find(tree.elements, element.key, &Element::key);
  if (found == tree.elements.end()) return target;
  const auto index = static_cast<std::size_t>(found - tree.elements.begin());
  const std::vector<std::size_t> only{index};
  const Structure structure{tree.elements};

  // The other rows of a list may be out of view, so an element in a row always gets its row's words.
  std::size_t row = structure.parent(index);
  while (row != Structure::none && tree.elements[row].role != Role::row &&
         tree.elements[row].role != Role::listitem)
    row = structure.parent(row);
  const std::vector<std::size_t> namesakes = matches_of(tree, target);
  if (namesakes == only && row == Structure::none) return target;

  std::size_t tried = 0;
  for (std::size_t up = structure.parent(index); up != Structure::none && tried < tries;
       up = structure.parent(up)) {
    for (std::size_t near = up; near < structure.end(up) && tried < tries; ++near) {
      target.within = trim(tree.elements[near].name);
      if (target.within.empty() || target.within == trim(element.name) ||
          target.within.size() > longest_phrase)
        continue;
      if (matches_of(tree, target) == only) return target;
      ++tried;
    }
    if (namesakes == only && up == row) break;
  }
  target.within.clear();
  const auto place = std::ranges::find(namesakes, index);
  if (namesakes != only && place != namesakes.end())
    target.nth = static_cast<int>(place - namesakes.begin()) + 1;
  return target;
}

std::string expectation(const Tree& before, const Tree& after) {
  const Diff difference = diff(before, after);
  std::vector<const Element*> news;
  for (const Change& change : difference.changes) {
    if (change.after != nullptr && (change.before == nullptr || change.before->name != change.after->name))
      news.push_back(change.after);
  }
  // Plain text that has come into view, such as a footer, may have been there all along, and a replay would
  // see it.
  if (before.omitted.above || before.omitted.below || before.omitted.sideways) {
    std::erase_if(news, [&](const Element* element) {
      return rank(*element) > rank_of_headings &&
             std::ranges::find(before.elements, element->key, &Element::key) == before.elements.end();
    });
  }
  std::ranges::sort(news, {}, [](const Element* element) { return std::pair{rank(*element), element}; });
  std::vector<std::string> phrases;
  if (before.window.id != after.window.id) phrases.push_back(steady_phrase(after.window.title));
  for (std::size_t index = 0; index < std::min(news.size(), tries); ++index)
    phrases.push_back(steady_phrase(news[index]->name));
  if (difference.title) phrases.push_back(steady_phrase(after.window.title));

  const auto is_new = [&](const std::string& phrase) {
    return !phrase.empty() && new_sighting(sightings(before, phrase), sightings(after, phrase));
  };
  // Words that were nowhere before prove more than old words in a line that has changed.
  auto chosen = std::ranges::find_if(phrases, [&](const std::string& phrase) {
    return is_new(phrase) && sightings(before, phrase).empty();
  });
  if (chosen == phrases.end()) chosen = std::ranges::find_if(phrases, is_new);
  return chosen == phrases.end() ? "" : *chosen;
}

}  // namespace offstage
