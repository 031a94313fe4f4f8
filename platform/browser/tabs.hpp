#pragma once

#include <set>

#include "platform/browser/chromium.hpp"
#include "platform/browser/records.hpp"
#include "platform/browser/work.hpp"
#include "platform/ports/surface.hpp"

namespace offstage::browser {

inline constexpr auto world_name = "offstage";

/// A document, and the isolated world in which the page script runs there.
struct World {
  /// Begins the key of each of its elements. No two documents of a session have the same; 0 for none.
  int serial = 0;
  std::string channel;
  int context = 0;
  std::string unique_context;
};

struct Frame {
  std::string parent;
  std::string channel;
  std::string url;
  World world;
  /// What probing has found: the document's object, and the nodes that the script has been told of.
  std::string document;
  std::set<int> nodes_told;
  Clock::time_point probed_at;
};

/// An alert, confirm, prompt or before-unload box. While it is open the page runs no script.
struct Dialog {
  int serial = 0;
  std::string channel;
  std::string type;
  std::string message;
  std::string url;
  std::string answer;
};

struct Tab {
  Window window;
  /// Also the id of its main frame.
  std::string target;
  std::string channel;
  std::map<std::string, Frame> frames;
  std::optional<Dialog> dialog;
  /// The address of a navigation that has had no answer yet. Until then the browser holds back every command.
  std::string awaited_url;
  bool crashed = false;
  /// Something may have changed since the view was last read, and in which frames.
  bool stirred = false;
  std::set<std::string> stirred_frames;
  /// The last input was followed by a WebSocket message, whose answer cannot be told from other traffic.
  bool used_socket = false;
  /// The last `Page.fileChooserOpened`, and whether an upload waits for it.
  std::optional<Event> chooser;
  bool wants_chooser = false;
  /// What the page has begun to drag.
  Json dragged;
  /// The press of a button that a person still holds.
  std::optional<HandInput> held;
  /// The screencast's number, its newest frame in base64, and how many frames have not been acknowledged.
  struct Cast {
    int number = 0;
    std::string frame;
    int unanswered = 0;
  } cast;
};

/// One session's tabs in one browser, kept up to date from its events. All is guarded by `mutex`.
class Tabs final : public Listener {
 public:
  Tabs(const Chromium& chromium, Visit visit, posix::Path downloads);

  bool owns(const Json& target_info) override;
  void hear(const Event& event) override;

  /// Fails with `no_window`, or with the news that the browser crashed.
  Result<Tab*> find(WindowId id);
  Window window_of(const Tab& tab) const;

  const std::shared_ptr<Connection> connection;
  /// Its throwaway browser context; empty on a profile. Set before the first tab.
  std::string context;
  std::mutex mutex;
  std::condition_variable_any changed;
  /// By their windows' numbers, so oldest first.
  std::map<std::uint64_t, Tab> open;
  bool browser_crashed = false;
  /// The session has ended, so that a tab that opens now is closed at once.
  bool abandoned = false;
  /// A person has taken over, so what the pages do is not kept.
  bool by_hand = false;
  Work work;
  /// Since the last input.
  int downloads_begun = 0;
  /// Why the last address was blocked.
  std::optional<Error> refusal;
  Redactor redactor;
  Records records;
  std::vector<Notice> notices;
  /// Every frame that the session has had.
  std::set<std::string> frames_ever;
  /// The stream of a finished trace.
  std::optional<std::string> trace_stream;

 private:
  Tab* tab_on(const std::string& channel);
  void on_browser_event(const Event& event);
  void on_attached(const Event& event);
  void on_detached(const std::string& channel);
  void on_frame_event(Tab& tab, const Event& event);
  void on_prompt_event(Tab& tab, const Event& event);
  void on_script_event(Tab& tab, const Event& event);
  void on_network_event(Tab& tab, const Event& event);
  void on_request(const Json& params);
  void on_download_event(const Event& event);
  void screen_navigation(const Event& event);
  void notify(Notice::Kind kind, std::string text);

  Visit visit_;
  Window blank_window_;
  posix::Path incoming_;
  posix::Path downloads_;
  std::shared_ptr<std::uint64_t> next_number_;
  int last_serial_ = 0;
  std::map<std::string, std::uint64_t> tab_by_channel_;
  std::map<std::string, std::string> download_names_;
  /// The tab that has just asked for another, as by a click with Ctrl, which leaves no opener.
  std::optional<std::pair<WindowId, Clock::time_point>> asked_for_tab_;
};

}  // namespace offstage::browser
