#pragma once

#include <map>

#include "messages/protocol/crew.hpp"
#include "platform/ports/surface.hpp"

namespace offstage {

/// Stands between a surface and all that the tracker does, so that nothing is listed, matched or rendered
/// before the policy has been through it.
class ScreenGuard {
 public:
  /// Takes the title and the address out of a window that is blocked, and hides what the veil hides.
  void screen(const CallContext& context, Reader& reader, Window& window);

  Result<Tree> read(const CallContext& context, Reader& reader, const Window& window, const Query& query);

 private:
  /// What a look at another browser's page found, which stands until its title or the lists change.
  struct Visit {
    std::string title;
    std::vector<std::string> blocked_sites;
    std::vector<std::string> allowed_sites;
  };

  Result<> check_site(const CallContext& context, Reader& reader, const Window& window);

  std::map<WindowId, Visit> allowed_;
};

}  // namespace offstage
