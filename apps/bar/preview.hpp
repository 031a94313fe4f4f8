#pragma once

#include <QImage>
#include <span>
#include <vector>

#include "apps/bar/facts.hpp"
#include "apps/bar/look.hpp"

namespace offstage::bar {

/// The floating live view of one session.
class Preview : public Panel {
 public:
  static constexpr std::size_t most_sessions = 6;

  struct Wishes {
    std::function<void()> hide;
    /// With the width that was dragged, or 0 if the size was only chosen.
    std::function<void(PreviewSize, int)> resize;
  };

  Preview(const Controls& controls, Wishes wishes);

  void show_sessions(std::span<const SessionFacts> live, const SessionFacts& current);
  /// `area` is the part of the window that the image shows.
  void show_frame(QImage image, QRect area, QString notice);
  void set_size(PreviewSize size, int custom_width);

  /// The longest side, in the screen's own pixels, of the frames that it needs.
  int frame_size() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  enum class Drag : std::uint8_t { none, move, resize };

  QRect screen_rect() const;
  void place(int width);
  void paint_pointer(QPainter& pen, const QRectF& shown) const;

  Wishes wishes_;
  SessionFacts current_;
  std::vector<std::string> picks_;
  PreviewSize size_ = PreviewSize::small;
  QImage image_;
  QRect area_;
  QString notice_;
  /// How far its lower right corner lies from the screen's.
  QPoint inset_{12, 12};
  Drag drag_ = Drag::none;
  QPoint dragged_from_;

  Line* headline_;
  Line* status_;
  std::vector<QPushButton*> pickers_;
  QPushButton* size_button_ = nullptr;
};

}  // namespace offstage::bar
