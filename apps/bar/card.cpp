#include "apps/bar/card.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <array>

namespace offstage::bar {
namespace {

using namespace std::chrono_literals;

constexpr auto settling = 700ms;
constexpr auto ending_shown = 8s;
constexpr auto trouble_shown = 30s;
constexpr int icon_pixels = 30;
/// The one size that every application installs.
constexpr int theme_icon_pixels = 48;
constexpr int most_detail_lines = 9;
constexpr std::array state_labels{"Queued", "Running",         "Needs approval", "You have control",
                                  "Done",   "Needs attention", "Stopped"};
static_assert(state_labels.size() == enum_names<SessionState>.size());

QIcon icon_of(const QString& entry) {
  const QString file = QStandardPaths::locate(QStandardPaths::ApplicationsLocation, entry + ".desktop");
  if (file.isEmpty()) return {};
  const QString name = QSettings{file, QSettings::IniFormat}.value("Desktop Entry/Icon").toString();
  return name.startsWith('/') ? QIcon{name} : QIcon::fromTheme(name);
}

/// Stands in for the icon of a tab, or of an application that has none.
QPixmap drawn_window(qreal ratio) {
  QPixmap pixmap{QSize{icon_pixels, icon_pixels} * ratio};
  pixmap.setDevicePixelRatio(ratio);
  pixmap.fill(Qt::transparent);
  QPainter pen{&pixmap};
  pen.setRenderHint(QPainter::Antialiasing);
  pen.setPen(Qt::NoPen);
  pen.setBrush(Theme::current().accent);
  pen.drawRoundedRect(QRect{0, 0, icon_pixels, icon_pixels}, 7, 7);
  pen.setPen(QPen{Qt::white, 1.6});
  pen.drawRoundedRect(QRectF{7, 8.5, 16, 13}, 2, 2);
  pen.drawLine(QLineF{7, 12.5, 23, 12.5});
  return pixmap;
}

}  // namespace

Card::Card(const std::string& session, const Controls& controls)
    : Panel{"Offstage card " + QString::fromStdString(session)},
      icon_{new QLabel},
      headline_{new Line{13, QFont::DemiBold, Theme::current().text}},
      state_{new Line{11, QFont::DemiBold, {}}},
      place_{new Line{12, QFont::Normal, Theme::current().faint}},
      status_{new Line{12, QFont::Normal, Theme::current().text}} {
  setFixedWidth(width_pixels);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(12, 10, 12, 10);
  column->setSpacing(6);

  auto* top = new QHBoxLayout;
  auto* words = new QVBoxLayout;
  auto* first = new QHBoxLayout;
  column->addLayout(top);
  top->setSpacing(10);
  icon_->setFixedSize(icon_pixels, icon_pixels);
  icon_->setScaledContents(true);
  top->addWidget(icon_);
  top->addLayout(words, 1);
  words->setSpacing(1);
  words->addLayout(first);
  first->setSpacing(8);
  state_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  first->addWidget(headline_, 1);
  first->addWidget(state_);
  words->addWidget(place_);

  auto* row = new QHBoxLayout;
  column->addLayout(row);
  row->addWidget(status_, 1);
  watch_ = add_button(*row, "Watch", "", [&controls, session] { controls.watch(session); });
  release_ = add_button(*row, "Release", "primary", [&controls, session] { controls.release(session); });
  stop_ = add_button(*row, "Stop", "danger", [&controls, session] { controls.stop(session); });
  dismiss_ = add_button(*row, "Dismiss", "", [&controls, session] { controls.dismiss(session); });
  discard_ = add_button(*row, "Discard work", "danger", [&controls, session] { controls.dismiss(session); });
  build_request(*column, controls);
  show_icon();
}

void Card::build_request(QBoxLayout& column, const Controls& controls) {
  question_ = new QWidget;
  column.addWidget(question_);
  question_->hide();
  auto* parts = new QVBoxLayout{question_};
  parts->setContentsMargins(0, 4, 0, 0);
  parts->setSpacing(8);
  action_ = new Line{13, QFont::DemiBold, Theme::current().text};
  parts->addWidget(action_);
  details_ = new QPlainTextEdit;
  details_->setReadOnly(true);
  // Selecting text would replace what the person has selected elsewhere.
  details_->setTextInteractionFlags(Qt::NoTextInteraction);
  details_->setContextMenuPolicy(Qt::NoContextMenu);
  details_->setFocusPolicy(Qt::NoFocus);
  parts->addWidget(details_);
  auto* row = new QHBoxLayout;
  parts->addLayout(row);
  const auto answer = [this, &controls](bool approved) { controls.decide(request_, approved); };
  QPushButton* reject = add_button(*row, "Reject", "danger", [answer] { answer(false); });
  approve_ = add_button(*row, "Approve", "primary", [answer] { answer(true); });
  for (QPushButton* button : {reject, approve_})
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Card::show_session(const SessionFacts& session) {
  const SessionFacts before = std::exchange(session_, session);
  if (before.entry != session.entry) show_icon();
  if (!before.ended()) ended_at_ = Clock::now();
  if (before.unsaved_work != session.unsaved_work) disarm();
  headline_->set(session.headline);
  state_->set_colour(Theme::current().tone_of(session.state));
  state_->set(state_labels.at(static_cast<std::size_t>(session.state)));
  place_->set(session.place.isEmpty() ? "No window" : session.place);
  const QString status = session.state == SessionState::waiting_approval ? "Waiting for you" : session.status;
  status_->set(session.unsaved_work ? "Unsaved work is kept" : status);
  watch_->setVisible(session.state == SessionState::running);
  release_->setVisible(session.state == SessionState::taken_over);
  stop_->setVisible(!session.ended());
  dismiss_->setVisible(session.ended() && !session.unsaved_work);
  discard_->setVisible(session.unsaved_work);
  fit();
}

void Card::show_request(const RequestFacts* request) {
  const std::string id = request != nullptr ? request->id : "";
  if (std::exchange(request_, id) == id) return;
  disarm();
  highlight(asks() ? QColor{0xe59a1c} : QColor{});
  question_->setVisible(asks());
  if (request != nullptr) {
    action_->set(request->title);
    details_->setPlainText(request->details);
    details_->ensurePolished();
    const QFontMetrics metrics = details_->fontMetrics();
    constexpr int margins = 18;
    const QRect room{0, 0, width_pixels - 3 * margins, 0};
    const int needed =
        metrics.boundingRect(room, Qt::TextWordWrap | Qt::TextWrapAnywhere, request->details).height();
    details_->setFixedHeight(
        std::min(needed + metrics.lineSpacing() / 2, most_detail_lines * metrics.lineSpacing()) + margins);
  }
  fit();
}

void Card::arm_if_settled() {
  const QPoint pointer = QCursor::pos();
  if (!isVisible() || Clock::now() < moved_at_ + settling) return;
  if (pointer == pointer_then_ && geometry().contains(pointer)) return;
  approve_->setEnabled(true);
  discard_->setEnabled(true);
}

bool Card::expired() const {
  const auto shown = session_.state == SessionState::needs_attention ? trouble_shown : ending_shown;
  return session_.ended() && !session_.unsaved_work && Clock::now() > ended_at_ + shown;
}

void Card::moveEvent(QMoveEvent* /*event*/) { disarm(); }

void Card::showEvent(QShowEvent* /*event*/) { disarm(); }

void Card::show_icon() {
  const QPixmap found = icon_of(session_.entry).pixmap(theme_icon_pixels);
  icon_->setPixmap(found.isNull() ? drawn_window(devicePixelRatio()) : found);
}

void Card::disarm() {
  moved_at_ = Clock::now();
  pointer_then_ = QCursor::pos();
  approve_->setEnabled(false);
  discard_->setEnabled(false);
}

void Card::fit() {
  question_->layout()->activate();
  layout()->activate();
  setFixedHeight(layout()->sizeHint().height());
}

}  // namespace offstage::bar
