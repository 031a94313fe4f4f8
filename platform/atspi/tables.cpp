#include "platform/atspi/tables.hpp"

#include <algorithm>
#include <set>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "platform/atspi/details.hpp"

namespace offstage::atspi {
namespace {

constexpr int most_cells_in_view = 4000;
constexpr int most_items = 5000;

struct Probes {
  std::vector<int> found;
  int waiting = 0;
};

void ask_at(const Source& source, const Node& node, Point point, std::function<void(const Object&)> then) {
  const Point theirs =
      source.projection.from_window({point.x, point.y - (node.native ? 0 : node.menu_bar_height)});
  const auto pass = [then = std::move(then)](Answer& answer) { then(answer.object()); };
  source.bus->call(node.object, component::at_point, pass, theirs.x, theirs.y, source.projection.type);
}

void ask_address_at(const Source& source, const Node& sheet, Point point,
                    const std::function<void(CellAddress)>& then) {
  ask_at(source, sheet, point, [&source, then](const Object& cell) {
    if (!cell.exists()) return;
    source.bus->get(cell, accessible::name, [then](Answer& answer) {
      if (const auto address = parse_address(answer.text())) then(*address);
    });
  });
}

void add_cell(const Source& source, Node& sheet, CellAddress address) {
  ask_cell(source, sheet.children.emplace_back(Node{.parent = &sheet}), address);
}

void add_items(const Source& source, Node& list, int first, int last,
               const std::function<void(Node&)>& visit) {
  for (int index = first; index <= last; ++index) {
    const auto add = [&list, visit](Answer& answer) {
      if (Object item = answer.object(); item.exists()) {
        visit(list.children.emplace_back(Node{.object = std::move(item), .parent = &list}));
      }
    };
    source.bus->call(list.object, accessible::child_at, add, index);
  }
}

/// Adds the headers, and the rows of a table in which a cell may hold one of the query's texts. A cell's name
/// costs a third of what reading it does. One with no name may keep its words in cells of its own.
void add_matching_rows(const Source& source, Node& table, int count, int columns, const Query& query,
                       const std::function<void(Node&)>& visit) {
  std::vector<std::string> texts;
  std::ranges::transform(query.containing, std::back_inserter(texts), fold);
  const auto sifted = std::make_shared<Probes>(Probes{.found = {0}, .waiting = count});
  const auto judge = [&source, &table, count, columns, visit, texts, sifted](int index,
                                                                             const std::string& name) {
    const auto holds = [folded = fold(name)](const std::string& text) {
      return folded.find(text) != std::string::npos;
    };
    if (trim(name).empty() || std::ranges::any_of(texts, holds)) sifted->found.push_back(index / columns);
    if (--sifted->waiting > 0) return;
    for (const int row : std::set(sifted->found.begin(), sifted->found.end()))
      add_items(source, table, row * columns, std::min(count, (row + 1) * columns) - 1, visit);
  };
  const auto shared = std::make_shared<std::function<void(int, const std::string&)>>(judge);
  for (int index = 0; index < count; ++index) {
    const auto name_it = [&source, shared, index](Answer& answer) {
      const Object cell = answer.object();
      if (!cell.exists()) return (*shared)(index, "");
      source.bus->get(cell, accessible::name,
                      [shared, index](Answer& name) { (*shared)(index, name.text()); });
    };
    source.bus->call(table.object, accessible::child_at, name_it, index);
  }
}

/// Finds the indexes of the children at points down the list's two sides. Headers and the space after the
/// last row answer for none, so one point at each end would not do.
void probe(const Source& source, const Node& list, const std::function<void(const std::vector<int>&)>& then) {
  constexpr int spacing = 12;
  constexpr int margin = 4;
  const auto probes = std::make_shared<Probes>();
  const auto answered = [probes, then] {
    if (--probes->waiting == 0) then(probes->found);
  };
  const Rect view = list.clip;
  for (int y = view.y + margin; y < view.y + view.height; y += spacing) {
    ++probes->waiting;
    ask_at(source, list, {view.centre().x, y}, [&source, probes, answered](const Object& item) {
      if (!item.exists()) return answered();
      source.bus->call(item, accessible::index, [probes, answered](Answer& answer) {
        if (const int index = answer.integer(); answer.ok() && index >= 0) probes->found.push_back(index);
        answered();
      });
    });
  }
}

}  // namespace

void ask_cell(const Source& source, Node& cell, CellAddress address) {
  // LibreOffice makes a new object for a cell each time that it is asked for one.
  cell.name = to_string(address);
  cell.key = key_of(*cell.parent).text + "#" + cell.name;
  cell.place = Place::hidden;
  const auto read = [&source, &cell](Answer& answer) {
    cell.object = answer.object();
    if (!cell.object.exists()) return;
    source.bus->call(
        cell.object, text::between, [&cell](Answer& words) { cell.value = words.text(); }, 0, -1);
    ask_outline(source, cell, [&cell] {
      cell.box.y += cell.parent->menu_bar_height;
      cell.clip = cell.parent->clip;
      cell.place = !cell.box.intersection(cell.clip).empty() && cell.is(ATSPI_STATE_SHOWING)
                       ? Place::shown
                       : Place::offscreen;
    });
  };
  source.bus->call(cell.parent->object, table::cell_at, read, address.row, address.column);
}

void read_sheet(const Source& source, Node& sheet, const Query& query, Omitted& omitted) {
  std::set<std::pair<int, int>> named;
  for (const std::string& wanted : query.containing) {
    if (const auto address = parse_address(trim(wanted))) named.emplace(address->row, address->column);
  }
  for (const auto& [row, column] : named) add_cell(source, sheet, {row, column});
  if (!named.empty() && named.size() == query.containing.size()) return;

  const Rect view = sheet.clip;
  const Point far{view.x + view.width - 2, view.y + view.height - 2};
  ask_address_at(source, sheet, {view.x + 1, view.y + 1}, [&, named, far](CellAddress first) {
    ask_address_at(source, sheet, far, [&, named, first](CellAddress last) {
      omitted.above |= first.row > 0;
      omitted.below = omitted.sideways = true;
      omitted.past_limit |= query.extent == Extent::everything;
      for (int row = first.row; row <= last.row && sheet.children.size() < most_cells_in_view; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
          if (!named.contains({row, column})) add_cell(source, sheet, {row, column});
        }
      }
    });
  });
}

void read_long_list(const Source& source, Node& list, const Query& query, Omitted& omitted,
                    const std::function<void(Node&)>& visit) {
  source.bus->get(list.object, accessible::child_count, [&, visit](Answer& counted) {
    const int count = counted.integer();
    source.bus->get(list.object, table::columns, [&, visit, count](Answer& answer) {
      const int columns = std::max(1, answer.integer());
      if (query.extent == Extent::everything) {
        omitted.past_limit |= count > most_items;
        const int taken = std::min(count, most_items);
        // Only GTK 3 is known to list a table's headers and cells row by row, with nothing between them.
        if (source.toolkit == Toolkit::gtk3 && list.is_table() && !query.containing.empty())
          return add_matching_rows(source, list, taken, columns, query, visit);
        return add_items(source, list, 0, taken - 1, visit);
      }
      // A probe finds one cell of a row, and the rows at the edges may lie between two probes.
      probe(source, list, [&, visit, count, columns](const std::vector<int>& found) {
        const auto [low, high] =
            found.empty() ? std::ranges::minmax_result{0, 0} : std::ranges::minmax(found);
        const int first = std::max(0, low - 2 * columns);
        const int last = std::min({count - 1, high + 2 * columns, first + most_cells_in_view});
        omitted.above |= first > 0;
        omitted.below |= last < count - 1;
        // The first children of a table are its headers.
        if (columns > 1) add_items(source, list, 0, std::min(columns, first) - 1, visit);
        add_items(source, list, first, last, visit);
      });
    });
  });
}

}  // namespace offstage::atspi
