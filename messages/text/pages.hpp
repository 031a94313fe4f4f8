#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "messages/model/error.hpp"

namespace offstage {

/// The lines of a page take at most this, which leaves room in 8 KB for a heading and a footer.
inline constexpr std::size_t page_bytes = 7200;

struct Page {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// A newline and a line that says which page this is; empty if there is only one.
  std::string footer;
};

/// Which of `count` lines fall on page `number`. Fails with `bad_request` past the last page.
Result<Page> page_of(std::size_t count, int number,
                     const std::function<std::size_t(std::size_t)>& bytes_of_line);

/// `heading`, and under it one page of the lines that contain `find`.
Result<std::string> paged_list(std::string heading, std::vector<std::string> lines, std::string_view find,
                               int number);

}  // namespace offstage
