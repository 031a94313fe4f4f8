#pragma once

#include <QColor>
#include <QWidget>
#include <functional>

#include "messages/model/session.hpp"

class QBoxLayout;
class QPushButton;

namespace offstage::bar {

struct Theme {
  QColor panel, sunken, line, text, faint, accent, accent_text, good, warn, bad;

  /// Light or dark, like the desktop.
  static const Theme& current();

  QColor tone_of(SessionState state) const;
  QString style_sheet() const;
};

/// A rounded window that the window manager does not know of, so that it floats above the others and can
/// never be given the keyboard.
class Panel : public QWidget {
 public:
  static constexpr int radius = 10;

  explicit Panel(const QString& title);

  /// Draws the border in this colour, or in the usual one if it is invalid.
  void highlight(const QColor& colour);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QColor highlight_;
};

/// One line of plain text, cut short to fit and whole on hover.
class Line : public QWidget {
 public:
  Line(int pixels, QFont::Weight weight, QColor colour);

  void set(const QString& text);
  void set_colour(const QColor& colour) { colour_ = colour; }
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString text_;
  QColor colour_;
};

/// `style` is `primary`, `danger`, `pick` or empty.
QPushButton* add_button(QBoxLayout& row, const QString& label, const char* style,
                        std::function<void()> action);

/// Qt takes a tool tip for markup if it looks like any.
QString plain_tip(const QString& text);

}  // namespace offstage::bar
