#include "platform/store/file_store.hpp"

#include <algorithm>
#include <fstream>

#include <fcntl.h>

#include "messages/text/text.hpp"
#include "messages/wire/encode.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::store {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t journals_kept = 2000;

/// A line that a crash or a full disk cut short is passed over.
std::vector<FeedEntry> entries_in(std::string_view text) {
  std::vector<FeedEntry> entries;
  for (const std::string_view line : split(text, '\n')) {
    if (auto entry = parse_json(line).and_then(decode_feed_entry)) entries.push_back(std::move(*entry));
  }
  return entries;
}

class OpenJournal : public JournalFile {
 public:
  OpenJournal(posix::Fd file, const std::string& content) : file_{std::move(file)} {
    const auto entries = entries_in(content);
    last_number_ = entries.empty() ? 0 : entries.back().number;
    mid_line_ = !content.empty() && !content.ends_with('\n');
  }

  int last_number() const override { return last_number_; }

  Result<> append(const FeedEntry& entry, bool sync) override {
    Json line = encode(entry);
    if (!entry.step.empty()) line["step"] = entry.step;
    ENSURE(write(line));
    if (sync && ::fdatasync(file_.get()) != 0) return posix::fail_errno("sync");
    return {};
  }

  Result<> write(const Json& json) {
    auto written = posix::write_all(file_, (mid_line_ ? "\n" : "") + json_line(json));
    mid_line_ = !written;
    return written;
  }

 private:
  posix::Fd file_;
  int last_number_;
  bool mid_line_;
};

class FileStore : public Store {
 public:
  explicit FileStore(fs::path folder) : folder_{std::move(folder)} {
    const auto journals = newest_first();
    std::error_code ignored;
    for (std::size_t index = journals_kept; index < journals.size(); ++index)
      fs::remove(journals[index], ignored);
  }

  Result<std::unique_ptr<JournalFile>> open_journal(const SessionId& session,
                                                    std::string_view name) override {
    ENSURE(posix::make_private_folder(folder_));
    const fs::path path = folder_ / (session.text + ".jsonl");
    posix::Fd file{::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!file) return posix::fail_errno("open " + quote(path.string()));
    TRY(const std::string content, posix::read_file(path));
    auto journal = std::make_unique<OpenJournal>(std::move(file), content);
    if (content.empty()) ENSURE(journal->write({{"version", format_version}, {"name", name}}));
    return journal;
  }

  Result<std::vector<FeedEntry>> read_journal(std::string_view session) override {
    const auto journals = newest_first();
    auto found = std::ranges::find_if(journals, [&](const fs::path& path) { return path.stem() == session; });
    if (found == journals.end()) {
      found = std::ranges::find_if(journals, [&](const fs::path& path) { return name_in(path) == session; });
    }
    if (found == journals.end())
      return fail(ErrorCode::bad_request, "there is no session {}", quote(session));
    return posix::read_file(*found).map(entries_in);
  }

  std::vector<JournalListing> list_journals(std::size_t most) override {
    std::vector<JournalListing> listings;
    std::error_code ignored;
    for (const fs::path& journal : newest_first()) {
      if (listings.size() == most) break;
      const Json name = name_in(journal);
      listings.push_back({{journal.stem()},
                          name.is_string() ? name.get<std::string>() : "",
                          std::chrono::file_clock::to_sys(fs::last_write_time(journal, ignored))});
    }
    return listings;
  }

 private:
  static Json name_in(const fs::path& journal) {
    std::string line;
    std::ifstream file{journal};
    std::getline(file, line);
    const Json header = parse_json(line).value_or(Json{});
    return header.contains("name") ? header["name"] : Json{};
  }

  std::vector<fs::path> newest_first() const {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    for (const auto& entry : fs::directory_iterator{folder_, ignored}) {
      if (entry.path().extension() == ".jsonl")
        dated.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(dated, std::greater{});
    std::vector<fs::path> paths;
    paths.reserve(dated.size());
    for (auto& [time, path] : dated) paths.push_back(std::move(path));
    return paths;
  }

  fs::path folder_;
};

}  // namespace

std::shared_ptr<Store> make_file_store(const posix::Path& state) {
  return std::make_shared<FileStore>(state / "journals");
}

}  // namespace offstage::store
