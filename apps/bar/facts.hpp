#pragma once

#include <QPoint>
#include <QString>
#include <functional>
#include <optional>

#include "messages/model/session.hpp"

// What the daemon says, as the widgets need it. Every text here is already escaped.

namespace offstage::bar {

struct SessionFacts {
  std::string id;
  SessionState state = SessionState::queued;
  QString headline;
  QString status;
  /// The application and the window's title; empty until there is a window.
  QString place;
  /// The application's desktop entry.
  QString entry;
  std::optional<QPoint> pointer;
  bool unsaved_work = false;

  bool ended() const { return state >= SessionState::done; }
  bool live() const { return state != SessionState::queued && !ended(); }
};

struct RequestFacts {
  std::string id;
  std::string session;
  QString title;
  QString details;
};

/// What the person can ask for. Each takes a session's id, or `decide` a request's.
struct Controls {
  std::function<void(const std::string&)> stop;
  std::function<void(const std::string&)> dismiss;
  std::function<void(const std::string&)> release;
  std::function<void(const std::string&)> watch;
  std::function<void(const std::string&, bool approved)> decide;
};

}  // namespace offstage::bar
