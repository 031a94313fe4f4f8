#include "messages/image/marks.hpp"

#include <array>
#include <string_view>

#include "messages/image/pixels.hpp"

namespace offstage {
namespace {

constexpr int glyph_width = 3;
constexpr int glyph_height = 5;
constexpr int dot = 2;
constexpr int advance = (glyph_width + 1) * dot;
constexpr int tag_height = (glyph_height + 2) * dot;
constexpr Colour white = 0xFFFFFF;
/// Neighbours get different colours, so that a tag can be matched to its box.
constexpr std::array<Colour, 5> colours{0xC2185B, 0x1565C0, 0x2E7D32, 0xBF360C, 0x6A1B9A};

// A ref needs only these characters, so no font is loaded.
constexpr std::string_view alphabet = "0123456789e";
constexpr std::array<std::string_view, glyph_height> glyph_rows{
    "###  #  ### ### # # ### ### ### ### ###  #  ",  //
    "# # ##    #   # # # #   #     # # # # # # # ",  //
    "# #  #  ### ### ### ### ###   # ### ### ### ",  //
    "# #  #  #     #   #   # # #  #  # #   # #   ",  //
    "### ### ### ###   # ### ###  #  ### ###  ## ",
};

void draw_glyph(Image& image, char character, Point corner) {
  const std::size_t first_column = alphabet.find(character) * (glyph_width + 1);
  for (int row = 0; row < glyph_height; ++row) {
    for (int column = 0; column < glyph_width; ++column) {
      if (glyph_rows.at(row)[first_column + column] != '#') continue;
      fill(image, {corner.x + column * dot, corner.y + row * dot, dot, dot}, white);
    }
  }
}

Colour colour_of(const Mark& mark) { return colours.at(mark.ref.number % colours.size()); }

}  // namespace

void draw_marks(Image& image, std::span<const Mark> marks) {
  for (const Mark& mark : marks) outline(image, mark.box, 1, colour_of(mark));
  for (const Mark& mark : marks) {
    const std::string text = to_string(mark.ref);
    const int width = static_cast<int>(text.size()) * advance + dot;
    // The tag straddles the top edge, where it hides least of the element's own words.
    Point corner{std::max(0, std::min(mark.box.x, image.width - width)),
                 std::max(0, mark.box.y - tag_height / 2)};
    fill(image, {corner.x, corner.y, width, tag_height}, colour_of(mark));
    for (const char character : text) {
      draw_glyph(image, character, {corner.x + dot, corner.y + dot});
      corner.x += advance;
    }
  }
}

}  // namespace offstage
