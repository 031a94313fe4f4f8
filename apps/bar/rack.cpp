#include "apps/bar/rack.hpp"

#include <QGuiApplication>
#include <QScreen>
#include <algorithm>
#include <map>

namespace offstage::bar {
namespace {

using namespace std::chrono_literals;

constexpr auto tick_time = 100ms;
constexpr auto news_shown = 5s;
constexpr auto lingering = 1200ms;
constexpr int margin = 12;
/// Clear of a maximised window's own buttons.
constexpr int top_margin = 44;
constexpr int gap = 8;
constexpr QSize tab_size{5, 64};

/// If there is no room for all, those of the lowest rank get it.
int rank_of(const Card* card) {
  if (card->asks()) return 0;
  return card->session().live() ? 1 : 2;
}

}  // namespace

Rack::Rack(const Controls& controls) : controls_{controls} {
  tab_.setFixedSize(tab_size);
  tab_.highlight(Theme::current().accent);
  ticker_.setInterval(tick_time);
  QObject::connect(&ticker_, &QTimer::timeout, [this] { tick(); });
}

void Rack::show_session(const SessionFacts& session) {
  auto card = std::ranges::find(cards_, session.id, [](const Card& one) { return one.session().id; });
  if (card == cards_.end()) {
    // A queue can be a thousand long.
    constexpr std::size_t most_cards = 12;
    if (!session.live() && !session.unsaved_work && (session.ended() || cards_.size() >= most_cards)) return;
    card = cards_.emplace(card, session.id, controls_);
    come_out();
  }
  if (session.ended() && card->session().state != session.state) come_out();
  card->show_session(session);
  arrange();
}

void Rack::remove(const std::string& session) {
  cards_.remove_if([&](const Card& card) { return card.session().id == session; });
  arrange();
}

void Rack::show_requests(std::span<const RequestFacts> requests) {
  for (Card& card : cards_) {
    const auto found = std::ranges::find(requests, card.session().id, &RequestFacts::session);
    const bool asked = card.asks();
    card.show_request(found == requests.end() ? nullptr : &*found);
    if (card.asks() && !asked) card.raise();
  }
  arrange();
}

void Rack::set_enabled(bool enabled) {
  enabled_ = enabled;
  arrange();
}

void Rack::come_out() { out_until_ = Clock::now() + news_shown; }

void Rack::tick() {
  const QPoint pointer = QCursor::pos();
  const QRect screen = QGuiApplication::primaryScreen()->geometry();
  const auto pointed_at = [this, pointer](const QWidget& widget) {
    if (!sees_pointer_) return widget.isVisible() && widget.underMouse();
    return widget.isVisible() && widget.geometry().adjusted(0, -gap, margin, gap).contains(pointer);
  };
  const bool in_use = std::ranges::any_of(cards_, pointed_at);
  if (in_use || pointed_at(tab_) ||
      (sees_pointer_ && screen.contains(pointer) && pointer.x() >= screen.right() - 1))
    out_until_ = std::max(out_until_, Clock::now() + lingering);
  if (!in_use) cards_.remove_if([](const Card& card) { return card.expired(); });
  arrange();
  for (Card& card : cards_) card.arm_if_settled();
}

void Rack::arrange() {
  const bool active = enabled_ && !cards_.empty();
  if (active != ticker_.isActive()) active ? ticker_.start() : ticker_.stop();
  std::vector<Card*> order;
  for (Card& card : cards_) order.push_back(&card);
  const QRect screen = QGuiApplication::primaryScreen()->availableGeometry();
  const bool out = Clock::now() < out_until_;

  std::multimap<int, Card*> ranked;
  for (Card* card : order) ranked.emplace(rank_of(card), card);
  int room = screen.height() - top_margin;
  for (const auto& [rank, card] : ranked) {
    const bool shown =
        active && (out || card->asks()) && (card->height() <= room || card == ranked.begin()->second);
    if (shown) {
      room -= card->height() + gap;
    } else {
      card->hide();
      std::erase(order, card);
    }
  }
  QPoint corner{screen.right() + 1 - margin - Card::width_pixels, screen.top() + top_margin};
  for (Card* card : order) {
    if (card->pos() != corner) card->move(corner);
    card->show();
    corner.ry() += card->height() + gap;
  }
  const QPoint tab_corner{screen.right() + 1 - tab_size.width(), screen.top() + top_margin};
  if (tab_.pos() != tab_corner) tab_.move(tab_corner);
  tab_.setVisible(active && order.size() < cards_.size());
}

}  // namespace offstage::bar
