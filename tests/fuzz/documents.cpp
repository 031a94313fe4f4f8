#include "messages/agent/assignment.hpp"
#include "messages/agent/conduct.hpp"
#include "messages/workflow/results.hpp"
#include "messages/workflow/workflow.hpp"
#include "platform/llm/complaint.hpp"
#include "platform/llm/dialect.hpp"
#include "tests/fuzz/readers.hpp"

namespace offstage::fuzz {

void read_workflow(std::string_view input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  const auto workflow = Workflow::parse(input.substr(0, end));
  if (!workflow) return require(workflow.error().code == ErrorCode::bad_request);
  require(Workflow::parse(workflow->content()).has_value());
  std::ignore = workflow->outline();
  std::ignore = workflow->setup();
  std::ignore = workflow->steps().map(places_of);

  const std::string_view table = input.substr(std::min(end + 1, input.size()));
  if (const auto results = Results::read(table, workflow->row_values())) std::ignore = results->text();
  const auto rows = read_rows(table, workflow->row_values());
  if (!rows) return;
  for (const Row& row : rows->rows) std::ignore = workflow->steps(row.values);
}

void read_reply(std::string_view input) {
  for (const long status : {400, 429, 500})
    std::ignore = llm::complaint_of({status, std::string{input}}, {}, "key");
  const Json response = parse_json(input).value_or(Json{});
  for (const auto& dialect : {llm::make_anthropic(), llm::make_openai()}) {
    Json request = dialect->start({}, {});
    agent::Reply reply;
    try {
      reply = dialect->add_reply(request, response);
    } catch (const Json::exception&) {
      continue;
    }
    std::ignore = agent::fault_of(reply);
    agent::Turn turn;
    for (const agent::ToolUse& use : reply.uses) {
      std::ignore = agent::interpret(use, {});
      turn.answers.push_back({use.id, "done"});
    }
    dialect->add_turn(request, turn);
    require(parse_json(json_line(request["messages"])).has_value());
  }
}

}  // namespace offstage::fuzz
