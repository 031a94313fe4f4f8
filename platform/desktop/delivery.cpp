#include "platform/desktop/delivery.hpp"

#include "platform/desktop/examination.hpp"

namespace offstage::desktop {

Result<> Delivery::look_up(const std::optional<ElementKey>& key) {
  lineage_.clear();
  if (!key) return {};
  TRY(source_, desk_.source(target_, deadline_));
  if (!source_)
    return fail(ErrorCode::window_changed, "the window no longer has that element; read it again");
  TRY(lineage_, atspi::trace(*source_, *key, deadline_));
  return {};
}

Result<bool> Delivery::send(Route route, const Subject& subject) {
  const Action& action = intent_.action;
  ENSURE(look_up(subject.element ? std::optional{subject.element->key} : std::nullopt));
  const bool toggles = action.verb == Verb::fill && subject.element && is_toggle(subject.element->role);
  if (toggles) {
    if (action.text != "true" && action.text != "false") {
      return fail(ErrorCode::bad_request, "a {} is filled with true or false",
                  name_of(subject.element->role));
    }
    if (subject.element->is(State::checked) == (action.text == "true")) return true;
  }
  if (route == Route::accessibility) return by_accessibility(subject);
  const bool keys =
      action.verb == Verb::select ? target_.toolkit == Toolkit::firefox : uses_keys(action.verb) && !toggles;
  ENSURE(keys ? by_keys(route, subject) : by_pointer(route));
  return true;
}

}  // namespace offstage::desktop
