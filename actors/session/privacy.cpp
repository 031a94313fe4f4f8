#include "actors/session/privacy.hpp"

#include "actors/support/limits.hpp"

namespace offstage {
namespace {

/// It runs in the capture stream, on the very pixels that are then sent.
std::function<Result<>(Image&)> mask_of(Covers covers, Masking masking, Ocr ocr, Context context) {
  if (covers == Covers{} && masking == Masking::none) return {};
  return [covers = std::move(covers), masking, ocr = std::move(ocr),
          context = std::move(context)](Image& image) -> Result<> {
    apply(covers, image);
    if (masking == Masking::none) return {};
    const auto lines = ocr(image, context->caller.environment, context->deadline(limits::sending));
    if (!lines)
      return fail(lines.error().code, "no image was sent, because it could not be masked: {}",
                  lines.error().message);
    apply({boxes_to_cover(*lines, masking, context->veil)}, image);
    return {};
  };
}

}  // namespace

Variables load_secrets(const Settings& settings, const Environment& environment, const PolicyPorts& ports) {
  Variables values;
  for (const auto& [name, secret] : settings.secrets) {
    const std::string file = environment.expanded(secret.file);
    std::string value = file.empty() ? environment.get(secret.env) : ports.read_file(file).value_or("");
    while (!file.empty() && (value.ends_with('\n') || value.ends_with('\r'))) value.pop_back();
    if (!value.empty()) values.emplace(name, std::move(value));
  }
  return values;
}

Job<Image> shoot_for_caller(Crew& crew, msg::Shoot shoot, std::optional<Window> window) {
  const Window whole{.surface = shoot.surface, .title = "the whole screen"};
  AWAIT_TRY(const Masking masking,
            crew.ask(crew.gate, msg::ShowPixels{crew.context(), window.value_or(whole)}));
  const msg::Survey survey{crew.context(), shoot.surface, window, masking};
  AWAIT_TRY(const Covers covers, crew.ask(crew.tracker, survey));
  shoot.framing.mask = mask_of(covers, masking, crew.ports().policy.ocr, crew.context());
  AWAIT_TRY(Image image, crew.ask(crew.capture, std::move(shoot)));

  // Text may have scrolled, and a blocked window may have opened or moved, since the survey.
  AWAIT_TRY(const Covers now, crew.ask(crew.tracker, survey));
  if (now == covers) co_return image;
  co_return fail(ErrorCode::window_changed, "the windows changed while the image was taken. Try again.");
}

}  // namespace offstage
