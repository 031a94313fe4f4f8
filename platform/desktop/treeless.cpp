#include "platform/desktop/treeless.hpp"

#include "messages/text/fold.hpp"
#include "messages/tree/drawn.hpp"
#include "messages/tree/select.hpp"

namespace offstage::desktop {
namespace {

/// What the application must be started with; empty if nothing would help.
std::string_view missing_switch(const Target& target) {
  const int pid = target.client.pid;
  switch (target.toolkit) {
    case Toolkit::chromium: return "with ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility";
    case Toolkit::firefox: return "with GNOME_ACCESSIBILITY=1";
    case Toolkit::qt5:
    case Toolkit::qt6: return "with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1";
    case Toolkit::gtk4: return variable_of(pid, "GTK_A11Y").empty() ? "" : "without GTK_A11Y";
    case Toolkit::gtk3:
    case Toolkit::libreoffice: return variable_of(pid, "NO_AT_BRIDGE").empty() ? "" : "without NO_AT_BRIDGE";
    default: return "";
  }
}

Result<Image> permitted_pixels(Desk& desk, const Target& target, const Deadline& deadline) {
  if (desk.stage().kind == SurfaceKind::desktop) {
    TRY(const SharedSettings settings, desk.stage().settings());
    if (!settings->permissions.screen_recording)
      return fail(ErrorCode::permission, "the screen_recording permission is off. Ask the person.");
  }
  return desk.grab(target, deadline);
}

/// Recognition is slow and may misread, so it is not used for what the tree has.
bool is_answered_by(const Tree& tree, const Query& query) {
  return !query.containing.empty() &&
         std::ranges::any_of(tree.elements,
                             [wanted = fold(query.containing.front())](const Element& element) {
                               return mentions(element, wanted);
                             });
}

}  // namespace

std::string advice_for(const Target& target) {
  const std::string_view change = missing_switch(target);
  if (change.empty()) return "This window offers no accessibility tree.";
  return fmt::format(
      "This application was started without accessibility. For a tree, the person can start it "
      "again {}.",
      change);
}

Result<> add_drawn_text(Desk& desk, const Target& target, const Query& query, Tree& tree,
                        const Deadline& deadline) {
  const bool of_canvas =
      query.root && tree.elements.size() == 1 && tree.elements.front().role == Role::canvas;
  const auto area = of_canvas ? tree.elements.front().box : query.root ? std::nullopt : drawn_area(tree);
  if (!area || is_answered_by(tree, query)) return {};
  const auto advise = [&tree](std::string_view more) {
    tree.advice.append(tree.advice.empty() ? "" : " ").append(more);
  };
  if (query.extent == Extent::view) {
    advise("read_screen_ax reads its words from its pixels.");
    return {};
  }
  auto phrases = permitted_pixels(desk, target, deadline).and_then([&](const Image& image) {
    return desk.stage().pixel_text->read(target.window.id, image, *area, deadline);
  });
  if (!phrases) {
    advise("Its words cannot be read from its pixels: " + phrases.error().message);
    return deadline.not_stopped();
  }
  advise("Words that are marked from_pixels may be misread.");
  for (Element& phrase : *phrases) {
    phrase.depth = of_canvas ? 1 : 0;
    tree.elements.push_back(std::move(phrase));
  }
  return {};
}

Result<Element> find_drawn(Desk& desk, const Target& target, const ElementKey& key,
                           const Deadline& deadline) {
  TRY(const Image image, permitted_pixels(desk, target, deadline));
  return desk.stage().pixel_text->find(target.window.id, image, key, deadline);
}

bool is_aimed_at_pixels(const Aim& aim) { return aim.element && PixelText::owns(*aim.element); }

void aim_by_position(Intent& intent, Subject& subject) {
  if (is_aimed_at_pixels(intent.at)) intent.at = {.point = std::exchange(subject.element, {})->box.centre()};
  if (is_aimed_at_pixels(intent.to)) intent.to = {.point = std::exchange(subject.drop, {})->box.centre()};
}

}  // namespace offstage::desktop
