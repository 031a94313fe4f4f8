#include <array>
#include <csignal>
#include <string>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "apps/guardian/guardian.hpp"

namespace offstage::guardian {

int hold() {
  constexpr int display = 3;
  constexpr int patience_ms = 1500;
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) std::signal(signal, SIG_IGN);

  std::array<char, 1 << 16> buffer{};
  std::string last_words;
  while (const ssize_t size = TEMP_FAILURE_RETRY(::recv(STDIN_FILENO, buffer.data(), buffer.size(), 0))) {
    if (size < 0) break;
    last_words.assign(&buffer[1], static_cast<std::size_t>(size) - 1);
  }

  // The server closes its end once it has carried out everything, and with that releases every grab.
  ::send(display, last_words.data(), last_words.size(), MSG_NOSIGNAL);
  ::shutdown(display, SHUT_WR);
  pollfd replies{display, POLLIN, 0};
  while (::poll(&replies, 1, patience_ms) > 0 && ::read(display, buffer.data(), buffer.size()) > 0) {
  }
  return 0;
}

}  // namespace offstage::guardian
