#include "platform/desktop/reader.hpp"

#include <set>

#include "platform/desktop/camera.hpp"
#include "platform/desktop/curtain.hpp"
#include "platform/desktop/examination.hpp"
#include "platform/desktop/scripting.hpp"
#include "platform/desktop/treeless.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// An application that is still busy after this long is left to the read, which has its own limit.
constexpr auto busy_limit = 2s;
/// An animation never comes to rest.
constexpr auto animation_limit = 40ms;

constexpr auto warm_up_limit = 1s;

/// Nothing tells when a native window has changed. It is read this long after input, and then at intervals.
constexpr Duration first_native_look = 20ms;
constexpr Duration native_look = 100ms;

/// How long a window must draw nothing to count as at rest. A browser's pages live in other processes, for
/// which its answer to a ping does not speak, and LibreOffice updates in stages from timers.
Duration quiet_time(const Target& target) {
  const bool lags = atspi::is_browser(target.toolkit) || target.toolkit == Toolkit::libreoffice;
  return lags || !target.client.answers_ping ? 30ms : 2ms;
}

class DesktopReader final : public Reader {
 public:
  explicit DesktopReader(std::unique_ptr<Desk> desk) : desk_{std::move(desk)} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline) override {
    return examination_.examine(intent, deadline);
  }

  Result<std::vector<Window>> windows(const Deadline& deadline) override {
    TRY(auto targets, desk_->list(deadline));
    std::vector<Window> all;
    all.reserve(targets.size());
    for (Target& target : targets) all.push_back(std::move(target.window));
    return all;
  }

  Result<Tree> read(WindowId window, const Query& query, const Deadline& deadline) override {
    TRY(const Target target, desk_->find(window, deadline));
    if (atspi::is_browser(target.toolkit) && warmed_.insert(window).second) ENSURE(warm_up(target, deadline));
    if (query.root && PixelText::owns(*query.root)) {
      TRY(Element phrase, find_drawn(*desk_, target, *query.root, deadline));
      return Tree{target.window, {std::move(phrase)}};
    }
    auto tree = read_tree(target, query, deadline);
    if (tree) ENSURE(add_drawn_text(*desk_, target, query, *tree, deadline));
    if (desk_->stage().seat->take_closed_menu(window.pid)) {
      notices_.push_back({.text = "A menu opened and took the person's mouse, so it was closed at once. "
                                  "Click its item by name, or use the private desktop."});
    }
    return desk_->explained(window, std::move(tree), deadline);
  }

  Result<Activity> await_activity(WindowId window, Duration patience, const Deadline& deadline) override {
    if (is_native(window)) {
      ENSURE(posix::pause(std::min(patience, take_input_news() ? first_native_look : native_look), deadline));
      return Activity::seen;
    }
    const auto target = desk_->find(window, deadline);
    if (!target)
      return target.error().code == ErrorCode::no_window ? Result<Activity>{Activity::seen} : failure(target);
    x11::Watch& watch = desk_->watch();
    const x11::Client& client = target->client;
    TRY(const bool answered, watch.ping(client, deadline.within(busy_limit)));
    if (!answered) return Activity::seen;

    // Not every change is drawn, so after input the window is worth a look in any case.
    const bool expected = take_input_news();
    TRY(const bool changed, watch.await_change(client.id, deadline.within(patience)));
    if (!changed) return expected ? Activity::seen : Activity::none;
    const Duration quiet = quiet_time(*target);
    ENSURE(watch.await_quiet(client.id, quiet, deadline.within(animation_limit + 3 * quiet)));
    ENSURE(watch.ping(client, deadline.within(busy_limit)));
    return Activity::seen;
  }

  Duration patience(WindowId /*window*/) override {
    // GTK 4 shows a button as pressed for 250 ms before it acts on it.
    return 400ms;
  }

  Result<std::vector<std::string>> script_calls(WindowId window, const Deadline& deadline) override {
    return list_dbus_calls(desk_->stage(), window.pid, deadline);
  }

  std::vector<Notice> take_notices() override { return std::exchange(notices_, {}); }

 private:
  /// Whether input has been sent since the last call.
  bool take_input_news() {
    const unsigned sent = desk_->stage().inputs_sent;
    return std::exchange(inputs_seen_, sent) != sent;
  }

  /// A browser starts to collect a page's tree, and Firefox each kind of fact in it, only when first asked.
  Result<> warm_up(const Target& target, const Deadline& deadline) {
    std::size_t known = 0;
    for (const Deadline limit = deadline.within(warm_up_limit); !limit.passed();) {
      const auto tree = read_tree(target, {}, deadline);
      if (!tree) break;
      const auto page = std::ranges::find(tree->elements, Role::document, &Element::role);
      const auto named =
          static_cast<std::size_t>(std::count_if(page, tree->elements.end(), [&page](const Element& one) {
            return one.depth > page->depth && !one.name.empty() && !one.box.empty();
          }));
      if (tree->elements.empty() || (named > 0 && named == std::exchange(known, named))) break;
      ENSURE(posix::pause(quiet_time(target), limit));
    }
    return {};
  }

  Result<Tree> read_tree(const Target& target, const Query& query, const Deadline& deadline) {
    Tree tree{target.window};
    if (!target.native()) {
      ENSURE(desk_->watch().follow(target.client, deadline));
      if (query.extent == Extent::view && !query.root)
        ENSURE(desk_->watch().reset(target.client.id, deadline));
    }
    TRY(const auto source, desk_->source(target, deadline));
    if (!source) {
      if (query.root)
        return fail(ErrorCode::stale_ref, "the window no longer has that element; read it again");
      tree.advice = advice_for(target);
      return tree;
    }
    if (!query.root) {
      atspi::Node root;
      TRY(tree.omitted, read_window(*desk_, target, *source, query, root, deadline));
      tree.elements = atspi::flatten(root, target.toolkit);
      if (tree.elements.empty()) tree.advice = advice_for(target);
      return tree;
    }
    TRY(auto lineage, atspi::trace(*source, *query.root, deadline));
    TRY(tree.omitted, atspi::read_below(*source, lineage.back(), query, deadline));
    tree.elements = atspi::flatten(lineage.back(), target.toolkit);
    for (Element& element : tree.elements) ++element.depth;
    tree.elements.insert(tree.elements.begin(), atspi::element_of(lineage.back(), target.toolkit));
    return tree;
  }

  std::unique_ptr<Desk> desk_;
  Examination examination_{*desk_};
  unsigned inputs_seen_ = 0;
  std::set<WindowId> warmed_;
  std::vector<Notice> notices_;
};

class DesktopCapture final : public Capture {
 public:
  explicit DesktopCapture(std::unique_ptr<Desk> desk) : desk_{std::move(desk)} {}

  Result<Image> grab(WindowId window, ImageFormat /*wanted*/, const Deadline& deadline) override {
    TRY(const Target target, desk_->find(window, deadline));
    return desk_->grab(target, deadline);
  }

  Result<Image> grab_screen(const Deadline& deadline) override {
    if (desk_->on_wayland()) return no_native_pixels();
    return behind_curtain(*desk_, [&] { return x11::Pixels{desk_->x()}.of_screen(deadline); }, deadline);
  }

  Result<std::unique_ptr<Camera>> open_camera(std::optional<WindowId> window, int size,
                                              const Deadline& deadline) const override {
    if (window && is_native(*window)) return no_native_pixels();
    return desktop::open_camera(desk_->stage(), window, size, deadline);
  }

 private:
  std::unique_ptr<Desk> desk_;
};

}  // namespace

std::shared_ptr<Reader> make_reader(std::unique_ptr<Desk> desk) {
  return std::make_shared<DesktopReader>(std::move(desk));
}

std::shared_ptr<Capture> make_capture(std::unique_ptr<Desk> desk) {
  return std::make_shared<DesktopCapture>(std::move(desk));
}

}  // namespace offstage::desktop
