#include "platform/x11/windows.hpp"

#include <algorithm>
#include <deque>

#include <xcb/randr.h>
#include <xcb/res.h>

#include "platform/posix/wait.hpp"

namespace offstage::x11 {
namespace {

using namespace std::chrono_literals;

constexpr auto activation_limit = 2s;

xcb_res_query_client_ids_cookie_t ask_pid(Connection& x, xcb_window_t window) {
  const xcb_res_client_id_spec_t wanted{window, XCB_RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID};
  return xcb_res_query_client_ids(x.get(), 1, &wanted);
}

Result<int> take_pid(Connection& x, xcb_res_query_client_ids_cookie_t cookie, const Deadline& deadline) {
  TRY(const auto found, x.reply<xcb_res_query_client_ids_reply_t>(cookie, deadline));
  if (!found || found->num_ids == 0) return 0;
  return static_cast<int>(
      *xcb_res_client_id_value_value(xcb_res_query_client_ids_ids_iterator(found.get()).data));
}

/// All the questions about one window, asked at once.
struct Inquiry {
  Connection& x;
  xcb_window_t id;
  Property title{x, id, "_NET_WM_NAME"};
  Property old_title{x, id, "WM_NAME"};
  Property owner{x, id, "WM_TRANSIENT_FOR"};
  Property states{x, id, "_NET_WM_STATE"};
  Property types{x, id, "_NET_WM_WINDOW_TYPE"};
  Property protocols{x, id, "WM_PROTOCOLS"};
  Property shadow{x, id, "_GTK_FRAME_EXTENTS"};
  xcb_res_query_client_ids_cookie_t pid = ask_pid(x, id);
  xcb_get_geometry_cookie_t size = xcb_get_geometry(x.get(), id);
  xcb_translate_coordinates_cookie_t origin = xcb_translate_coordinates(x.get(), id, x.root(), 0, 0);
  xcb_get_window_attributes_cookie_t attributes = xcb_get_window_attributes(x.get(), id);

  Inquiry(Connection& connection, xcb_window_t window) : x{connection}, id{window} {}

  Result<bool> lists(Property& property, std::initializer_list<std::string_view> names,
                     const Deadline& deadline) const {
    TRY(const auto atoms, property.numbers(deadline));
    return std::ranges::any_of(names, [&](auto name) { return std::ranges::count(atoms, x.atom(name)) > 0; });
  }

  Result<std::optional<Client>> answer(const Deadline& deadline) {
    Client client{.id = id};
    TRY(client.title, title.text(deadline));
    if (client.title.empty()) {
      TRY(client.title, old_title.text(deadline));
    }
    TRY(client.owner, owner.number(deadline));
    TRY(client.modal, lists(states, {"_NET_WM_STATE_MODAL"}, deadline));
    TRY(client.answers_ping, lists(protocols, {"_NET_WM_PING"}, deadline));
    TRY(client.furniture,
        lists(types,
              {"_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_DOCK", "_NET_WM_WINDOW_TYPE_SPLASH"},
              deadline));
    TRY(const auto margins, shadow.numbers(deadline));
    if (margins.size() == 4) client.inset = Point{static_cast<int>(margins[0]), static_cast<int>(margins[2])};
    TRY(client.pid, take_pid(x, pid, deadline));
    TRY(const auto geometry, x.reply<xcb_get_geometry_reply_t>(size, deadline));
    TRY(const auto corner, x.reply<xcb_translate_coordinates_reply_t>(origin, deadline));
    TRY(const auto state, x.reply<xcb_get_window_attributes_reply_t>(attributes, deadline));
    if (!geometry || !corner || !state) return std::nullopt;
    client.bounds = {corner->dst_x, corner->dst_y, geometry->width, geometry->height};
    client.viewable = state->map_state == XCB_MAP_STATE_VIEWABLE;
    return client;
  }
};

xcb_client_message_event_t message(xcb_window_t window, xcb_atom_t type, std::array<std::uint32_t, 5> data) {
  xcb_client_message_event_t event{
      .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window, .type = type};
  std::ranges::copy(data, event.data.data32);
  return event;
}

}  // namespace

Result<std::vector<xcb_window_t>> client_ids(Connection& x, const Deadline& deadline) {
  return Property{x, x.root(), "_NET_CLIENT_LIST"}.numbers(deadline);
}

Result<std::vector<Client>> describe(Connection& x, std::span<const xcb_window_t> ids,
                                     const Deadline& deadline) {
  std::deque<Inquiry> inquiries;
  for (const xcb_window_t id : ids) inquiries.emplace_back(x, id);
  std::vector<Client> clients;
  for (Inquiry& inquiry : inquiries) {
    TRY(auto client, inquiry.answer(deadline));
    if (client) clients.push_back(std::move(*client));
  }
  return clients;
}

Result<std::vector<TopLevel>> top_levels(Connection& x, const Deadline& deadline) {
  TRY(const auto tree, x.reply<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), x.root()), deadline));
  const std::span children{xcb_query_tree_children(tree.get()), tree->children_len};
  std::vector<std::pair<xcb_get_window_attributes_cookie_t, xcb_get_geometry_cookie_t>> cookies;
  for (const xcb_window_t id : children) {
    cookies.emplace_back(xcb_get_window_attributes(x.get(), id), xcb_get_geometry(x.get(), id));
  }
  std::vector<TopLevel> mapped;
  for (std::size_t index = 0; index < children.size(); ++index) {
    TRY(const auto state, x.reply<xcb_get_window_attributes_reply_t>(cookies[index].first, deadline));
    TRY(const auto box, x.reply<xcb_get_geometry_reply_t>(cookies[index].second, deadline));
    if (!state || !box || state->map_state != XCB_MAP_STATE_VIEWABLE) continue;
    const int border = box->border_width;
    mapped.push_back({children[index],
                      {box->x, box->y, box->width + 2 * border, box->height + 2 * border},
                      border,
                      state->override_redirect != 0});
  }
  return mapped;
}

Result<std::vector<TopLevel>> popups_of(Connection& x, const Client& client, const Deadline& deadline) {
  TRY(const auto all, top_levels(x, deadline));
  const Rect screen{0, 0, x.screen().width_in_pixels, x.screen().height_in_pixels};
  std::vector<TopLevel> popups;
  for (const TopLevel& window : all) {
    // Toolkits keep small windows off the screen to grab input with.
    if (!window.unmanaged || !same_maker(x, window.id, client.id) ||
        window.bounds.intersection(screen).width < 2) {
      continue;
    }
    TRY(const auto type, Property(x, window.id, "_NET_WM_WINDOW_TYPE").number(deadline));
    if (type != x.atom("_NET_WM_WINDOW_TYPE_TOOLTIP")) popups.push_back(window);
  }
  return popups;
}

Result<xcb_window_t> frame_of(Connection& x, xcb_window_t window, const Deadline& deadline) {
  for (;;) {
    TRY(const auto tree, x.reply<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), window), deadline));
    if (!tree) return 0;
    if (tree->parent == x.root()) return window;
    window = tree->parent;
  }
}

Result<int> pid_of(Connection& x, xcb_window_t window, const Deadline& deadline) {
  return take_pid(x, ask_pid(x, window), deadline);
}

Result<std::set<int>> processes_with_windows(Connection& x, const Deadline& deadline) {
  TRY(auto ids, client_ids(x, deadline));
  TRY(const auto tree, x.reply<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), x.root()), deadline));
  std::copy_n(xcb_query_tree_children(tree.get()), tree->children_len, std::back_inserter(ids));
  std::vector<xcb_res_query_client_ids_cookie_t> cookies;
  cookies.reserve(ids.size());
  for (const xcb_window_t id : ids) cookies.push_back(ask_pid(x, id));
  std::set<int> pids;
  for (const auto cookie : cookies) {
    TRY(const int pid, take_pid(x, cookie, deadline));
    pids.insert(pid);
  }
  return pids;
}

Result<std::vector<Rect>> monitors(Connection& x, const Deadline& deadline) {
  const Rect screen{0, 0, x.screen().width_in_pixels, x.screen().height_in_pixels};
  // XCB closes a connection on which a missing extension is used.
  const auto* randr = xcb_get_extension_data(x.get(), &xcb_randr_id);
  if (randr == nullptr || randr->present == 0) return std::vector{screen};
  TRY(const auto all,
      x.reply<xcb_randr_get_monitors_reply_t>(xcb_randr_get_monitors(x.get(), x.root(), 1), deadline));
  if (!all || all->nMonitors == 0) return std::vector{screen};
  std::vector<Rect> areas;
  for (auto one = xcb_randr_get_monitors_monitors_iterator(all.get()); one.rem > 0;
       xcb_randr_monitor_info_next(&one))
    areas.push_back({one.data->x, one.data->y, one.data->width, one.data->height});
  return areas;
}

Result<xcb_window_t> active_window(Connection& x, const Deadline& deadline) {
  return Property{x, x.root(), "_NET_ACTIVE_WINDOW"}.number(deadline);
}

bool same_maker(const Connection& x, xcb_window_t one, xcb_window_t other) {
  return ((one ^ other) & ~xcb_get_setup(x.get())->resource_id_mask) == 0;
}

void ask_manager(Connection& x, xcb_window_t window, std::string_view request,
                 std::array<std::uint32_t, 5> data) {
  x.send_event(x.root(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT,
               message(window, x.atom(request), data));
}

void send_protocol(Connection& x, xcb_window_t window, std::string_view protocol, std::uint32_t time) {
  x.send_event(window, 0, message(window, x.atom("WM_PROTOCOLS"), {x.atom(protocol), time, window}));
}

Result<> activate(Connection& x, xcb_window_t window, const Deadline& deadline) {
  const Deadline limit = deadline.within(activation_limit);
  for (bool asked = false; !limit.passed(); asked = true) {
    TRY(const xcb_window_t active, active_window(x, deadline));
    if (active == window) return {};
    if (!asked) ask_manager(x, window, "_NET_ACTIVE_WINDOW", {from_pager});
    ENSURE(posix::pause(1ms, limit));
  }
  return fail(ErrorCode::not_actionable,
              "the window cannot be brought to the front; a dialog may be in its way");
}

}  // namespace offstage::x11
