#pragma once

#include "platform/atspi/walk.hpp"
#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

/// Reads a window, with its open menus, into `root`.
Result<Omitted> read_window(Desk& desk, const Target& target, const atspi::Source& source, const Query& query,
                            atspi::Node& root, const Deadline& deadline);

bool uses_keys(Verb verb);

/// Works out what intents would act on.
class Examination {
 public:
  explicit Examination(Desk& desk) : desk_{desk} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline);

 private:
  struct Scene;
  struct Shortcuts {
    WindowId window;
    Clock::time_point read_at;
    std::map<std::string, ElementKey> items;
  };

  Result<Subject> examine_drawn(const Target& target, Intent intent, const Deadline& deadline);
  Result<> fill_in(Subject& subject, Scene& scene, const Intent& intent, const Deadline& deadline);
  Result<atspi::Lineage> focused(Scene& scene, const Deadline& deadline);
  Result<atspi::Lineage> activated_by(Scene& scene, const Action& action, const Subject& subject,
                                      const Deadline& deadline);
  Result<atspi::Lineage> menu_item_for(Scene& scene, const std::string& keys, const Deadline& deadline);

  Desk& desk_;
  /// These only say where to look first.
  std::optional<ElementKey> last_focused_;
  Shortcuts shortcuts_;
};

}  // namespace offstage::desktop
