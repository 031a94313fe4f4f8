#pragma once

#include "platform/atspi/walk.hpp"
#include "platform/desktop/hands.hpp"
#include "platform/desktop/routes.hpp"

namespace offstage::desktop {

/// One intent on its way to a window.
class Delivery {
 public:
  Delivery(Desk& desk, Hands& hands, const Intent& intent, const Target& target, const Situation& situation,
           const Deadline& deadline)
      : desk_{desk},
        hands_{hands},
        intent_{intent},
        target_{target},
        situation_{situation},
        deadline_{deadline} {}

  /// False if the route is known to have had no effect.
  Result<bool> send(Route route, const Subject& subject);

  /// Scrolls the intent's element into view.
  Result<> reveal();

 private:
  /// The option that `select` names, among all that there are.
  struct Choice {
    std::size_t index = 0;
    std::vector<const atspi::Node*> options;
    std::vector<std::string> names;
  };

  Result<> look_up(const std::optional<ElementKey>& key);
  const atspi::Node* node() const { return lineage_.empty() ? nullptr : &lineage_.back(); }

  // In by_accessibility.cpp
  Result<bool> by_accessibility(const Subject& subject);
  Result<bool> press(const atspi::Node& node);
  Result<bool> set_value(const Element& element);
  Result<bool> select_phrase();
  Result<Choice> find_option();

  // In by_formula_bar.cpp
  Result<bool> fill_by_formula_bar();

  // In by_pointer.cpp
  Result<> by_pointer(Route route);
  Result<Point> point_of(const Aim& aim);
  Result<> select_by_wheel(Route route);

  // In scrolling.cpp
  Result<> turn_wheel(Route route, Point at, Direction direction, int notches);
  Result<> scroll(Route route);
  Result<> scroll_by_keys(Route route, const atspi::Node& root);
  Result<bool> scroll_by_bar();
  Result<bool> reveal_by_bar();
  Result<bool> has_come_into_view();

  // In by_keys.cpp
  Result<> by_keys(Route route, const Subject& subject);
  Result<> focus();
  Result<> await_focus(const ElementKey& key);
  Result<> press_keys(Route route, std::initializer_list<std::string_view> shortcuts,
                      std::string_view text = {});
  Result<> fill_cells(Route route);

  Desk& desk_;
  Hands& hands_;
  const Intent& intent_;
  const Target& target_;
  Situation situation_;
  const Deadline& deadline_;
  std::optional<atspi::Source> source_;
  atspi::Lineage lineage_;
};

}  // namespace offstage::desktop
