#include "actors/tracker/long_read.hpp"

#include "actors/support/limits.hpp"
#include "messages/policy/rules.hpp"

namespace offstage {

LongRead::Basis LongRead::basis_of(const CallContext& context, const tool::Read& call) const {
  const Window& window = windows_.current().value();
  return {window.id,
          windows_.reader(window.surface).stamp(window.id, context.deadline(limits::answer)).value_or(""),
          call.find,
          call.ref,
          context.settings,
          is_cloud(*context.settings, context.caller)};
}

Result<View> LongRead::read(const CallContext& context, const tool::Read& call) {
  // The stamp is taken first, so that a change during the read spoils it.
  Basis basis = basis_of(context, call);
  if (!kept_ || call.page == 1 || kept_->basis != basis) {
    forget();
    Query query{Extent::everything};
    if (!call.find.empty()) query.containing = {call.find};
    TRY(Tree tree, resolver_.read(context, query, call.ref));
    kept_ = std::make_unique<const Reading>(std::move(basis), std::move(tree));
  }
  auto view = kept_->pager.page(call.page, refs_);
  if (kept_->basis.stamp.empty() || !kept_->pager.goes_on_after(call.page)) forget();
  return view;
}

}  // namespace offstage
