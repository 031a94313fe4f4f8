#include "platform/desktop/input.hpp"

#include "messages/text/text.hpp"
#include "platform/desktop/by_hand.hpp"
#include "platform/desktop/delivery.hpp"
#include "platform/desktop/examination.hpp"
#include "platform/desktop/manners.hpp"
#include "platform/desktop/opening.hpp"
#include "platform/desktop/scripting.hpp"
#include "platform/desktop/treeless.hpp"

namespace offstage::desktop {
namespace {

tl::unexpected<Error> waiting_for(const std::string& dialog, WindowId id) {
  return fail(ErrorCode::not_actionable,
              "the window is waiting for its dialog {}, windowID {}; answer that first", quote(dialog),
              to_string(id));
}

class DesktopInput final : public Input {
 public:
  explicit DesktopInput(std::unique_ptr<Desk> desk) : desk_{std::move(desk)} {}

  Result<Subject> examine(const Intent& intent, const Deadline& deadline) override {
    return examination_.examine(intent, deadline);
  }

  Result<std::vector<Route>> routes(const Intent& intent, const Subject& subject,
                                    const Deadline& deadline) override {
    if (!intent.window) return choose_routes(intent, subject, {});
    TRY(const Target target, desk_->find(*intent.window, deadline));
    if (intent.action.verb != Verb::resize) ENSURE(check_no_dialog(target, deadline));
    TRY(Situation situation, situation_of(target, deadline));
    if (intent.action.verb == Verb::type && !target.native()) {
      TRY(situation.typeable, hands_.can_type(x11::chords_of(intent.action.text), deadline));
    }
    auto [aimed, reached] = std::pair{intent, subject};
    aim_by_position(aimed, reached);
    return choose_routes(aimed, reached, situation);
  }

  Result<> reveal(const Intent& intent, const Deadline& deadline) override {
    TRY(const Target target, desk_->find(*intent.window, deadline));
    TRY(const Situation situation, situation_of(target, deadline));
    if (!target.native()) {
      ENSURE(hands_.await_turn(Route::accessibility, false, target, deadline));
      ENSURE(desk_->watch().follow(target.client, deadline));
    }
    return Delivery{*desk_, hands_, intent, target, situation, deadline}.reveal();
  }

  Result<> await_turn(Route route, const Intent& intent, const Deadline& deadline) override {
    // Wayland does not tell what the person is doing.
    if (!intent.window || is_native(*intent.window)) return {};
    TRY(const Target target, desk_->find(*intent.window, deadline));
    const Verb verb = intent.action.verb;
    return hands_.await_turn(route, verb == Verb::click || verb == Verb::double_click, target, deadline);
  }

  Result<Attempt> send(Route route, const Intent& intent, const Subject& subject,
                       const Deadline& deadline) override {
    if (route == Route::launch) return open_app(*desk_, intent.action, deadline);
    TRY(const Target target, desk_->find(*intent.window, deadline));
    if (target.window.bounds != subject.window.bounds) {
      return fail(ErrorCode::window_changed, "the window has just moved; read it again");
    }
    ++desk_->stage().inputs_sent;
    if (route == Route::window_manager) return manage(target, intent.action, deadline);
    auto [aimed, reached] = std::pair{intent, subject};
    aim_by_position(aimed, reached);
    return deliver(route, target, aimed, reached, deadline);
  }

  Result<std::string> run_script(const Intent& intent, const Subject& /*subject*/,
                                 const Deadline& deadline) override {
    ++desk_->stage().inputs_sent;
    return run_dbus_calls(desk_->stage(), intent.window->pid, intent.action.text, deadline);
  }

  Result<std::optional<Prompt>> pass_on(WindowId window, std::span<const HandInput> inputs,
                                        const Deadline& deadline) override {
    ENSURE(desktop::pass_on(*desk_, hands_, window, inputs, deadline));
    return std::nullopt;
  }

 private:
  Result<Situation> situation_of(const Target& target, const Deadline& deadline) {
    Situation situation{target.toolkit, desk_->in_background(), target.client.viewable};
    situation.reach = target.native() ? Reach::accessibility : reach_on(desk_->x().server());
    if (situation.background && !target.window.frontmost && !target.native()) {
      TRY(const xcb_window_t active, x11::active_window(desk_->x(), deadline));
      situation.shares_process = x11::same_maker(desk_->x(), active, target.client.id);
    }
    return situation;
  }

  /// Accessibility would reach a window that its dialog has closed to a person.
  Result<> check_no_dialog(const Target& target, const Deadline& deadline) {
    if (target.native()) return check_no_native_dialog(target, deadline);
    TRY(auto ids, x11::client_ids(desk_->x(), deadline));
    std::erase_if(ids, [&](xcb_window_t id) {
      return id == target.client.id || !x11::same_maker(desk_->x(), id, target.client.id);
    });
    TRY(const auto others, x11::describe(desk_->x(), ids, deadline));
    for (const x11::Client& other : others) {
      if (!other.modal || other.owner != target.client.id) continue;
      return waiting_for(other.title, {other.pid, other.id});
    }
    return {};
  }

  /// Whose a native dialog is may not be known, so the newest that is modal closes all the others.
  Result<> check_no_native_dialog(const Target& target, const Deadline& deadline) {
    TRY(const auto all, desk_->native_windows_of(target.client.pid, deadline));
    const auto dialog =
        std::find_if(all.rbegin(), all.rend(), [](const Target& one) { return one.window.modal; });
    if (dialog == all.rend() || dialog->window.id == target.window.id) return {};
    return waiting_for(dialog->window.title, dialog->window.id);
  }

  Result<Attempt> manage(const Target& target, const Action& action, const Deadline& deadline) {
    x11::Connection& x = desk_->x();
    if (desk_->in_background()) desk_->stage().seat->claim(target.client.pid);
    ENSURE(deadline.not_stopped());
    if (action.verb == Verb::close) {
      x11::send_protocol(x, target.client.id, "WM_DELETE_WINDOW", x11::server_time());
    } else {
      const std::array size{action.size.width, action.size.height};
      xcb_configure_window(x.get(), target.client.id, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                           size.data());
    }
    ENSURE(x.sync(deadline));
    return Attempt{};
  }

  Result<Attempt> deliver(Route route, const Target& target, const Intent& intent, const Subject& subject,
                          const Deadline& deadline) {
    TRY(const Situation situation, situation_of(target, deadline));
    const unsigned before = hands_.batches();
    auto sent = Delivery{*desk_, hands_, intent, target, situation, deadline}.send(route, subject);
    if (!sent && hands_.batches() != before)
      return after_input(sent.error(), ". Part of the input had been sent; read the window");
    if (!sent) return failure(sent);
    if (!*sent && target.native()) return refuse_on_wayland();
    if (!*sent)
      return Attempt{Attempt::Kind::no_effect, "the application does not offer this through accessibility"};
    return Attempt{};
  }

  std::unique_ptr<Desk> desk_;
  Examination examination_{*desk_};
  Hands hands_{*desk_};
};

}  // namespace

std::shared_ptr<Input> make_input(std::unique_ptr<Desk> desk) {
  return std::make_shared<DesktopInput>(std::move(desk));
}

}  // namespace offstage::desktop
