#include <iostream>

#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "messages/model/node.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/files.hpp"

namespace offstage::cli {
namespace {

constexpr int bar_width = 30;

Result<Json> request_for(const Options& options) {
  Json values = Json::object();
  for (const std::string& pair : options.values)
    values[pair.substr(0, pair.find('='))] = pair.substr(pair.find('=') + 1);
  // Parsed here as well, because passing it on as a string would hide bytes that are not UTF-8.
  TRY(const Json workflow, posix::read_file(options.file).and_then(parse_json));
  Json request{
      {"workflow", workflow.dump()}, {"values", values}, {"session", posix::Path{options.file}.stem()}};
  if (options.rows.empty()) return request;
  const std::string beside = posix::Path{options.rows}.replace_extension(".results.csv");
  request.update({{"rows", absolute(options, options.rows)},
                  {"results", absolute(options, options.results.empty() ? beside : options.results)},
                  {"jobs", options.jobs == 0 && options.node != any_node ? 1 : options.jobs}});
  return request;
}

Result<Exit> approve_workflow(const Options& options, Json request) {
  TRY(client::Link link, client::Link::open(options.environment));
  request["op"] = "review";
  TRY(Json review, link.request(request));
  std::string text = fmt::format("Goal: {}", quote(review.value("goal", "")));
  for (const std::string step : review["steps"]) text += "\n  " + step;
  text += "\nIt opens:";
  for (const std::string place : review["places"]) text += "\n  " + escape(place);
  options.json ? tell(text) : print(text);

  if (Conversation::at_terminal()) {
    fmt::print(stderr, "Let it run without asking, until the file changes? y or n: ");
    std::string answer;
    std::getline(std::cin, answer);
    if (trim(answer) != "y" && trim(answer) != "yes")
      return fail(ErrorCode::rejected, "nothing was approved");
  }
  request["approve"] = true;
  TRY(const Json approval, link.request(request));
  review.update(approval);
  options.json ? print_json(review)
               : print(fmt::format("Approved. To withdraw it: offstage reject {}", approval.value("id", "")));
  return Exit::success;
}

void show_row(const Options& options, const Json& row) {
  const bool redraws = ::isatty(STDERR_FILENO) == 1;
  if (redraws) fmt::print(stderr, "\r\x1b[K");
  if (options.json) print_json(row);
  if (row["state"] != "done")
    tell(fmt::format("line {} is {}: {}", row.value("line", 0), row.value("state", ""),
                     row.value("answer", "")));
  const int finished = row["finished"];
  const int total = row["total"];
  const int filled = bar_width * finished / total;
  // In a log, a line for each step of the bar is enough.
  if (!redraws && filled == bar_width * (finished - 1) / total) return;
  fmt::print(stderr, "[{:#<{}}{:{}}] {} of {} rows{}", "", filled, "", bar_width - filled, finished, total,
             redraws ? "" : "\n");
}

Result<Exit> run_batch(const Options& options, const Json& request) {
  const auto summary = work(options, request, [&](const std::string& event, const Json& data) {
    if (event == "row") show_row(options, data);
    return true;
  });
  if (::isatty(STDERR_FILENO) == 1) tell("");
  if (!summary) return failure(summary);
  const auto count = [&](const char* field) { return summary->value(field, 0); };
  std::string text = fmt::format(
      "{} done, {} failed, {} uncertain, {} skipped ({} done and {} uncertain before), {} not run.",
      count("done"), count("failed"), count("uncertain"), count("skipped_done") + count("skipped_uncertain"),
      count("skipped_done"), count("skipped_uncertain"), count("not_run"));
  if (const std::string why = summary->value("why_ended", ""); !why.empty())
    text += "\nThe batch ended early: " + why;
  if (count("uncertain") + count("skipped_uncertain") > 0) {
    text +=
        "\nAn uncertain row is never tried again. Look for it in the application, then set its state to done "
        "or failed.";
  }
  text += "\nResults: " + escape(request.value("results", ""));
  options.json ? tell(text) : print(text);
  return summary->at("all_done") ? Exit::success : Exit::failure;
}

}  // namespace

Result<Exit> replay(const Options& options) {
  TRY(Json request, request_for(options));
  if (options.approve) return approve_workflow(options, std::move(request));
  request["op"] = "replay";
  if (!options.rows.empty()) return run_batch(options, request);
  TRY(const Json result, work(options, request, show_feed));
  options.json ? print_json(result) : print(result.value("answer", ""));
  return result["state"] == "done" ? Exit::success : Exit::failure;
}

Result<> save_workflow(const Options& options, const std::string& session, const std::string& file) {
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json saved, link.request({{"op", "save"}, {"session", session}}));
  const std::string workflow = saved["workflow"];
  ENSURE(posix::replace_file(file, workflow));
  tell(fmt::format("Saved the workflow in {}.{}", escape(file),
                   workflow.find("{{secret:") == std::string::npos
                       ? ""
                       : " Each {{secret:NAME}} in it needs a [secrets.NAME] in the settings."));
  return {};
}

Result<Exit> save(const Options& options) {
  ENSURE(save_workflow(options, options.session, options.file));
  return Exit::success;
}

}  // namespace offstage::cli
