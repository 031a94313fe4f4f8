#include "platform/store/file_store.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>

#include <fcntl.h>

#include "messages/text/text.hpp"
#include "messages/wire/encode.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::store {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
/// A session that has not written for this long has ended.
constexpr std::chrono::days surely_ended{1};
constexpr unsigned journals_between_prunings = 200;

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
  OpenJournal(posix::Fd file, const std::string& content, std::uintmax_t most_bytes)
      : file_{std::move(file)}, bytes_{content.size()}, most_bytes_{most_bytes} {
    const auto entries = entries_in(content);
    last_number_ = entries.empty() ? 0 : entries.back().number;
    mid_line_ = !content.empty() && !content.ends_with('\n');
  }

  int last_number() const override { return last_number_; }

  Result<> append(const FeedEntry& entry, bool sync) override {
    if (bytes_ >= most_bytes_ && entry.kind != FeedEntry::Kind::end) {
      return fail(ErrorCode::unavailable, "it has reached its limit of {} bytes. Go on in a new session.",
                  most_bytes_);
    }
    Json line = encode(entry);
    if (!entry.step.empty()) line["step"] = entry.step;
    ENSURE(write(line));
    if (sync && ::fdatasync(file_.get()) != 0) return posix::fail_errno("sync");
    return {};
  }

  Result<> write(const Json& json) {
    const std::string line = (mid_line_ ? "\n" : "") + json_line(json);
    auto written = posix::write_all(file_, line);
    if (written) bytes_ += line.size();
    mid_line_ = !written;
    return written;
  }

 private:
  posix::Fd file_;
  std::uintmax_t bytes_;
  std::uintmax_t most_bytes_;
  int last_number_;
  bool mid_line_;
};

class FileStore : public Store {
 public:
  FileStore(fs::path folder, JournalLimits limits) : folder_{std::move(folder)}, limits_{limits} { prune(); }

  Result<std::unique_ptr<JournalFile>> open_journal(const SessionId& session,
                                                    std::string_view name) override {
    ENSURE(posix::make_private_folder(folder_));
    if (++opened_ % journals_between_prunings == 0) prune();
    const fs::path path = folder_ / (session.text + ".jsonl");
    posix::Fd file{::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!file) return posix::fail_errno("open " + quote(path.string()));
    TRY(const std::string content, posix::read_file(path));
    auto journal = std::make_unique<OpenJournal>(std::move(file), content, limits_.bytes_of_one);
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
  void prune() const {
    std::size_t count = 0;
    std::uintmax_t bytes = 0;
    for (const fs::path& journal : newest_first()) {
      std::error_code gone;
      const std::uintmax_t size = fs::file_size(journal, gone);
      const auto written = fs::last_write_time(journal, gone);
      if (gone) continue;
      const auto age = fs::file_time_type::clock::now() - written;
      bytes += size;
      const bool past = ++count > limits_.count || bytes > limits_.bytes_of_all || age > limits_.age;
      if (past && age > surely_ended) fs::remove(journal, gone);
    }
  }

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
  JournalLimits limits_;
  std::atomic<unsigned> opened_ = 0;
};

}  // namespace

std::shared_ptr<Store> make_file_store(const posix::Path& state, JournalLimits limits) {
  return std::make_shared<FileStore>(state / "journals", limits);
}

}  // namespace offstage::store
