#include "messages/text/text.hpp"
#include "platform/atspi/actions.hpp"
#include "platform/atspi/details.hpp"
#include "platform/atspi/search.hpp"
#include "platform/atspi/tables.hpp"
#include "platform/desktop/delivery.hpp"
#include "platform/desktop/examination.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;
using atspi::Answer;
using atspi::Node;

constexpr auto step_limit = 4s;
constexpr auto look_again = 5ms;

const Node* tool_bar_around(const Node* node) {
  while (node != nullptr && node->role != ATSPI_ROLE_TOOL_BAR) node = node->parent;
  return node;
}

/// Calc's input line. A cell takes no text through accessibility, but this does. Its parts are found by their
/// places, as their names are translated.
class FormulaBar {
 public:
  FormulaBar(const atspi::Source& source, const Deadline& deadline) : source_{source}, deadline_{deadline} {}

  Result<> find_in(const Node& root) {
    const Node* line = atspi::last_shown(root, [](const Node& node) {
      return node.role == ATSPI_ROLE_VIEWPORT && tool_bar_around(&node) != nullptr;
    });
    // The line itself says that it is not showing, so it is where the read has stopped.
    while (line != nullptr && !line->children.empty() && line->children.front().role != ATSPI_ROLE_PARAGRAPH)
      line = &line->children.front();
    if (line == nullptr) {
      return fail(ErrorCode::no_route,
                  "without keys a cell is filled through the formula bar, which is hidden; show it from the "
                  "View menu");
    }
    line_ = line->object;
    bar_ = tool_bar_around(line)->object;
    return {};
  }

  Result<> enter(const Node& sheet, atspi::CellAddress address, const std::string& text) {
    Node cell{.parent = &sheet};
    ENSURE(await("would not go to " + to_string(address), [&]() -> Result<bool> {
      atspi::ask_cell(source_, cell, address);
      ENSURE(source_.bus->finish(deadline_));
      return cell.object.exists() ? atspi::take_focus(source_, cell, deadline_) : false;
    }));
    TRY(const Node resting, last_button());
    const auto editing = [&](bool wanted) {
      return [this, &resting, wanted] {
        return last_button().map([&](const Node& button) { return (button.name != resting.name) == wanted; });
      };
    };
    ENSURE(atspi::take_focus(source_, {.object = line_}, deadline_));
    TRY(const auto paragraphs,
        source_.bus->ask(line_, atspi::accessible::children, &Answer::objects, deadline_));
    if (paragraphs.size() != 1) {
      return fail(ErrorCode::no_route, "{} holds several lines, which only keys can replace",
                  to_string(address));
    }
    ENSURE(atspi::set_text(source_, {.object = paragraphs.front()}, text, deadline_));
    // The last button accepts an edit, but until one has begun it starts a formula.
    ENSURE(await("took no text for " + to_string(address), editing(true)));
    TRY(const Node accept, last_button());
    ENSURE(atspi::activate(source_, accept, deadline_));
    return await("has not accepted the text for " + to_string(address), editing(false));
  }

 private:
  Result<> await(std::string_view trouble, const std::function<Result<bool>()>& done) {
    for (const Deadline limit = deadline_.within(step_limit); !limit.passed();) {
      TRY(const bool finished, done());
      if (finished) return {};
      ENSURE(posix::pause(look_again, limit));
    }
    return fail(ErrorCode::not_responding, "the sheet {}; it may be protected, or be asking something",
                trouble);
  }

  Result<Node> last_button() {
    atspi::Bus& bus = *source_.bus;
    TRY(const auto parts, bus.ask(bar_, atspi::accessible::children, &Answer::objects, deadline_));
    std::list<Node> nodes;
    for (const atspi::Object& part : parts)
      atspi::ask_outline(source_, nodes.emplace_front(Node{.object = part}), {});
    ENSURE(bus.finish(deadline_));
    const auto found = std::ranges::find_if(nodes, [](const Node& node) {
      return node.role == ATSPI_ROLE_PUSH_BUTTON && node.is(ATSPI_STATE_SHOWING);
    });
    if (found == nodes.end()) return fail(ErrorCode::no_route, "the formula bar shows no buttons");
    Node& button = *found;
    TRY(button.name, bus.property(button.object, atspi::accessible::name, &Answer::text, deadline_));
    return button;
  }

  const atspi::Source& source_;
  const Deadline& deadline_;
  atspi::Object line_;
  atspi::Object bar_;
};

}  // namespace

Result<bool> Delivery::fill_by_formula_bar() {
  Node root;
  ENSURE(read_window(desk_, target_, *source_, {}, root, deadline_));
  FormulaBar bar{*source_, deadline_};
  ENSURE(bar.find_in(root));
  const atspi::CellAddress first = atspi::parse_address(node()->name).value();
  atspi::CellAddress address = first;
  std::string_view text = intent_.action.text;
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (std::string_view line : split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    for (const std::string_view value : split(line, '\t')) {
      auto entered = bar.enter(*node()->parent, address, std::string{value});
      const bool later = address.row != first.row || address.column != first.column;
      if (!entered)
        return after_input(entered.error(), later ? ". The cells before it were filled; read the sheet" : "");
      ++address.column;
    }
    address = {address.row + 1, first.column};
  }
  return true;
}

}  // namespace offstage::desktop
