#include "tests/e2e/desktop/driver.hpp"

#include "messages/text/text.hpp"

namespace offstage::test {

Driver::Driver(SurfaceKind surface_kind, Variables variables) : kind{surface_kind} {
  const posix::Backend backend{std::make_shared<posix::Spawner>()};
  surface = kind == SurfaceKind::desktop ? desktop::make_desktop_surface(backend)
                                         : desktop::make_private_surface(backend);
  const std::string home = variables.at("HOME");
  visit = {{"test"}, "default", {std::move(variables), home}, [shared = settings] {
             return SharedSettings{shared};
           }};
  attach();
}

void Driver::attach() { handles = must(surface->attach(visit, soon())); }

WindowId Driver::open(const std::string& entry, std::vector<std::string> files) {
  const Intent intent{
      {.verb = Verb::open_app, .files = std::move(files), .app = {.name = entry, .entry = entry}}, kind};
  const auto routes = must(handles.input->routes(intent, {}, soon()));
  return window = must(handles.input->send(routes.at(0), intent, {}, soon())).opened.value();
}

Window Driver::use(std::string_view title) {
  CAPTURE(title);
  Window found;
  REQUIRE(eventually([&] {
    for (const Window& one : must(handles.reader->windows(soon()))) {
      if (one.title.find(title) != std::string::npos) found = one;
    }
    return found.id.pid != 0;
  }));
  window = found.id;
  return found;
}

Tree Driver::read(const Query& query) { return must(handles.reader->read(window, query, soon())); }

Element Driver::find(Role role, std::string_view name) {
  Tree tree;
  const auto matches = [&](const Element& one) {
    return one.role == role && (name.empty() || one.name == name);
  };
  const bool found = eventually(
      [&] {
        tree = read({Extent::everything, {}, {std::string{name}}});
        return std::ranges::any_of(tree.elements, matches);
      },
      20s);
  if (!found) FAIL("no " << name_of(role) << " " << quote(name) << " in\n" << outline(tree));
  return *std::ranges::find_if(tree.elements, matches);
}

Result<Subject> Driver::examine(const Action& action, const Aim& at) {
  return handles.reader->examine({action, kind, window, at}, soon());
}

Result<Route> Driver::perform(const Action& action, const Aim& at, const Aim& to) {
  const Intent intent{action, kind, window, at, to};
  Input& input = *handles.input;
  TRY(Subject subject, input.examine(intent, soon()));
  if (subject.needs_reveal) ENSURE(input.reveal(intent, soon()));
  ENSURE(handles.reader->read(window, {}, soon()));
  TRY(const auto routes, input.routes(intent, subject, soon()));
  std::string reason;
  for (const Route route : routes) {
    ENSURE(input.await_turn(route, intent, soon()));
    TRY(subject, input.examine(intent, soon()));
    TRY(const Attempt attempt, input.send(route, intent, subject, soon()));
    reason = attempt.reason;
    if (attempt.kind != Attempt::Kind::sent) continue;
    ENSURE(handles.reader->await_activity(window, handles.reader->patience(window), soon()));
    return route;
  }
  return fail(ErrorCode::no_route, "{}", reason);
}

std::string outline(const Tree& tree) {
  std::string text;
  for (const Element& element : tree.elements) {
    const auto& [x, y, width, height] = element.box;
    text += fmt::format("{:{}}{} {} {} {} [{} {} {} {}]", "", element.depth, name_of(element.role),
                        quote(element.name), quote(element.value), element.shortcut, x, y, width, height);
    for (const auto name : enum_names<State>) {
      if (element.is(*parse_enum<State>(name))) text += fmt::format(" {}", name);
    }
    text += '\n';
  }
  return text;
}

}  // namespace offstage::test
