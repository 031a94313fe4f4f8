#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "messages/image/marks.hpp"
#include "messages/model/event.hpp"
#include "messages/policy/permit.hpp"
#include "messages/policy/screening.hpp"
#include "messages/protocol/protocol.hpp"
#include "messages/protocol/watching.hpp"
#include "messages/tools/calls.hpp"
#include "messages/tree/render.hpp"

// The actors that work for one session. Only that session holds their handles.

namespace offstage {

class Capture;
class Input;
class Reader;

/// What holds for the whole of one tool call.
struct CallContext {
  SharedSettings settings;
  Caller caller;
  std::stop_token stop;
  Duration patience{};
  Veil veil;

  Deadline deadline(Clock::duration limit) const { return Deadline::after(limit, stop); }
};

using Context = std::shared_ptr<const CallContext>;

struct Delivery {
  Route route = Route::accessibility;
  std::optional<WindowId> opened;
  /// See `Attempt::reused`.
  bool reused = false;
  /// What a script gave.
  std::string output;
};

/// Which step of which sequence an action is. Unset outside a sequence.
struct SequencePosition {
  std::shared_ptr<const tool::Sequence> sequence;
  std::size_t index = 0;
};

/// Where the session stands after an action or a wait.
struct Report {
  /// The differences that the caller has not been told of. Each line starts with a newline.
  std::string text;
  std::optional<Window> window;
};

/// The parts of a window that a screenshot is about.
struct Framing {
  std::optional<Rect> crop;
  std::vector<Mark> marks;
  /// Covers parts of the whole `bgrx` image before anything else is done with it. If it fails, there is no
  /// image.
  std::function<Result<>(Image&)> mask;
};

}  // namespace offstage

namespace offstage::msg {

/// Hands an actor its port on a surface.
template <class Port>
struct Connect {
  using Reply = NoReply;
  SurfaceKind surface;
  std::shared_ptr<Port> port;
};

// The window tracker

/// The windows that the caller may know of, on the connected surfaces.
struct ListWindows {
  using Reply = Replies<std::vector<Window>>;
  Context context;
};

struct ListApps {
  using Reply = Replies<std::vector<App>>;
  Context context;
};

/// The window with that name, else the ref's, else the current one. Nothing if a name matches no window that
/// the session has known.
struct Locate {
  using Reply = Replies<std::optional<Window>>;
  Context context;
  std::optional<WindowName> name;
  std::optional<Ref> ref;
};

/// Makes a window the current one.
struct Use {
  using Reply = NoReply;
  Window window;
};

/// A page of the current window.
struct Read {
  using Reply = Replies<View>;
  Context context;
  tool::Read call;
};

/// Finds the boxes for a screenshot of the current window.
struct Frame {
  using Reply = Replies<Framing>;
  Context context;
  tool::Screenshot call;
};

/// Finds an action's targets in the current window, and what the action would really act on.
struct Resolve {
  using Reply = Replies<Proposal>;
  Context context;
  tool::Perform call;
};

/// Reads the current window with no action in flight. The next `Settle` compares with this. Gives the areas
/// whose content is in their pixels alone.
struct Observe {
  using Reply = Replies<std::vector<Rect>>;
  Context context;
};

/// Waits for the effect of an action that was just delivered, and follows it to another window. True if
/// something changed.
struct Settle {
  using Reply = Replies<bool>;
  Context context;
  Intent intent;
  Delivery delivery;
};

/// Notes where a text stands in the current window, so that a later `Wait` can pass over it.
struct NoteText {
  using Reply = Replies<>;
  Context context;
  std::string text;
};

/// The action that has just settled, as a workflow's step.
struct Recount {
  using Reply = Replies<std::string>;
  Proposal proposal;
};

/// Gives the line in which the text appeared. Fails with `timeout`.
struct Wait {
  using Reply = Replies<std::string>;
  Context context;
  tool::Wait call;
  /// What `NoteText` saw does not count.
  bool only_new = false;
};

/// What has been read since the caller was last told. It reads nothing itself.
struct TakeReport {
  using Reply = Replies<Report>;
};

struct LastRef {
  using Reply = Replies<Ref>;
};

struct GetEvidence {
  using Reply = Replies<std::vector<std::string>>;
  Context context;
  EvidenceKind kind;
};

/// What must be covered in the pixels of a window, or with none of the whole screen.
struct Survey {
  using Reply = Replies<Covers>;
  Context context;
  SurfaceKind surface;
  std::optional<Window> window;
  Masking masking;
};

struct FindAccount {
  using Reply = Replies<std::string>;
  Context context;
  Window window;
};

/// A short text about the person's foreground window.
struct Glance {
  using Reply = Replies<std::string>;
  Context context;
};

struct ListScriptCalls {
  using Reply = Replies<std::vector<std::string>>;
  Context context;
  Window window;
};

// The approval gate

/// The caller has been told what a window holds.
struct Saw {
  using Reply = NoReply;
  Window window;
};

/// May the caller's model have the window's pixels, and how are they to be masked? It may ask the person.
struct ShowPixels {
  using Reply = Replies<Masking>;
  Context context;
  Window window;
};

/// May the caller see this much of a window?
struct Look {
  using Reply = Replies<>;
  Context context;
  Window window;
  Sight sight;
};

/// Judges a proposal, and asks the person if the policy says so.
struct Authorise {
  using Reply = Replies<Permit>;
  Context context;
  Proposal proposal;
  /// It is the person's own input during a take-over, which is not judged.
  bool by_person = false;
  SequencePosition position;
};

// The input router

/// Scrolls the permit's element into view. The permit is not used up.
struct Reveal {
  using Reply = Replies<>;
  Context context;
  Permit permit;
};

/// Checks that the permit still holds, picks a route and sends the input.
struct Deliver {
  using Reply = Replies<Delivery>;
  Context context;
  Permit permit;
};

/// Sends a permit's `by_hand`.
struct DeliverHand {
  using Reply = Replies<std::optional<Prompt>>;
  Context context;
  Permit permit;
};

// The capture stream

/// Says what the session's viewers are to see.
struct Feature {
  using Reply = NoReply;
  Window window;
  /// With the other windows of its display.
  bool whole = false;
};

struct Shoot {
  using Reply = Replies<Image>;
  Context context;
  SurfaceKind surface;
  /// Unset: the whole screen.
  std::optional<WindowId> window;
  ImageFormat format;
  Framing framing;
};

// The journal

/// Adds a line to the feed.
struct Record {
  using Reply = NoReply;
  ClientId client;
  FeedEntry::Kind kind;
  std::string text;
  std::string step;
};

/// Writes an action down. It is sent only if this succeeds.
struct RecordInput {
  using Reply = Replies<>;
  ClientId client;
  std::string text;
  /// Wait until it is on the disk.
  bool sync;
};

}  // namespace offstage::msg

namespace offstage {

using TrackerActor =
    Interface<msg::Connect<Reader>, msg::ListWindows, msg::ListApps, msg::Locate, msg::Use, msg::Read,
              msg::Frame, msg::Resolve, msg::Observe, msg::Settle, msg::Recount, msg::NoteText, msg::Wait,
              msg::TakeReport, msg::LastRef, msg::GetEvidence, msg::Survey, msg::FindAccount, msg::Glance,
              msg::ListScriptCalls, msg::ListControls>;
using GateActor = Interface<msg::Look, msg::Saw, msg::ShowPixels, msg::Authorise>;
using RouterActor = Interface<msg::Connect<Input>, msg::Reveal, msg::Deliver, msg::DeliverHand>;
using CaptureActor = Interface<msg::Connect<Capture>, msg::Shoot, msg::Feature, msg::Watch>;
using JournalActor = Interface<msg::Record, msg::RecordInput>;

}  // namespace offstage
