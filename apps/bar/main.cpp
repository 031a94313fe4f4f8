#include <QApplication>
#include <QIcon>
#include <iostream>

#include "apps/bar/bar.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"

int main(int argc, char** argv) {
  using namespace offstage;
  const bool announces = argc == 3 && std::string_view{argv[1]} == "--ready-on-close";
  posix::Fd ready{announces ? parse_number<int>(argv[2]).value_or(-1) : -1};
  const Environment environment = posix::current_environment();
  auto link = client::Link::connect(environment);
  if (!link) {
    std::cerr << "offstage-bar is started by the daemon, which does not run: " << link.error().message
              << '\n';
    return 1;
  }

  // Wayland lets no window place itself. OpenGL is not used, and loading it doubles the time to start.
  qputenv("QT_QPA_PLATFORM", "xcb");
  qputenv("QT_XCB_GL_INTEGRATION", "none");
  qunsetenv("SESSION_MANAGER");
  QApplication application{argc, argv};
  QApplication::setQuitOnLastWindowClosed(false);
  QApplication::setStyle("Fusion");
  application.setStyleSheet(bar::Theme::current().style_sheet());
  if (QIcon::themeName().isEmpty()) QIcon::setThemeName("hicolor");
  bar::Bar bar{std::move(*link), environment, std::move(ready)};
  return QApplication::exec();
}
