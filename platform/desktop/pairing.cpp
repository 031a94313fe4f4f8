#include "platform/desktop/pairing.hpp"

#include <cmath>

#include "platform/atspi/details.hpp"

namespace offstage::desktop {
namespace {

using atspi::Answer;
using atspi::Node;

/// `extents` are the whole window's, in the toolkit's own units.
atspi::Projection projection_for(const Target& target, Rect extents) {
  // GTK 3 counts the window manager's frame in, and GTK 4 leaves its own shadow out.
  constexpr double frame_tolerance = 0.2;
  const Rect& bounds = target.client.bounds;
  const double ratio = extents.empty() ? 1 : static_cast<double>(bounds.width) / extents.width;
  const double whole = std::max(1.0, std::round(ratio));
  const bool fractional = atspi::is_qt(target.toolkit) || std::abs(ratio - whole) > frame_tolerance;
  const bool gtk = target.toolkit == Toolkit::gtk3 || target.toolkit == Toolkit::gtk4;
  const double scale = fractional && !gtk ? ratio : whole;
  if (target.toolkit == Toolkit::gtk4) {
    const int border = (bounds.width - static_cast<int>(extents.width * scale)) / 2;
    const int top = (bounds.height - static_cast<int>(extents.height * scale)) / 2;
    return {ATSPI_COORD_TYPE_WINDOW, scale, target.client.inset.value_or(Point{border, top})};
  }
  if (atspi::is_qt(target.toolkit)) {
    return {ATSPI_COORD_TYPE_SCREEN,
            scale,
            {static_cast<int>(std::lround(-extents.x * scale)),
             static_cast<int>(std::lround(-extents.y * scale))}};
  }
  return {ATSPI_COORD_TYPE_SCREEN, scale, {-bounds.x, -bounds.y}};
}

/// Lower is better.
std::tuple<bool, int, bool> mismatch(const Target& target, const Node& candidate) {
  const Rect& bounds = target.client.bounds;
  const std::string& title = target.client.title;
  const auto projection = projection_for(target, candidate.box);
  const Rect box = projection.to_window(candidate.box);
  int distance = std::abs(box.width - bounds.width) + std::abs(box.height - bounds.height);
  if (target.toolkit != Toolkit::gtk4) {
    distance += static_cast<int>(std::abs(candidate.box.x * projection.scale - bounds.x) +
                                 std::abs(candidate.box.y * projection.scale - bounds.y));
  }
  // Qt adds the application's name to a title, and Chromium the profile's to a name.
  const bool same_name = candidate.name.empty() ? title.empty()
                                                : title.starts_with(candidate.name) ||
                                                      (!title.empty() && candidate.name.starts_with(title));
  constexpr int frame_allowance = 120;
  return {!same_name && distance > frame_allowance, distance + (same_name ? 0 : frame_allowance),
          candidate.is(ATSPI_STATE_ACTIVE) != target.window.frontmost};
}

Result<std::list<Node>> outlines(const atspi::Source& source, const std::vector<atspi::Object>& objects,
                                 const Deadline& deadline) {
  std::list<Node> nodes;
  for (const auto& object : objects) {
    Node& node = nodes.emplace_back(Node{.object = object});
    source.bus->get(object, atspi::accessible::name, [&node](Answer& answer) { node.name = answer.text(); });
    atspi::ask_outline(source, node, {});
  }
  ENSURE(source.bus->finish(deadline));
  std::erase_if(nodes, [](const Node& node) { return !node.alive() || node.box.empty(); });
  return nodes;
}

}  // namespace

Result<std::optional<atspi::Source>> pair_window(const atspi::Application& application, const Target& target,
                                                 atspi::Object& known, const Deadline& deadline) {
  const Rect& bounds = target.client.bounds;
  atspi::Source source{
      application.bus, application.root, {}, target.toolkit, {}, {0, 0, bounds.width, bounds.height}};
  if (target.toolkit == Toolkit::gtk4) source.projection.type = ATSPI_COORD_TYPE_WINDOW;

  std::list<Node> candidates;
  if (known.exists() && known.owner == application.root.owner) {
    TRY(candidates, outlines(source, {known}, deadline));
  }
  if (candidates.empty()) {
    TRY(const auto objects,
        source.bus->ask(application.root, atspi::accessible::children, &Answer::objects, deadline));
    // Chromium builds a page's tree only once someone has asked for attributes.
    for (const auto& object : objects) source.bus->call(object, atspi::accessible::attributes, {});
    TRY(candidates, outlines(source, objects, deadline));
    std::erase_if(candidates, [&target](const Node& node) { return std::get<0>(mismatch(target, node)); });
  }
  if (candidates.empty()) return std::nullopt;

  const Node& best =
      *std::ranges::min_element(candidates, {}, [&](const Node& node) { return mismatch(target, node); });
  source.window = known = best.object;
  source.projection = projection_for(target, best.box);
  return source;
}

}  // namespace offstage::desktop
