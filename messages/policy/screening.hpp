#pragma once

#include <span>

#include "messages/model/image.hpp"
#include "messages/model/text_line.hpp"
#include "messages/model/tree.hpp"
#include "messages/policy/veil.hpp"

namespace offstage {

/// Makes a tree fit for the caller: takes out the frames at addresses that are blocked, hides what the veil
/// hides, and names the secrets that each password field may take. Fails if the whole window is blocked.
Result<> screen(Tree& tree, const Settings& settings, const Veil& veil);

/// Whether only the window's tree can tell if the site lists allow it.
bool may_show_listed_site(const Settings& settings, const Window& window);

/// Who the window says is signed in; empty if it does not say.
std::string account_in(const Tree& tree);

/// Which text is covered in an image. Secrets always are.
enum class Masking : std::uint8_t { none, sensitive, all };

/// The parts of an image that the caller must not see.
struct Covers {
  std::vector<Rect> areas;
  /// If set, all that lies outside these is covered too.
  std::optional<std::vector<Rect>> only;

  bool operator==(const Covers&) const = default;
};

/// The boxes to cover, of a tree that has been screened, and of text that was recognised.
std::vector<Rect> boxes_to_cover(const Tree& tree, Masking masking);
std::vector<Rect> boxes_to_cover(std::span<const TextLine> lines, Masking masking, const Veil& veil);

/// What hides the withheld ones among a display's windows.
Covers covers_for_screen(std::span<const Window> windows);

/// Blacks them out of a `bgrx` image.
void apply(const Covers& covers, Image& image);

}  // namespace offstage
