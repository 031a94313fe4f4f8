// `offstage doctor`. It is a program of its own because the client links no back end.

#include <algorithm>
#include <future>

#include "apps/doctor/checks.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"
#include "platform/posix/environment.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::doctor {
namespace {

using enum Finding::State;

Findings examine() {
  const Environment environment = posix::current_environment();
  Patient patient{environment, {std::make_shared<posix::Spawner>(), nullptr, posix::Places::of(environment)}};
  const posix::Path& file = patient.backend.places.config_file;
  const auto settings = store::settings_from(file)();
  if (settings) patient.settings = **settings;
  Findings findings{settings ? Finding{"settings", ok, escape(file.string())}
                             : Finding{"settings", broken, settings.error().message,
                                       "edit that line, or use offstage config set"}};
  std::vector<std::future<Findings>> running;
  for (const auto check :
       {check_own_parts, try_browser, try_private_desktop, try_text_recognition, check_desktop, try_model})
    running.push_back(std::async(std::launch::async, check, std::cref(patient)));
  for (auto& check : running) std::ranges::move(check.get(), std::back_inserter(findings));
  return findings;
}

void print(const Findings& findings, bool as_json) {
  Json checks = Json::array();
  for (const auto& [check, state, detail, fix] : findings) {
    checks.push_back({{"check", check}, {"state", name_of(state)}, {"detail", detail}, {"fix", fix}});
    if (as_json) continue;
    fmt::print("{:<7}{:<30}{}\n", name_of(state), check, detail);
    if (!fix.empty()) fmt::print("{:<37}{}: {}\n", "", state == broken ? "fix" : "to change that", fix);
  }
  if (as_json) fmt::print("{}", json_line({{"checks", checks}}));
}

}  // namespace
}  // namespace offstage::doctor

int main(int count, char** /*arguments*/) {
  using namespace offstage::doctor;
  std::signal(SIGPIPE, SIG_IGN);
  const Findings findings = examine();
  print(findings, count > 1);
  return std::ranges::count(findings, Finding::State::broken, &Finding::state) == 0 ? 0 : 1;
}
