#include "platform/desktop/scripting.hpp"

#include <algorithm>
#include <thread>

#include <gio/gio.h>

#include "messages/text/text.hpp"
#include "platform/posix/wait.hpp"

// GIO, and not sd-bus as elsewhere, because it reads introspection data, and values of any type from text.

namespace offstage::desktop {
namespace {

constexpr std::size_t most_objects = 500;

template <class T, auto Release>
using Owned = std::unique_ptr<T, decltype([](T* held) { Release(held); })>;
using Value = Owned<GVariant, g_variant_unref>;

/// Receives a GLib error.
struct Fault {
  GError* error = nullptr;

  Fault() = default;
  Fault(const Fault&) = delete;
  ~Fault() { g_clear_error(&error); }
  std::string text() const { return quote(error->message); }
};

struct Method {
  /// The connection's unique name, which no other process can take over.
  std::string owner;
  std::string path;
  std::string interface;
  std::string name;
  std::string signature;
  std::string synopsis;
};

void hang_up(GDBusConnection* connection) {
  g_dbus_connection_close(connection, nullptr, nullptr, nullptr);
  g_object_unref(connection);
}

class SessionBus {
 public:
  explicit SessionBus(const Deadline& deadline) : deadline_{deadline} {}

  Result<> connect(const Stage& stage) {
    const std::string address = stage.environment.get("DBUS_SESSION_BUS_ADDRESS");
    constexpr auto flags =
        G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION;
    Fault fault;
    // Connecting has no time limit of its own.
    const std::jthread alarm{[this](std::stop_token connected) {
      if (posix::wait_for({}, {deadline_.at, std::move(connected)})) g_cancellable_cancel(cancel_.get());
    }};
    connection_.reset(g_dbus_connection_new_for_address_sync(
        address.c_str(),
        static_cast<GDBusConnectionFlags>(
            flags),  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange): flags
        nullptr, cancel_.get(), &fault.error));
    if (!connection_ && deadline_.passed())
      return fail(ErrorCode::not_responding, "the desktop's session bus does not answer");
    if (!connection_)
      return fail(ErrorCode::unavailable, "the desktop's session bus cannot be reached: {}", fault.text());
    return {};
  }

  Result<Value> call(const Method& method, GVariant* arguments) {
    const auto left = std::chrono::ceil<Duration>(deadline_.at - Clock::now()).count();
    Fault fault;
    Value reply{g_dbus_connection_call_sync(
        connection_.get(), method.owner.c_str(), method.path.c_str(), method.interface.c_str(),
        method.name.c_str(), arguments, nullptr, G_DBUS_CALL_FLAGS_NO_AUTO_START,
        std::max(1, static_cast<int>(left)), cancel_.get(), &fault.error)};
    if (reply) return reply;
    ENSURE(deadline_.not_stopped());
    return fail(deadline_.passed() ? ErrorCode::not_responding : ErrorCode::not_actionable, "{}",
                fault.text());
  }

  Result<std::vector<Method>> methods_of(int pid) {
    Method broker{"org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "ListNames"};
    TRY(const Value names, call(broker, nullptr));
    const Value list{g_variant_get_child_value(names.get(), 0)};
    broker.name = "GetConnectionUnixProcessID";
    std::vector<Method> methods;
    for (std::size_t index = 0; index < g_variant_n_children(list.get()); ++index) {
      const char* name = nullptr;
      g_variant_get_child(list.get(), index, "&s", &name);
      if (*name != ':') continue;
      guint32 process = 0;
      if (const auto reply = call(broker, g_variant_new("(s)", name)))
        g_variant_get(reply->get(), "(u)", &process);
      if (std::cmp_equal(process, pid)) ENSURE(walk(name, methods));
    }
    return methods;
  }

 private:
  Result<> walk(const std::string& owner, std::vector<Method>& methods) {
    std::vector<std::string> paths{"/"};
    for (std::size_t next = 0; next < std::min(paths.size(), most_objects); ++next) {
      const Method introspect{owner, paths[next], "org.freedesktop.DBus.Introspectable", "Introspect"};
      const auto reply = call(introspect, nullptr);
      if (!reply && reply.error().code != ErrorCode::not_actionable) return failure(reply);
      if (!reply || g_variant_is_of_type(reply->get(), G_VARIANT_TYPE("(s)")) == 0) continue;
      const char* xml = nullptr;
      g_variant_get(reply->get(), "(&s)", &xml);
      const Owned<GDBusNodeInfo, g_dbus_node_info_unref> node{g_dbus_node_info_new_for_xml(xml, nullptr)};
      if (!node) continue;
      for (const GDBusNodeInfo* child : items(node->nodes))
        paths.push_back(fmt::format("{}/{}", next == 0 ? "" : introspect.path,
                                    child->path != nullptr ? child->path : ""));
      std::erase_if(paths,
                    [](const std::string& path) { return g_variant_is_object_path(path.c_str()) == 0; });
      for (const GDBusInterfaceInfo* interface : items(node->interfaces))
        add(introspect, *interface, methods);
    }
    return {};
  }

  static void add(const Method& object, const GDBusInterfaceInfo& interface, std::vector<Method>& methods) {
    const std::string_view name = interface.name;
    if (name == object.interface || name == "org.freedesktop.DBus.Peer") return;
    for (const GDBusMethodInfo* method : items(interface.methods)) {
      std::string signature;
      for (const GDBusArgInfo* argument : items(method->in_args)) signature += argument->signature;
      if (g_variant_is_signature(signature.c_str()) == 0) continue;
      methods.push_back({object.owner, object.path, interface.name, method->name, "(" + signature + ")",
                         fmt::format("({}) -> ({})", listed(method->in_args), listed(method->out_args))});
    }
  }

  static std::string listed(GDBusArgInfo** arguments) {
    std::string text;
    for (const GDBusArgInfo* argument : items(arguments))
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", argument->signature, argument->name);
    return text;
  }

  /// GLib ends its lists with a null.
  template <class T>
  static std::span<T*> items(T** list) {
    std::size_t count = 0;
    while (list != nullptr && list[count] != nullptr) ++count;
    return {list, count};
  }

  Deadline deadline_;
  Owned<GCancellable, g_object_unref> cancel_{g_cancellable_new()};
  std::stop_callback<std::function<void()>> on_stop_{deadline_.stop,
                                                     [this] { g_cancellable_cancel(cancel_.get()); }};
  Owned<GDBusConnection, hang_up> connection_;
};

/// Reads `PATH INTERFACE.METHOD (ARGUMENTS)`.
Result<std::pair<const Method*, Value>> parse_call(std::string_view line,
                                                   const std::vector<Method>& methods) {
  const auto open = std::min(line.find('('), line.size());
  const auto method = std::ranges::find_if(methods, [head = trim(line.substr(0, open))](const Method& one) {
    return head == fmt::format("{} {}.{}", one.path, one.interface, one.name);
  });
  if (method == methods.end()) {
    return fail(
        ErrorCode::bad_request,
        "script: {} is not a call that this application takes. Call run_script with no script for a list.",
        quote(line));
  }
  std::string arguments{open == line.size() ? "()" : line.substr(open)};
  Fault fault;
  const GVariantType* type = G_VARIANT_TYPE(method->signature.c_str());
  // GVariant writes a single argument as `('text',)`.
  if (g_variant_type_n_items(type) == 1 && !arguments.ends_with(",)"))
    arguments.insert(arguments.size() - 1, ",");
  Value value{g_variant_parse(type, arguments.c_str(), nullptr, nullptr, &fault.error)};
  if (!value)
    return fail(ErrorCode::bad_request, "script: {} must have the arguments {}: {}", quote(line),
                escape(method->synopsis), fault.text());
  return std::pair{&*method, std::move(value)};
}

}  // namespace

Result<std::vector<std::string>> list_dbus_calls(const Stage& stage, int pid, const Deadline& deadline) {
  SessionBus bus{deadline};
  ENSURE(bus.connect(stage));
  TRY(const auto methods, bus.methods_of(pid));
  std::vector<std::string> lines;
  lines.reserve(methods.size());
  for (const Method& method : methods)
    lines.push_back(
        escape(fmt::format("{} {}.{} {}", method.path, method.interface, method.name, method.synopsis)));
  return lines;
}

Result<std::string> run_dbus_calls(const Stage& stage, int pid, std::string_view script,
                                   const Deadline& deadline) {
  SessionBus bus{deadline};
  ENSURE(bus.connect(stage));
  TRY(const auto methods, bus.methods_of(pid));
  std::vector<std::pair<const Method*, Value>> calls;
  for (const std::string_view line : split(script, '\n')) {
    if (trim(line).empty()) continue;
    TRY(calls.emplace_back(), parse_call(trim(line), methods));
  }
  std::string output;
  for (std::size_t made = 0; const auto& [method, arguments] : calls) {
    ENSURE(deadline.not_stopped());
    const auto reply = bus.call(*method, arguments.get());
    if (!reply)
      return fail(reply.error().code, "call {} failed, after {} were made: {}", made + 1, made,
                  reply.error().message);
    const Owned<char, g_free> printed{g_variant_print(reply->get(), 0)};
    output += fmt::format("{}{}", made++ == 0 ? "" : "\n", printed.get());
  }
  return output;
}

}  // namespace offstage::desktop
