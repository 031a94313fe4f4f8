#include "platform/atspi/scroll_bar.hpp"

#include <algorithm>

#include "platform/atspi/actions.hpp"
#include "platform/atspi/details.hpp"

namespace offstage::atspi {
namespace {

/// A scrolled area holds only its content, its bars and their corner.
constexpr int most_parts = 8;

/// Qt wraps each bar in a container, which is as narrow as the bar.
void collect_bars(const Source& source, const Object& area, bool unwrap, std::list<Node>& parts) {
  source.bus->get(area, accessible::child_count, [&source, area, unwrap, &parts](Answer& counted) {
    if (const int count = counted.integer(); count < 1 || count > most_parts) return;
    source.bus->call(area, accessible::children, [&source, unwrap, &parts](Answer& answer) {
      for (const Object& child : answer.objects()) {
        Node& part = parts.emplace_back(Node{.object = child});
        ask_outline(source, part, [&source, unwrap, &parts, &part] {
          if (unwrap && part.role == ATSPI_ROLE_FILLER) collect_bars(source, part.object, false, parts);
        });
      }
    });
  });
}

}  // namespace

Result<bool> ScrollBar::move_to(const Source& source, double wanted, const Deadline& deadline) const {
  return set_number(source, {.object = object}, std::clamp(wanted, least, most), deadline);
}

Result<std::optional<ScrollBar>> find_scroll_bar(const Source& source, const Node* node, bool vertical,
                                                 const Deadline& deadline) {
  Bus& bus = *source.bus;
  for (; node != nullptr; node = node->parent) {
    std::list<Node> parts;
    if (node->role == ATSPI_ROLE_SCROLL_PANE || is_qt(source.toolkit))
      collect_bars(source, node->object, is_qt(source.toolkit), parts);
    ENSURE(bus.finish(deadline));
    for (const Node& part : parts) {
      const bool upright =
          part.box.empty() ? part.is(ATSPI_STATE_VERTICAL) : part.box.height > part.box.width;
      if (part.role != ATSPI_ROLE_SCROLL_BAR || upright != vertical) continue;
      ScrollBar bar{.object = part.object,
                    .view_length = (vertical ? node->box.height : node->box.width) / source.projection.scale};
      if (source.toolkit == Toolkit::gtk4) {
        // The value belongs to a range inside the bar.
        TRY(bar.object, bus.ask(part.object, accessible::child_at, &Answer::object, deadline, 0));
      }
      bus.get(bar.object, value::minimum, [&bar](Answer& answer) { bar.least = answer.real(); });
      bus.get(bar.object, value::maximum, [&bar](Answer& answer) { bar.most = answer.real(); });
      TRY(bar.position, bus.property(bar.object, value::current, &Answer::real, deadline));
      if (bar.most > bar.least) return bar;
    }
  }
  return std::nullopt;
}

Result<double> share_of_way_down(const Source& source, const Lineage& lineage, const Deadline& deadline) {
  int longest = 1;
  double share = 0;
  for (const Node& node : lineage) {
    if (node.place != Place::offscreen) continue;
    TRY(const int count,
        source.bus->property(node.parent->object, accessible::child_count, &Answer::integer, deadline));
    if (count <= longest) continue;
    TRY(const int index, source.bus->ask(node.object, accessible::index, &Answer::integer, deadline));
    share = static_cast<double>(index) / ((longest = count) - 1);
  }
  return share;
}

}  // namespace offstage::atspi
