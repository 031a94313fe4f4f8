#include "actors/capture_stream.hpp"

#include <map>

#include "actors/capture/projector.hpp"
#include "actors/support/actor.hpp"
#include "actors/support/limits.hpp"
#include "messages/image/pixels.hpp"

namespace offstage {
namespace {

class CaptureStream {
 public:
  CaptureStream(CaptureActor::pointer /*self*/, const SharedPorts& ports)
      : convert_{ports->convert_image}, projector_{ports} {}

  void handle(msg::Connect<Capture> connect) { captures_[connect.surface] = std::move(connect.port); }

  void handle(msg::Watch watch) { projector_.add(std::move(watch.viewer)); }

  void handle(const msg::Feature& feature) {
    const auto capture = captures_.find(feature.window.surface);
    if (capture != captures_.end()) projector_.show({capture->second, feature.window, feature.whole});
  }

  Result<Image> handle(const msg::Shoot& shoot) {
    const auto& [area, marks, mask] = shoot.framing;
    const bool as_it_is = !area && marks.empty() && !mask;
    // What is drawn on is fetched without loss, so that it is compressed only once.
    const ImageFormat wanted =
        as_it_is && shoot.format != ImageFormat::bgrx ? shoot.format : ImageFormat::png;
    const Deadline deadline = shoot.context->deadline(limits::answer);
    Capture& capture = *captures_.at(shoot.surface);
    TRY(Image image,
        shoot.window ? capture.grab(*shoot.window, wanted, deadline) : capture.grab_screen(deadline));
    if (as_it_is) return convert_(std::move(image), shoot.format);

    TRY(image, convert_(std::move(image), ImageFormat::bgrx));
    if (mask) ENSURE(mask(image));
    draw_marks(image, marks);
    if (area && area->intersection(bounds_of(image)).empty()) {
      return fail(ErrorCode::not_actionable,
                  "the element is not in view. Scroll to it, or hover over it, first.");
    }
    return convert_(area ? crop(image, *area) : std::move(image), shoot.format);
  }

 private:
  ImageCodec convert_;
  std::map<SurfaceKind, std::shared_ptr<Capture>> captures_;
  Projector projector_;
};

}  // namespace

CaptureActor spawn_capture_stream(caf::actor_system& system, const SharedPorts& ports) {
  return spawn_actor<CaptureActor, CaptureStream>(system, thread_for(ports->blocking), ports);
}

}  // namespace offstage
