#include "messages/policy/screening.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "messages/image/pixels.hpp"
#include "messages/policy/control.hpp"
#include "messages/policy/detect.hpp"
#include "messages/policy/lists.hpp"
#include "messages/policy/secret_text.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

constexpr Colour black = 0;
/// Letters reach a little outside their box.
constexpr int text_margin = 3;
/// A window's bounds leave out its frame, which shows its title.
constexpr int frame_margin = 64;
/// A banner or a header bar comes early in a tree.
constexpr std::size_t elements_near_top = 150;

Rect grown(Rect box, int margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

bool is_document(const Element& element) {
  return (element.role == Role::document || element.role == Role::iframe) && !element.url.empty();
}

bool must_hide(std::string_view text, Masking masking) {
  return text.find(redaction_mark) != std::string_view::npos ||
         (masking == Masking::sensitive && is_sensitive(text));
}

}  // namespace

Result<> screen(Tree& tree, const Settings& settings, const Veil& veil) {
  ENSURE(check_window(settings, tree.window));
  struct Document {
    int depth = -1;
    std::string url;
    bool blocked = false;
  };
  std::vector<Document> around{{.url = tree.window.url}};
  std::vector<Element> kept;
  kept.reserve(tree.elements.size());
  for (Element& element : tree.elements) {
    while (element.depth <= around.back().depth) around.pop_back();
    if (around.back().blocked) continue;
    if (is_document(element)) {
      auto allowed = check_address(settings, element.url);
      // In another browser the frame has loaded, and is in the window's pixels.
      if (!allowed && tree.window.surface != SurfaceKind::browser) return allowed;
      around.push_back({element.depth, element.url, !allowed});
    }
    if (element.is(State::password)) {
      for (const auto& [name, secret] : settings.secrets) {
        if (is_bound(secret, tree.window, around.back().url)) element.secrets.push_back(name);
      }
    }
    veil.cover(tree.window.id, element);
    kept.push_back(std::move(element));
  }
  tree.elements = std::move(kept);
  veil.cover(tree.window);
  return {};
}

bool may_show_listed_site(const Settings& settings, const Window& window) {
  return window.surface != SurfaceKind::browser && !window.owner && has_category(window.app, "WebBrowser") &&
         std::ranges::any_of(policies_of(settings), [](const Settings::Policy* policy) {
           return !policy->blocked_sites.empty() || !policy->allowed_sites.empty();
         });
}

std::string account_in(const Tree& tree) {
  static const RE2 stated{R"((?i)(?:signed|logged) in as:? *(\S.{0,79}))"};
  static const RE2 mailbox{R"(([\w.+-]+@[\w-]+(?:\.[\w-]+)+))"};
  static const RE2 lead_in{R"((?i)(?:signed|logged) in as:? *$)"};
  std::string account;
  const auto& elements = tree.elements;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    if (RE2::PartialMatch(elements[index].name, stated, &account)) return account;
    if (index + 1 < elements.size() && RE2::PartialMatch(elements[index].name, lead_in))
      return elements[index + 1].name;
  }
  // Elsewhere in a window an address is more likely a correspondent's.
  for (const Element& element : std::span{elements}.first(std::min(elements.size(), elements_near_top))) {
    const bool account_menu = element.role == Role::button || element.is(State::haspopup);
    if (account_menu && RE2::PartialMatch(element.name, mailbox, &account)) return account;
  }
  return RE2::PartialMatch(tree.window.title, mailbox, &account) ? account : "";
}

std::vector<Rect> boxes_to_cover(const Tree& tree, Masking masking) {
  std::vector<Rect> boxes;
  const auto& elements = tree.elements;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    const Element& element = elements[index];
    // The name of a container or a picture is not drawn all over it.
    const bool leaf = index + 1 == elements.size() || elements[index + 1].depth <= element.depth;
    const bool shows_name = is_control(element) || is_cell(element.role) || element.role == Role::heading ||
                            (leaf && element.role != Role::img && element.role != Role::canvas);
    const bool has_text = !element.value.empty() || (shows_name && !element.name.empty());
    const bool covered = (masking == Masking::all && has_text) || must_hide(element.value, masking) ||
                         (shows_name && must_hide(element.name, masking));
    if (covered && element.in_view() && !element.box.empty())
      boxes.push_back(grown(element.box, text_margin));
  }
  return boxes;
}

std::vector<Rect> boxes_to_cover(std::span<const TextLine> lines, Masking masking, const Veil& veil) {
  std::vector<Rect> boxes;
  for (const TextLine& line : lines) {
    if (masking == Masking::all || must_hide(veil.over(line.text), masking))
      boxes.push_back(grown(line.box, text_margin));
  }
  return boxes;
}

Covers covers_for_screen(std::span<const Window> windows) {
  Covers covers;
  std::vector<Rect> open;
  for (const Window& window : windows) {
    if (window.withheld.empty()) {
      open.push_back(window.bounds);
    } else {
      covers.areas.push_back(grown(window.bounds, frame_margin));
    }
  }
  // A panel or a notification may show a withheld window's title.
  if (!covers.areas.empty()) covers.only = std::move(open);
  return covers;
}

void apply(const Covers& covers, Image& image) {
  if (covers.only) {
    const Image whole = image;
    fill(image, bounds_of(image), black);
    for (const Rect& area : *covers.only) {
      const Rect part = area.intersection(bounds_of(image));
      for (int row = part.y; row < part.y + part.height && !part.empty(); ++row) {
        const std::size_t start = 4 * (static_cast<std::size_t>(row) * image.width + part.x);
        image.bytes.replace(start, std::size_t{4} * part.width, whole.bytes, start,
                            std::size_t{4} * part.width);
      }
    }
  }
  for (const Rect& area : covers.areas) fill(image, area, black);
}

}  // namespace offstage
