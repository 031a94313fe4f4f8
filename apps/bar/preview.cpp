#include "apps/bar/preview.hpp"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QScreen>
#include <algorithm>
#include <array>

namespace offstage::bar {
namespace {

constexpr int small_width = 360;
constexpr int large_width = 720;
constexpr double ratio = 16.0 / 10;
constexpr int header_height = 32;
constexpr int footer_height = 42;
constexpr QRect grip{0, 0, 22, 22};
constexpr std::array size_labels{"Small", "Large", "Custom"};

}  // namespace

Preview::Preview(const Controls& controls, Wishes wishes)
    : Panel{"Offstage preview"},
      wishes_{std::move(wishes)},
      headline_{new Line{12, QFont::DemiBold, Theme::current().text}},
      status_{new Line{12, QFont::Normal, Theme::current().faint}} {
  setMouseTracking(true);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(12, 9, 8, 8);
  auto* header = new QHBoxLayout;
  column->addLayout(header);
  header->addSpacing(grip.width() / 2);
  header->addWidget(headline_, 1);
  column->addStretch();

  auto* footer = new QHBoxLayout;
  column->addLayout(footer);
  footer->setSpacing(3);
  for (std::size_t index = 0; index < most_sessions; ++index) {
    const auto pick = [this, &controls, index] { controls.watch(std::string{picks_.at(index)}); };
    pickers_.push_back(add_button(*footer, QString::number(index + 1), "pick", pick));
    pickers_.back()->setCheckable(true);
  }
  footer->addWidget(status_, 1);
  size_button_ = add_button(*footer, "", "", [this] {
    wishes_.resize(static_cast<PreviewSize>((static_cast<std::size_t>(size_) + 1) % size_labels.size()), 0);
  });
  size_button_->setToolTip("Change the size, or drag the upper left corner");
  add_button(*footer, "Hide", "", wishes_.hide);
  add_button(*footer, "Stop", "danger", [this, &controls] { controls.stop(current_.id); });
}

void Preview::show_sessions(std::span<const SessionFacts> live, const SessionFacts& current) {
  if (std::exchange(current_, current).id != current.id) show_frame({}, {}, {});
  headline_->set(current.headline);
  picks_.clear();
  for (std::size_t index = 0; index < most_sessions; ++index) {
    pickers_[index]->setVisible(live.size() > 1 && index < live.size());
    if (index >= live.size()) continue;
    picks_.push_back(live[index].id);
    pickers_[index]->setChecked(live[index].id == current.id);
    pickers_[index]->setToolTip(plain_tip(live[index].headline));
  }
  const bool crowded = live.size() > 1 && width() < large_width;
  status_->set(crowded ? "" : current.status);
  update(screen_rect());
}

void Preview::show_frame(QImage image, QRect area, QString notice) {
  image_ = std::move(image);
  area_ = area;
  notice_ = std::move(notice);
  update(screen_rect());
}

void Preview::set_size(PreviewSize size, int custom_width) {
  size_ = size;
  size_button_->setText(size_labels.at(static_cast<std::size_t>(size)));
  const std::array widths{small_width, large_width,
                          custom_width > 0 ? custom_width : (small_width + large_width) / 2};
  if (drag_ != Drag::resize) place(widths.at(static_cast<std::size_t>(size)));
}

int Preview::frame_size() const {
  // In steps, so that a drag does not start the stream anew at each pixel.
  const int steps = (width() + small_width - 1) / small_width;
  return static_cast<int>(steps * small_width * devicePixelRatio());
}

QRect Preview::screen_rect() const { return rect().adjusted(1, header_height, -1, -footer_height); }

void Preview::place(int width) {
  const QRect room = QGuiApplication::primaryScreen()->availableGeometry();
  const int widest =
      std::min(room.width(), static_cast<int>((room.height() - header_height - footer_height) * ratio));
  width = std::max(small_width, std::min(width, widest));
  const int height = static_cast<int>(width / ratio) + header_height + footer_height;
  inset_ = {std::max(0, std::min(inset_.x(), room.width() - width)),
            std::max(0, std::min(inset_.y(), room.height() - height))};
  setFixedSize(width, height);
  move(room.bottomRight() - inset_ - QPoint{width - 1, height - 1});
}

void Preview::paintEvent(QPaintEvent* event) {
  Panel::paintEvent(event);
  const Theme& theme = Theme::current();
  const QRect room = screen_rect();
  QPainter pen{this};
  pen.fillRect(room, theme.sunken);
  pen.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  pen.setPen(QPen{theme.faint, 1.2, Qt::SolidLine, Qt::RoundCap});
  pen.drawLines({QLineF{7, 15, 15, 7}, QLineF{7, 10.5, 10.5, 7}});
  if (image_.isNull()) {
    pen.drawText(room.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                 notice_.isEmpty() ? "Waiting for the window" : notice_);
    return;
  }
  QRectF shown{{}, QSizeF{area_.size()}.scaled(room.size().boundedTo(area_.size()), Qt::KeepAspectRatio)};
  shown.moveCenter(QRectF{room}.center());
  pen.drawImage(shown.toRect(), image_);
  pen.setClipRect(room);
  paint_pointer(pen, shown);
}

void Preview::paint_pointer(QPainter& pen, const QRectF& shown) const {
  if (!current_.pointer || !area_.contains(*current_.pointer)) return;
  static const QPolygonF arrow{
      {{0, 0}, {0, 17}, {4.6, 12.8}, {7.6, 19.6}, {10.6, 18.3}, {7.6, 11.7}, {13.5, 11.7}}};
  pen.translate(shown.topLeft() +
                QPointF{*current_.pointer - area_.topLeft()} * shown.width() / area_.width());
  pen.setPen(QPen{Qt::white, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin});
  pen.setBrush(Theme::current().accent);
  pen.drawPolygon(arrow);
}

void Preview::mousePressEvent(QMouseEvent* event) {
  drag_ = grip.contains(event->pos()) ? Drag::resize : Drag::move;
  dragged_from_ = event->globalPosition().toPoint();
}

void Preview::mouseMoveEvent(QMouseEvent* event) {
  const QPoint now = event->globalPosition().toPoint();
  const QPoint back = std::exchange(dragged_from_, now) - now;
  if (drag_ == Drag::none)
    return setCursor(grip.contains(event->pos()) ? Qt::SizeFDiagCursor : Qt::ArrowCursor);
  if (drag_ == Drag::move) inset_ += back;
  place(width() + (drag_ == Drag::resize ? back.x() : 0));
}

void Preview::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (std::exchange(drag_, Drag::none) == Drag::resize) wishes_.resize(PreviewSize::custom, width());
}

}  // namespace offstage::bar
