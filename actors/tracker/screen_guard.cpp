#include "actors/tracker/screen_guard.hpp"

#include <algorithm>

#include "actors/support/limits.hpp"
#include "messages/policy/lists.hpp"
#include "messages/policy/secret_text.hpp"

namespace offstage {
namespace {

/// Fails unless the browser's view shows an address, and the lists allow it.
Result<> look_at_site(const CallContext& context, Reader& reader, const Window& window) {
  const auto unknown =
      fail(ErrorCode::blocked,
           "some sites are on a block or allow list, and this browser does not say which one it "
           "shows. Use open_urls, or ask the person.");
  if (window.surface == SurfaceKind::desktop && !context.settings->permissions.accessibility) return unknown;
  auto tree = reader.read(window.id, {}, context.deadline(limits::answer));
  if (!tree || std::ranges::all_of(tree->elements, &std::string::empty, &Element::url)) return unknown;
  return screen(*tree, *context.settings, {});
}

}  // namespace

void ScreenGuard::screen(const CallContext& context, Reader& reader, Window& window) {
  const auto allowed =
      check_window(*context.settings, window).and_then([&] { return check_site(context, reader, window); });
  if (allowed) return context.veil.cover(window);
  window.withheld = allowed.error().message;
  window.title.clear();
  window.url.clear();
}

Result<Tree> ScreenGuard::read(const CallContext& context, Reader& reader, const Window& window,
                               const Query& query) {
  ENSURE(check_sight(*context.settings, window, Sight::tree));
  // A part of a tree does not say which site it is from.
  const bool whole = !query.root && query.containing.empty();
  if (!whole && may_show_listed_site(*context.settings, window))
    ENSURE(look_at_site(context, reader, window));

  Query asked = query;
  // The surface searches the text as it really is, which holds no mark.
  const auto marked = [](const std::string& text) { return text.find(redaction_mark) != std::string::npos; };
  if (std::ranges::any_of(asked.containing, marked)) asked.containing.clear();
  TRY(Tree tree, reader.read(window.id, asked, context.deadline(limits::answer)));
  ENSURE(offstage::screen(tree, *context.settings, context.veil));
  return tree;
}

Result<> ScreenGuard::check_site(const CallContext& context, Reader& reader, const Window& window) {
  if (!may_show_listed_site(*context.settings, window)) return {};
  const Settings::Policy& policy = context.settings->policy;
  if (const auto known = allowed_.find(window.id); known != allowed_.end()) {
    const auto& [title, blocked_sites, allowed_sites] = known->second;
    if (title == window.title && blocked_sites == policy.blocked_sites &&
        allowed_sites == policy.allowed_sites)
      return {};
    allowed_.erase(known);
  }
  ENSURE(look_at_site(context, reader, window));
  allowed_[window.id] = {window.title, policy.blocked_sites, policy.allowed_sites};
  return {};
}

}  // namespace offstage
