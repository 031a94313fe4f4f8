// The demo's website. It prints its address, and writes each booking to the file that it is given.

#include <cstdio>

#include <httplib.h>

#include "embedded/booking_page.hpp"
#include "platform/posix/files.hpp"

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const offstage::posix::Path record = arguments[1];
  httplib::Server server;
  server.Get("/", [](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(std::string{offstage::embedded::booking_page}, "text/html");
  });
  server.Post("/", [&record](const httplib::Request& request, httplib::Response& response) {
    const std::string booking =
        fmt::format("{} in the {}{}", request.get_param_value("meeting"), request.get_param_value("room"),
                    request.has_param("projector") ? ", with a projector" : "");
    const bool kept = offstage::posix::replace_file(record, booking).has_value();
    response.set_content(kept ? "<title>Booked</title><h1>The room is booked</h1>" : "The booking was lost",
                         "text/html");
  });
  fmt::print("http://127.0.0.1:{}/\n", server.bind_to_any_port("127.0.0.1"));
  return std::fflush(stdout) == 0 && server.listen_after_bind() ? 0 : 1;
}
