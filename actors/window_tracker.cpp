#include "actors/window_tracker.hpp"

#include <algorithm>

#include "actors/support/actor.hpp"
#include "actors/support/limits.hpp"
#include "actors/tracker/countdown.hpp"
#include "actors/tracker/long_read.hpp"
#include "actors/tracker/recorder.hpp"
#include "actors/tracker/resolver.hpp"
#include "actors/tracker/surveys.hpp"
#include "actors/tracker/text_wait.hpp"
#include "actors/tracker/watcher.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/drawn.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

class WindowTracker {
 public:
  WindowTracker(TrackerActor::pointer /*self*/, AppCatalog apps, Ref last_ref)
      : apps_{std::move(apps)}, refs_{last_ref} {}

  void handle(msg::Connect<Reader> connect) { windows_.connect(connect.surface, std::move(connect.port)); }

  ReplyTo<msg::ListWindows> handle(const msg::ListWindows& list) const {
    return windows_.list(*list.context);
  }

  ReplyTo<msg::ListApps> handle(const msg::ListApps& list) const {
    return apps_(list.context->caller.environment);
  }

  ReplyTo<msg::Locate> handle(const msg::Locate& locate) const {
    const CallContext& context = *locate.context;
    if (locate.name) return windows_.find(context, *locate.name);
    if (!locate.ref) return windows_.find_default(context);
    TRY(const Refs::Place place, refs_.find(*locate.ref));
    return windows_.find(context, place.window);
  }

  void handle(const msg::Use& use) { windows_.use(use.window); }

  Result<View> handle(const msg::Read& read) {
    const auto& [window, find, ref, all, page] = read.call;
    if (ref || all || !find.empty()) return long_read_.read(*read.context, read.call);
    const ViewOptions options{.page = page};
    TRY(const auto tree, watcher_.observe(*read.context));
    TRY(View view,
        drawn_area(*tree) ? view_with_pixels(*read.context, options) : render(*tree, options, refs_));
    view.text += watcher_.mark_told();
    if (const auto dialog = windows_.dialog_over(tree->window))
      view.text += "\nIn front of it: " + describe(*dialog);
    return view;
  }

  Result<Framing> handle(const msg::Frame& frame) {
    Framing framing;
    if (frame.call.ref) {
      TRY(const Element element, resolver_.element_of(*frame.context, *frame.call.ref));
      framing.crop = element.in_view() ? element.box : Rect{};
    }
    if (!frame.call.marks) return framing;
    TRY(const auto tree, watcher_.observe(*frame.context));
    for (const Element& element : tree->elements) {
      if (!is_control(element) || !element.in_view() || is_sheet_cell(element) || element.box.empty())
        continue;
      framing.marks.push_back({refs_.of(tree->window.id, element.key), element.box});
    }
    return framing;
  }

  Result<Proposal> handle(const msg::Resolve& resolve) {
    const CallContext& context = *resolve.context;
    long_read_.forget();
    recorder_.resolving(resolve.call);
    for (Countdown countdown{context.patience};;) {
      auto proposal = resolver_.resolve(context, resolve.call);
      const bool may_come = !proposal && (proposal.error().code == ErrorCode::no_element ||
                                          proposal.error().code == ErrorCode::not_actionable);
      if (!may_come || countdown.over()) return proposal;
      TRY(const Duration waited, watcher_.idle(context, countdown.left()));
      countdown.waited(waited);
    }
  }

  ReplyTo<msg::Observe> handle(const msg::Observe& observe) {
    const bool follows_step = std::exchange(settled_in_, nullptr) == observe.context;
    TRY(const auto tree,
        follows_step ? watcher_.observe_next(*observe.context) : watcher_.observe(*observe.context));
    std::vector<Rect> drawn;
    for (const Element& element : tree->elements) {
      if (is_drawn(element.role)) drawn.push_back(element.box);
    }
    const bool no_tree = tree->elements.empty() && tree->window.surface != SurfaceKind::browser;
    if (no_tree) drawn.push_back({0, 0, tree->window.bounds.width, tree->window.bounds.height});
    return drawn;
  }

  Result<bool> handle(const msg::Settle& settle) {
    settled_in_ = settle.context;
    recorder_.settling(settle.intent.window ? watcher_.latest() : nullptr);
    return watcher_.settle(*settle.context, settle.intent, settle.delivery);
  }

  Result<std::string> handle(const msg::Recount& recount) {
    return recorder_.step(recount.proposal, watcher_.latest());
  }

  Result<> handle(const msg::NoteText& note) { return text_wait_.note(*note.context, note.text); }

  Result<std::string> handle(const msg::Wait& wait) {
    return text_wait_.wait(*wait.context, wait.call, wait.only_new);
  }

  Result<Report> handle(const msg::TakeReport& /*take*/) { return watcher_.take_report(); }

  Result<Ref> handle(msg::LastRef /*last*/) const { return refs_.last(); }

  ReplyTo<msg::GetEvidence> handle(const msg::GetEvidence& get) const {
    if (!windows_.connected(SurfaceKind::browser)) return std::vector<std::string>{};
    return windows_.reader(SurfaceKind::browser).evidence(get.kind, get.context->deadline(limits::settling));
  }

  Result<Covers> handle(const msg::Survey& request) const { return survey(windows_, request); }

  Result<std::string> handle(const msg::FindAccount& find) const {
    return windows_.read(*find.context, find.window, {}).map(account_in);
  }

  Result<std::string> handle(const msg::Glance& request) const { return glance(windows_, *request.context); }

  ReplyTo<msg::ListScriptCalls> handle(const msg::ListScriptCalls& list) const {
    return windows_.reader(list.window.surface)
        .script_calls(list.window.id, list.context->deadline(limits::answer));
  }

  ReplyTo<msg::ListControls> handle(msg::ListControls /*list*/) const {
    std::vector<Element> controls;
    if (const auto tree = watcher_.latest()) {
      std::ranges::copy_if(tree->elements, std::back_inserter(controls), [](const Element& element) {
        return is_control(element) && element.in_view() && !is_sheet_cell(element);
      });
    }
    return controls;
  }

 private:
  /// Words that are read from pixels are shown but never compared, as a misreading would pass for a change.
  Result<View> view_with_pixels(const CallContext& context, const ViewOptions& options) {
    TRY(Tree tree, resolver_.read(context, {Extent::everything}));
    std::erase_if(tree.elements, [](const Element& element) { return !element.in_view(); });
    return render(tree, options, refs_);
  }

  AppCatalog apps_;
  Refs refs_;
  Windows windows_;
  Watcher watcher_{windows_, refs_};
  Resolver resolver_{windows_, refs_};
  LongRead long_read_{windows_, resolver_, refs_};
  TextWait text_wait_{watcher_, resolver_};
  Recorder recorder_;
  /// The call whose action settled last, until the next look.
  std::shared_ptr<const CallContext> settled_in_;
};

}  // namespace

TrackerActor spawn_window_tracker(caf::actor_system& system, const SharedPorts& ports, Ref last_ref) {
  return spawn_actor<TrackerActor, WindowTracker>(system, thread_for(ports->blocking), ports->apps, last_ref);
}

}  // namespace offstage
