#include "messages/agent/pictures.hpp"

#include <algorithm>

namespace offstage::agent {
namespace {

// Anthropic's limits, which are the strictest. Base64 makes these sizes 5 MB and 28 MB.
constexpr int most_images = 100;
constexpr int longest_side = 8000;
constexpr int many_images = 20;
constexpr int longest_side_of_many = 2000;
constexpr std::size_t largest_image = 3'750'000;
constexpr std::size_t most_bytes = 21'000'000;

}  // namespace

bool Pictures::admit(Turn& turn) {
  bool any = false;
  const auto judge = [&](std::optional<Image>& image, std::string& text) {
    const std::string_view objection = image ? objection_to(*image) : "";
    if (!objection.empty()) {
      image.reset();
      text += fmt::format("\nThe image is left out: {}. Use read_screen_ax.", objection);
    }
    any = any || image;
  };
  for (ToolAnswer& answer : turn.answers) judge(answer.image, answer.text);
  judge(turn.image, turn.text);
  return any;
}

std::string_view Pictures::objection_to(const Image& image) {
  const int side = std::max({image.width, image.height, longest_side_});
  if (refused_) return "this model does not take it";
  if (side > longest_side || image.bytes.size() > largest_image) return "it is too large";
  if (count_ == most_images || bytes_ + image.bytes.size() > most_bytes ||
      (count_ >= many_images && side > longest_side_of_many)) {
    return "the conversation has no room for more";
  }
  ++count_;
  longest_side_ = side;
  bytes_ += image.bytes.size();
  return {};
}

}  // namespace offstage::agent
