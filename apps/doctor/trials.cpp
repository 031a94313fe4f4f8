#include "apps/doctor/checks.hpp"
#include "messages/agent/assignment.hpp"
#include "messages/agent/chat.hpp"
#include "messages/text/text.hpp"
#include "platform/browser/chromium.hpp"
#include "platform/desktop/private_display.hpp"
#include "platform/llm/llm.hpp"
#include "platform/ocr/tesseract.hpp"

namespace offstage::doctor {
namespace {

using namespace std::chrono_literals;
using enum Finding::State;

constexpr auto trial_limit = 60s;

/// An error that is written for a model gives its fix as what the person must do.
Finding finding_from(std::string check, const Error& error, std::string_view otherwise) {
  constexpr std::string_view lead_in = " The person must ";
  const std::string& message = error.message;
  const std::size_t at = message.rfind(lead_in);
  return {std::move(check), broken, message.substr(0, at),
          at == std::string::npos ? std::string{otherwise} : message.substr(at + lead_in.size())};
}

}  // namespace

Findings try_browser(const Patient& patient) {
  const browser::Launch launch{patient.environment, patient.settings.browser.executable};
  const auto started = browser::Chromium::start(patient.backend, launch, Deadline::after(trial_limit));
  if (!started) {
    return {finding_from(
        "browser", started.error(),
        "sudo apt install chromium-headless-shell, or set browser.executable to one that works")};
  }
  return {{"browser", ok,
           fmt::format(
               "{} starts, {}", escape((*started)->app().program),
               ::geteuid() == 0 ? "without its sandbox, which it cannot have as root" : "in its sandbox")}};
}

Findings try_private_desktop(const Patient& patient) {
  constexpr auto packages = std::to_array<std::pair<const char*, const char*>>(
      {{"Xvfb", "xvfb"}, {"openbox", "openbox"}, {"dbus-daemon", "dbus"}});
  Findings missing;
  for (const auto& [program, package] : packages) {
    if (posix::find_program(program, patient.environment.variables)) continue;
    missing.push_back({"private desktop", broken, fmt::format("{} is not installed", program),
                       fmt::format("sudo apt install {}", package)});
  }
  if (!missing.empty()) return missing;
  const auto started = desktop::PrivateDisplay::start(*patient.backend.spawner, patient.environment,
                                                      Deadline::after(trial_limit));
  if (started) return {{"private desktop", ok, "it starts"}};
  return {{"private desktop", broken, started.error().message,
           "sudo apt install --reinstall xvfb openbox dbus at-spi2-core, and see that /tmp is writable and "
           "not full"}};
}

Findings try_text_recognition(const Patient& patient) {
  constexpr int side = 16;
  const Image blank{ImageFormat::bgrx, side, side, std::string(std::size_t{4} * side * side, '\xff')};
  const auto read =
      ocr::tesseract(patient.backend.spawner)(blank, patient.environment, Deadline::after(trial_limit));
  if (read) return {{"text recognition", ok, "tesseract runs"}};
  const CloudVision vision = patient.settings.privacy.cloud_vision;
  const bool needed = vision == CloudVision::mask_all || vision == CloudVision::mask_sensitive;
  return {{"text recognition", needed ? broken : off,
           "tesseract or its English data is missing, so windows with no tree cannot be read, nor "
           "screenshots masked",
           "sudo apt install tesseract-ocr tesseract-ocr-eng"}};
}

Findings try_model(const Patient& patient) {
  const Settings::Model& model = patient.settings.model;
  if (!agent::check_model(patient.settings)) {
    return {{"model", off, "none is set, so offstage do is not available; agents bring their own",
             "set model.name, and model.api or model.url, with offstage config set"}};
  }
  // A conversation that is only started sends nothing, and costs nothing.
  const auto chat = llm::make_model()(model, patient.environment, {});
  if (chat) return {{"model", ok, fmt::format("{} is set, and was not called", quote(model.name))}};
  return {{"model", broken, chat.error().message,
           "set the variable that model.key_env names, or model.key_file"}};
}

}  // namespace offstage::doctor
