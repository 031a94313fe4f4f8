#pragma once

#include <deque>
#include <mutex>

#include "messages/model/tree.hpp"
#include "platform/ports/policy.hpp"

namespace offstage::desktop {

/// The words in windows' pixels, as elements. A phrase keeps its key for as long as it stays in its place.
/// For any thread.
class PixelText {
 public:
  PixelText(Ocr ocr, Environment environment) : ocr_{std::move(ocr)}, environment_{std::move(environment)} {}

  static bool owns(const ElementKey& key);

  /// The phrases in an area of a window, whose pixels are now `image`.
  Result<std::vector<Element>> read(WindowId window, const Image& image, Rect area, const Deadline& deadline);

  /// A phrase that `read` gave; `stale_ref` if it no longer stands there.
  Result<Element> find(WindowId window, const Image& image, const ElementKey& key, const Deadline& deadline);

 private:
  struct Phrase {
    Element element;
    std::size_t pixels = 0;
  };

  struct Reading {
    WindowId window;
    Rect area;
    std::size_t pixels = 0;
    std::vector<Phrase> phrases;
  };

  Result<const Reading*> refresh(WindowId window, const Image& image, Rect area, const Deadline& deadline);
  ElementKey key_for(const Word& phrase, const std::vector<Phrase>& earlier);

  Ocr ocr_;
  Environment environment_;
  std::mutex mutex_;
  std::deque<Reading> readings_;
  /// Starts from the clock, so that a visit which follows another does not give its keys again.
  Clock::rep last_key_ = Clock::now().time_since_epoch().count();
};

}  // namespace offstage::desktop
