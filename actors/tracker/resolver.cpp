#include "actors/tracker/resolver.hpp"

#include "actors/support/limits.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/phrase.hpp"
#include "messages/tree/select.hpp"

namespace offstage {

Result<Tree> Resolver::read(const CallContext& context, Query query, std::optional<Ref> root) const {
  if (root) {
    TRY(query.root, key_of(*root));
  }
  return windows_.read(context, window(), query);
}

Result<Element> Resolver::element_of(const CallContext& context, Ref ref) const {
  Intent intent{{Verb::hover}, window().surface, window().id};
  TRY(intent.at.element, key_of(ref));
  TRY(Subject subject, windows_.reader(window().surface).examine(intent, context.deadline(limits::answer)));
  if (!subject.element)
    return fail(ErrorCode::stale_ref, "{} is gone. Read the window again.", to_string(ref));
  return std::move(*subject.element);
}

Result<Proposal> Resolver::resolve(const CallContext& context, const tool::Perform& call) {
  if (const auto dialog = windows_.dialog_over(window())) {
    return fail(ErrorCode::not_actionable, "the window is behind {}. Answer that first.", describe(*dialog));
  }
  Proposal proposal{{call.action, window().surface, window().id}};
  auto& [intent, subject, ref] = proposal;
  const Verb verb = call.action.verb;
  TRY(intent.at, aim_at(context, call.at, verb == Verb::fill || verb == Verb::type || verb == Verb::select));
  TRY(intent.to, aim_at(context, call.to, false));
  TRY(subject, windows_.reader(window().surface).examine(intent, context.deadline(limits::answer)));
  if (!subject.element) return proposal;

  ref = refs_.of(window().id, subject.element->key);
  const bool only_looks = call.action.verb == Verb::hover || call.action.verb == Verb::scroll;
  if (call.at.given() && subject.element->is(State::disabled) && !only_looks) {
    return fail(ErrorCode::not_actionable, "{} {} is disabled. Something else must be done first.",
                label(*subject.element), to_string(*ref));
  }
  if (selects_phrase(call.action, *subject.element)) {
    // A read is redacted, so the answer tells nothing of what is kept from the agent.
    TRY(const Tree text, read(context, {Extent::everything}, ref));
    const auto whole = std::ranges::find(text.elements, subject.element->key, &Element::key);
    ENSURE(check_phrase(whole == text.elements.end() ? Element{} : *whole, call.action.text));
  }
  return proposal;
}

Result<ElementKey> Resolver::key_of(Ref ref) const {
  TRY(Refs::Place place, refs_.find(ref));
  if (place.window == window().id) return std::move(place.key);
  return fail(ErrorCode::no_element, "{} is in window {}, not in {}", to_string(ref), to_string(place.window),
              to_string(window().id));
}

Result<Aim> Resolver::aim_at(const CallContext& context, const Target& target, bool enters) {
  if (target.ref) return key_of(*target.ref).map([](ElementKey key) { return Aim{std::move(key)}; });
  if (target.by_name()) {
    TRY(const Tree tree, read(context, query_for(target)));
    TRY(Element element, select(tree, target, refs_));
    const Element* field = enters ? field_beside(tree, element) : nullptr;
    return Aim{field != nullptr ? field->key : element.key};
  }
  const Rect inside{0, 0, window().bounds.width, window().bounds.height};
  if (target.point && !inside.contains(*target.point)) {
    return fail(ErrorCode::bad_request, "x: {},{} is outside the window, which is {}x{}", target.point->x,
                target.point->y, inside.width, inside.height);
  }
  return Aim{.point = target.point};
}

}  // namespace offstage
