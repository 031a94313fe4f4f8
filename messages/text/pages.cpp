#include "messages/text/pages.hpp"

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Result<Page> page_of(std::size_t count, int number,
                     const std::function<std::size_t(std::size_t)>& bytes_of_line) {
  std::vector<std::size_t> starts{0};
  std::size_t filled = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t bytes = bytes_of_line(index);
    if (filled > 0 && filled + bytes > page_bytes) {
      starts.push_back(index);
      filled = 0;
    }
    filled += bytes;
  }
  const auto pages = static_cast<int>(starts.size());
  if (number < 1 || number > pages) return fail(ErrorCode::bad_request, "page: the last page is {}", pages);
  starts.push_back(count);

  Page page{starts[number - 1], starts[number]};
  if (pages > 1) page.footer = fmt::format("\nPage {} of {}.", number, pages);
  if (number < pages) page.footer += fmt::format(" Ask for page {} to read on.", number + 1);
  return page;
}

Result<std::string> paged_list(std::string heading, std::vector<std::string> lines, std::string_view find,
                               int number) {
  const std::string folded = fold(trim(find));
  std::erase_if(lines, [&](const std::string& line) { return !contains_folded(line, folded); });
  TRY(const Page page,
      page_of(lines.size(), number, [&](std::size_t index) { return lines[index].size() + 1; }));
  heading += lines.empty() ? ": none" : ":";
  for (std::size_t index = page.begin; index < page.end; ++index) heading += "\n" + lines[index];
  return heading + page.footer;
}

}  // namespace offstage
