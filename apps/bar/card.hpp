#pragma once

#include "apps/bar/facts.hpp"
#include "apps/bar/look.hpp"
#include "messages/model/deadline.hpp"

class QLabel;
class QPlainTextEdit;

namespace offstage::bar {

/// One session, and the request that it waits on.
class Card : public Panel {
 public:
  static constexpr int width_pixels = 360;

  Card(const std::string& session, const Controls& controls);

  const SessionFacts& session() const { return session_; }
  bool asks() const { return !request_.empty(); }

  void show_session(const SessionFacts& session);
  /// Null: there is none.
  void show_request(const RequestFacts* request);

  /// Enables the buttons that cannot be undone, once the card has stood still for a moment and unless it came
  /// up under a pointer that has not moved since.
  void arm_if_settled();

  /// Whether it has shown the session's ending for long enough.
  bool expired() const;

 protected:
  void moveEvent(QMoveEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void build_request(QBoxLayout& column, const Controls& controls);
  void show_icon();
  void disarm();
  void fit();

  SessionFacts session_;
  std::string request_;
  Clock::time_point ended_at_;
  Clock::time_point moved_at_;
  QPoint pointer_then_;

  QLabel* icon_;
  Line* headline_;
  Line* state_;
  Line* place_;
  Line* status_;
  QPushButton* watch_ = nullptr;
  QPushButton* release_ = nullptr;
  QPushButton* stop_ = nullptr;
  QPushButton* dismiss_ = nullptr;
  QPushButton* discard_ = nullptr;
  QWidget* question_ = nullptr;
  Line* action_ = nullptr;
  QPlainTextEdit* details_ = nullptr;
  QPushButton* approve_ = nullptr;
};

}  // namespace offstage::bar
