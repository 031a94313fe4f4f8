#include "apps/bar/look.hpp"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QPainter>
#include <QPushButton>
#include <cmath>

namespace offstage::bar {

const Theme& Theme::current() {
  static const Theme light{0xffffff, 0xececf1, 0xcfcfda, 0x1b1b24, 0x62626f,
                           0x5b4bdb, 0x5242d0, 0x14713f, 0x9a5a00, 0xbd2a2a};
  static const Theme dark{0x1c1c23, 0x0d0d11, 0x3b3b48, 0xececf2, 0x9d9dac,
                          0x6757e6, 0xada3ff, 0x5bd08f, 0xf2b552, 0xff8a85};
  static const bool is_dark = QGuiApplication::palette().window().color().lightnessF() < 0.5F ||
                              qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
  return is_dark ? dark : light;
}

QColor Theme::tone_of(SessionState state) const {
  switch (state) {
    case SessionState::running:
    case SessionState::done: return good;
    case SessionState::waiting_approval: return warn;
    case SessionState::taken_over: return accent_text;
    case SessionState::needs_attention: return bad;
    default: return faint;
  }
}

QString Theme::style_sheet() const {
  return QStringLiteral(R"(
    QPushButton { background: %1; color: %4; border: 1px solid %3; border-radius: 6px; padding: 0 10px;
                  min-height: 24px; font-size: 12px; font-weight: 500; }
    QPushButton:hover { background: %2; }
    QPushButton#danger { color: %7; }
    QPushButton#pick { padding: 0; min-width: 22px; max-width: 22px; color: %5; }
    QPushButton#primary, QPushButton#pick:checked { background: %6; border-color: %6; color: white; }
    QPushButton#primary:disabled, QPushButton#danger:disabled { background: %2; border-color: %2; color: %5; }
    QPlainTextEdit { background: %2; color: %4; border: none; border-radius: 6px; padding: 4px; font-size: 12px; }
    QScrollBar { background: %2; width: 6px; }
    QScrollBar::handle { background: %5; border-radius: 3px; min-height: 16px; }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    QToolTip { background: %1; color: %4; border: 1px solid %3; padding: 4px; font-size: 12px; })")
      .arg(panel.name(), sunken.name(), line.name(), text.name(), faint.name(), accent.name(), bad.name());
}

Panel::Panel(const QString& title)
    : QWidget{nullptr,
              Qt::BypassWindowManagerHint | Qt::WindowStaysOnTopHint | Qt::WindowDoesNotAcceptFocus} {
  setWindowTitle(title);
  setAttribute(Qt::WA_ShowWithoutActivating);
  setAttribute(Qt::WA_AlwaysShowToolTips);
}

void Panel::highlight(const QColor& colour) {
  if (std::exchange(highlight_, colour) != colour) update();
}

void Panel::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::current();
  const int border = highlight_.isValid() ? 2 : 1;
  QPainter pen{this};
  pen.fillRect(rect(), highlight_.isValid() ? highlight_ : theme.line);
  pen.setRenderHint(QPainter::Antialiasing);
  pen.setPen(Qt::NoPen);
  pen.setBrush(theme.panel);
  pen.drawRoundedRect(rect().adjusted(border, border, -border, -border), radius - border, radius - border);
}

/// A mask needs no compositor, which transparency would.
void Panel::resizeEvent(QResizeEvent* /*event*/) {
  QRegion shape{rect().adjusted(0, radius, 0, -radius)};
  for (int row = 0; row < radius; ++row) {
    const double rise = radius - row - 0.5;
    const auto inset = static_cast<int>(std::lround(radius - std::sqrt(radius * radius - rise * rise)));
    shape += rect().adjusted(inset, row, -inset, -row);
  }
  setMask(shape);
}

Line::Line(int pixels, QFont::Weight weight, QColor colour) : colour_{colour} {
  QFont type = font();
  type.setPixelSize(pixels);
  type.setWeight(weight);
  setFont(type);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Line::set(const QString& text) {
  if (std::exchange(text_, text) != text) updateGeometry();
  setToolTip(plain_tip(text));
  update();
}

QSize Line::sizeHint() const { return {fontMetrics().horizontalAdvance(text_) + 2, fontMetrics().height()}; }

void Line::paintEvent(QPaintEvent* /*event*/) {
  QPainter pen{this};
  pen.setPen(colour_);
  pen.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text_, Qt::ElideRight, width()));
}

QPushButton* add_button(QBoxLayout& row, const QString& label, const char* style,
                        std::function<void()> action) {
  auto* button = new QPushButton{label};
  button->setObjectName(style);
  button->setFocusPolicy(Qt::NoFocus);
  button->setCursor(Qt::PointingHandCursor);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  QObject::connect(button, &QPushButton::clicked, std::move(action));
  row.addWidget(button);
  return button;
}

QString plain_tip(const QString& text) {
  return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace offstage::bar
