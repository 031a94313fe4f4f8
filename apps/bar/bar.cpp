#include "apps/bar/bar.hpp"

#include <QCoreApplication>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/spawner.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::bar {
namespace {

constexpr auto width_file = "preview-width";

QString sentence(const std::string& text) {
  QString words = QString::fromStdString(text);
  return words.replace(0, 1, words.left(1).toUpper());
}

std::string place_of(const Json& json) {
  const std::string app = json.value("app", "");
  const std::string title = json.value("title", "");
  return escape(app.empty() || title.empty() || app == title ? std::max(app, title) : app + " · " + title);
}

SessionFacts session_of(const Json& json) {
  const std::string goal = json.value("goal", "");
  SessionFacts session{json.value("id", ""),
                       parse_enum<SessionState>(json.value("state", "")).value_or(SessionState::running),
                       QString::fromStdString(escape(goal.empty() ? json.value("name", "") : goal)),
                       sentence(json.value("status", "")),
                       QString::fromStdString(place_of(json)),
                       QString::fromStdString(json.value("entry", "")),
                       std::nullopt,
                       json.value("unsaved_work", false)};
  if (const Json at = json.value("pointer", Json{}); at.is_array())
    session.pointer.emplace(at[0].get<int>(), at[1].get<int>());
  return session;
}

/// Each fact is escaped onto one line, so that none can pose as another.
RequestFacts request_of(const Json& json) {
  std::string action = json.value("action", "") + " " + json.value("element", "");
  std::replace(action.begin(), std::ranges::find(action, ' '), '_', ' ');
  std::string details;
  const auto add = [&details](std::string_view name, const std::string& value) {
    if (!value.empty()) details += fmt::format("{}{}: {}", details.empty() ? "" : "\n", name, value);
  };
  add("Why ask", json.value("why", ""));
  add("In", place_of(json));
  add("Address", escape(json.value("url", "")));
  add("Account", escape(json.value("account", "")));
  add("Purpose", escape(json.value("intent", "")));
  if (const std::string text = json.value("text", ""); !text.empty())
    add("Text", quote(text, std::string::npos));
  for (const Json& step : json.value("steps", Json::array())) add("Then", step);
  return {json.value("id", ""), json.value("session", ""), sentence(action), QString::fromStdString(details)};
}

}  // namespace

Bar::Bar(client::Link link, Environment environment, posix::Fd ready)
    : link_{std::move(link)},
      environment_{std::move(environment)},
      places_{posix::Places::of(environment_)},
      settings_source_{store::settings_from(places_.config_file)},
      custom_width_{parse_number<int>(posix::read_file(places_.state / width_file).value_or("")).value_or(0)},
      ready_{std::move(ready)},
      controls_{
          .stop = [this](const std::string& id) { send({{"op", "stop"}, {"session", id}}); },
          .dismiss = [this](const std::string& id) { send({{"op", "dismiss"}, {"session", id}}); },
          .release =
              [this](const std::string& id) {
                send({{"op", "takeover"}, {"session", id}, {"taken", false}});
              },
          .watch = [this](const std::string& id) { watch(id); },
          .decide = [this](const std::string& id,
                           bool yes) { send({{"op", "decide"}, {"approval", id}, {"approved", yes}}); }},
      preview_{controls_,
               {.hide =
                    [this] {
                      open_ = false;
                      refresh_preview();
                    },
                .resize = [this](PreviewSize size, int width) { resize(size, width); }}},
      notifier_{link_.fd(), QSocketNotifier::Read} {
  QObject::connect(&notifier_, &QSocketNotifier::activated, [this] { receive(); });
  std::error_code ignored;
  std::filesystem::create_directories(places_.config_file.parent_path(), ignored);
  settings_watcher_.addPath(places_.config_file.parent_path().c_str());
  QObject::connect(&settings_watcher_, &QFileSystemWatcher::directoryChanged, [this] { read_settings(); });
  QObject::connect(&settings_watcher_, &QFileSystemWatcher::fileChanged, [this] { read_settings(); });
  read_settings();
  status_request_ = send({{"op", "status"}});
}

void Bar::receive() {
  while (true) {
    const auto message = link_.receive(Deadline::after({}));
    if (!message) {
      if (message.error().code != ErrorCode::timeout) QCoreApplication::quit();
      return;
    }
    if (message->contains("event")) {
      on_event(message->at("event"), message->at("data"));
    } else if (message->value("id", 0) == status_request_ && message->contains("result")) {
      for (const Json& session : message->at("result").at("sessions")) on_session(session_of(session));
      ready_ = {};
    }
  }
}

void Bar::on_event(const std::string& name, const Json& data) {
  if (name == "frame") return on_frame(data);
  if (name == "session") return on_session(session_of(data));
  const std::string id = data.value("id", "");
  if (name == "preview") return watch(id);
  if (name == "dismissed") return rack_.remove(id);
  if (name != "approval" && name != "approval_closed") return;
  std::erase_if(requests_, [&id](const RequestFacts& request) { return request.id == id; });
  if (name == "approval") requests_.push_back(request_of(data));
  refresh_preview();
  rack_.show_requests(requests_);
}

void Bar::on_session(const SessionFacts& session) {
  const auto known = std::ranges::find(live_, session.id, &SessionFacts::id);
  if (known != live_.end() && session.live()) {
    *known = session;
  } else if (known != live_.end()) {
    live_.erase(known);
  } else if (session.live()) {
    live_.push_back(session);
    // A preview that is on show keeps to its session, so that Stop does not change its meaning.
    if (settings_.auto_show && !preview_.isVisible()) chosen_ = session.id;
    open_ |= settings_.auto_show;
  }
  rack_.show_session(session);
  rack_.show_requests(requests_);
  refresh_preview();
}

void Bar::on_frame(const Json& frame) {
  if (frame.at("session") != watched_.first) return;
  const auto [x, y, width, height] = frame.at("area").get<std::array<int, 4>>();
  const QByteArray jpeg = QByteArray::fromBase64(frame.at("jpeg").get_ref<const std::string&>().c_str());
  preview_.show_frame(QImage::fromData(jpeg, "JPEG"), {x, y, width, height}, sentence(frame.at("notice")));
}

void Bar::read_settings() {
  // A file that is replaced is no longer watched.
  if (std::filesystem::exists(places_.config_file)) settings_watcher_.addPath(places_.config_file.c_str());
  if (const auto settings = settings_source_()) settings_ = (*settings)->preview;
  send({{"op", "subscribe"}, {"events", "all"}, {"approvals", settings_.bar ? "all" : "none"}});
  rack_.set_enabled(settings_.bar);
  refresh_preview();
}

void Bar::resize(PreviewSize size, int dragged_width) {
  if (dragged_width > 0) {
    custom_width_ = dragged_width;
    std::ignore = posix::replace_file(places_.state / width_file, std::to_string(dragged_width));
  }
  settings_.size = size;
  refresh_preview();
  std::ignore = posix::Spawner::spawn_detached(
      {{posix::sibling_program("offstage"), "config", "set", "preview.size", std::string{name_of(size)}},
       environment_.variables});
}

void Bar::watch(const std::string& session) {
  chosen_ = session;
  open_ = true;
  refresh_preview();
}

void Bar::refresh_preview() {
  auto current = std::ranges::find(live_, chosen_, &SessionFacts::id);
  if (current == live_.end()) current = live_.begin();
  open_ &= !live_.empty();
  const bool shown = open_ && requests_.empty() && !current->place.isEmpty();
  preview_.set_size(settings_.size, custom_width_);
  if (shown) {
    chosen_ = current->id;
    preview_.show_sessions(live_, *current);
  }
  preview_.setVisible(shown);

  const auto wanted = shown ? std::pair{chosen_, preview_.frame_size()} : std::pair<std::string, int>{};
  if (std::exchange(watched_, wanted) == wanted) return;
  if (watch_request_ != 0) send({{"op", "cancel"}, {"request", watch_request_}});
  watch_request_ = shown ? send({{"op", "watch"}, {"session", wanted.first}, {"size", wanted.second}}) : 0;
}

}  // namespace offstage::bar
