#include "tests/actors/fake_surface.hpp"

#include <algorithm>
#include <stdexcept>

namespace offstage::test {
namespace {

Element* find_element(Tree& tree, const ElementKey& key) {
  const auto found = std::ranges::find(tree.elements, key, &Element::key);
  return found == tree.elements.end() ? nullptr : &*found;
}

class FakeHandle : public Reader, public Input, public Capture {
 public:
  FakeHandle(World& world, SurfaceKind kind, SessionId session)
      : world_{world}, kind_{kind}, session_{std::move(session)} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline) override {
    TRY(Tree tree, read(*intent.window, {}, deadline));
    Subject subject{.window = tree.window, .url = tree.window.url, .language = "en"};
    if (!intent.at.element) return subject;
    const Element* element = find_element(tree, *intent.at.element);
    if (element == nullptr) return fail(ErrorCode::stale_ref, "the element is gone");
    subject.element = *element;
    return subject;
  }

  Result<std::vector<Window>> windows(const Deadline& /*deadline*/) override {
    std::vector<Window> windows;
    for (const auto& [id, tree] : world_.trees) {
      const bool own = kind_ == SurfaceKind::desktop || world_.owners[id] == session_;
      if (tree.window.surface == kind_ && own) windows.push_back(tree.window);
    }
    return windows;
  }

  Result<Tree> read(WindowId window, const Query& /*query*/, const Deadline& deadline) override {
    if (world_.reads_throw) throw std::logic_error{"a bug"};
    ENSURE(deadline.not_stopped());
    if (world_.application_gone || !world_.trees.contains(window))
      return fail(ErrorCode::no_window, "the program exited with status 3");
    return world_.trees.at(window);
  }

  Result<Activity> await_activity(WindowId /*window*/, Duration /*patience*/,
                                  const Deadline& /*deadline*/) override {
    if (world_.later.empty()) return Activity::none;
    const auto change = std::move(world_.later.front());
    world_.later.pop_front();
    change();
    return Activity::seen;
  }

  Duration patience(WindowId /*window*/) override { return std::chrono::hours{1}; }

  Result<std::vector<Route>> routes(const Intent& /*intent*/, const Subject& /*subject*/,
                                    const Deadline& /*deadline*/) override {
    return world_.routes;
  }

  Result<> reveal(const Intent& /*intent*/, const Deadline& /*deadline*/) override { return {}; }

  Result<std::optional<Prompt>> pass_on(WindowId /*window*/, std::span<const HandInput> inputs,
                                        const Deadline& /*deadline*/) override {
    world_.by_hand.insert(world_.by_hand.end(), inputs.begin(), inputs.end());
    return std::nullopt;
  }

  Result<Attempt> send(Route /*route*/, const Intent& intent, const Subject& /*subject*/,
                       const Deadline& /*deadline*/) override {
    if (world_.failure) return tl::unexpected{*world_.failure};
    if (!world_.refusals.empty()) {
      Attempt refusal{world_.refusals.front(), "the toolkit ignores it"};
      world_.refusals.pop_front();
      return refusal;
    }
    world_.sent.push_back(intent);
    Attempt attempt;
    if (intent.window) {
      apply(intent, world_.trees.at(*intent.window));
    } else {
      attempt.opened = world_.add_window(kind_, session_, intent.action.app);
      if (intent.action.verb == Verb::open_url)
        world_.trees.at(*attempt.opened).window.url = intent.action.text;
    }
    if (world_.on_send) world_.on_send(intent);
    return attempt;
  }

  Result<Image> grab(WindowId /*window*/, ImageFormat /*wanted*/, const Deadline& deadline) override {
    return grab_screen(deadline);
  }

  Result<Image> grab_screen(const Deadline& /*deadline*/) override {
    return Image{ImageFormat::bgrx, 200, 100, std::string(std::size_t{200} * 100 * 4, '\xFF')};
  }

 private:
  static void apply(const Intent& intent, Tree& tree) {
    if (intent.action.verb == Verb::fill) find_element(tree, *intent.at.element)->value = intent.action.text;
    if (intent.at.element == ElementKey{"save"}) find_element(tree, {"status"})->name = "Saved";
  }

  World& world_;
  SurfaceKind kind_;
  SessionId session_;
};

class FakeSurface : public Surface {
 public:
  FakeSurface(World& world, SurfaceKind kind) : world_{world}, kind_{kind} { ++world_.surfaces_alive; }
  ~FakeSurface() override { --world_.surfaces_alive; }

  Result<Handles> attach(const Visit& visit, const Deadline& /*deadline*/) override {
    const auto handle = std::make_shared<FakeHandle>(world_, kind_, visit.session);
    return Handles{handle, handle, handle};
  }

  Remains release(const SessionId& session, Disposal disposal) override {
    world_.releases.push_back(disposal);
    if (kind_ == SurfaceKind::desktop) return Remains::nothing;
    if (disposal == Disposal::keep_unsaved && world_.remains != Remains::nothing) return world_.remains;
    std::erase_if(world_.trees, [&](const auto& entry) {
      return entry.second.window.surface == kind_ && world_.owners[entry.first] == session;
    });
    return Remains::nothing;
  }

 private:
  World& world_;
  SurfaceKind kind_;
};

}  // namespace

WindowId World::add_window(SurfaceKind surface, const SessionId& owner, const App& app) {
  const WindowId id{100, owners.size() + 1};
  owners[id] = owner;
  trees[id] = {{.id = id, .surface = surface, .app = app, .title = "Document", .bounds = {0, 0, 200, 100}},
               first_elements};
  return id;
}

Element& World::element(const std::string& key) { return *find_element(trees.rbegin()->second, {key}); }

std::unique_ptr<Surface> make_fake_surface(World& world, SurfaceKind kind) {
  return std::make_unique<FakeSurface>(world, kind);
}

}  // namespace offstage::test
