#include "platform/browser/reading.hpp"

#include "platform/browser/dialog.hpp"
#include "platform/browser/rows.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr int deepest_frame = 10;
constexpr int most_tries = 4;
constexpr auto commit_wait = 1s;
/// A frame that hangs must not hide the page around it.
constexpr auto frame_wait = 1500ms;

/// The part of a frame that its parent shows, in the frame's own coordinates.
Json area_in(const Json& frame_info) {
  const Placement placement = Placement::of(frame_info);
  const Json& clip = member(frame_info, "clip");
  const Spot from = placement.inward({number_at(clip, "left"), number_at(clip, "top")});
  const Spot to = placement.inward({number_at(clip, "right"), number_at(clip, "bottom")});
  return {{"left", from.x}, {"top", from.y}, {"right", to.x}, {"bottom", to.y}};
}

Result<> read_frame(const Page& page, const std::string& frame_id, Json request, int level, Tree& tree) {
  TRY(const Answer answer, page.ask(frame_id, "read", request));
  const Json& omitted = member(answer.value, "omitted");
  tree.omitted.above |= flag_at(omitted, "above");
  tree.omitted.below |= flag_at(omitted, "below");
  tree.omitted.sideways |= flag_at(omitted, "sideways");
  tree.omitted.past_limit |= flag_at(omitted, "pastLimit");
  request.erase("root");
  for (const Json& row : member(answer.value, "rows")) {
    tree.elements.push_back(element_of(row, answer.serial));
    const std::string child = row.size() > column::frame ? text_at(row[column::frame], "id") : "";
    if (child.empty() || level == deepest_frame) continue;
    const std::size_t owner = tree.elements.size() - 1;
    request["area"] = area_in(row[column::frame]);
    if (const auto read = read_frame(page.within(frame_wait), child, request, level + 1, tree); !read) {
      if (read.error().code == ErrorCode::stopped || read.error().code == ErrorCode::not_actionable)
        return read;
      tree.elements[owner].value = "not loaded";
    }
    TRY(tree.elements[owner].url,
        page.with([&child](Tab& tab) { return tab.frames.contains(child) ? tab.frames[child].url : ""; }));
    for (std::size_t index = owner + 1; index < tree.elements.size(); ++index) {
      tree.elements[index].depth += tree.elements[owner].depth + 1;
      tree.elements[index].box = Placement::of(row[column::frame]).outward(tree.elements[index].box);
    }
  }
  return {};
}

/// What a tab shows while its page can answer nothing; no elements if it can.
std::vector<Element> stand_in(const Tab& tab) {
  if (tab.dialog) return dialog_elements(*tab.dialog);
  if (tab.crashed)
    return {
        {.key = {"crashed"}, .role = Role::alert, .name = "The page crashed. Reload it or close the tab."}};
  if (tab.awaited_url.empty()) return {};
  return {
      {.key = {"loading"}, .role = Role::status, .name = "Waiting for an answer from " + tab.awaited_url}};
}

Result<Tree> read_once(const Page& page, const Query& query) {
  ENSURE(page.within(commit_wait).await([](Tab& tab) { return tab.awaited_url.empty() || tab.dialog; }));
  Tree tree;
  TRY(tree.elements, page.with([&query](Tab& tab) {
    if (query.extent == Extent::view && !query.root) {
      tab.stirred = false;
      tab.stirred_frames.clear();
    }
    return stand_in(tab);
  }));
  if (!tree.elements.empty()) return tree;
  Json request{{"everything", query.extent == Extent::everything}, {"containing", query.containing}};
  if (!query.root) return read_frame(page, "", request, 0, tree).map([&tree] { return std::move(tree); });
  TRY(const Place root, page.place_of(*query.root));
  request["root"] = root.key;
  ENSURE(read_frame(page, root.frame, request, 0, tree));
  Examination carried{{.surroundings = std::move(tree.elements)}};
  const auto own = std::ssize(carried.subject.surroundings);
  ENSURE(carry_out(page, root.frame, false, carried));
  tree.elements.assign(carried.subject.surroundings.end() - own, carried.subject.surroundings.end());
  return tree;
}

}  // namespace

Result<Tree> read_tree(const Page& page, const Query& query) {
  auto tree = read_once(page, query);
  // A navigation or a dialog came in between.
  for (int tries = 1;
       tries < most_tries && !tree &&
       (tree.error().code == ErrorCode::window_changed || tree.error().code == ErrorCode::not_actionable);
       ++tries) {
    tree = read_once(page, query);
  }
  if (!tree) return failure(tree);
  ENSURE(page.with([&](Tab& tab) {
    tree->window = page.tabs().window_of(tab);
    for (Element& element : tree->elements) redact(element, page.tabs().redactor);
  }));
  return tree;
}

}  // namespace offstage::browser
