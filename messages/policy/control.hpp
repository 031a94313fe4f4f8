#pragma once

#include "messages/policy/effect.hpp"

namespace offstage {

/// What activating one of a subject's elements does: by its structure first, and then by its words.
Judgement judge_control(const Element& control, const Subject& subject);

/// Whether its words say that it submits, sends, publishes, buys, deletes or changes access.
bool sounds_consequential(std::string_view label, const Subject& subject);

bool is_within(const Subject& subject, std::initializer_list<Role> roles);

bool has_category(const App& app, std::string_view category);

/// Whether the subject is part of a web page, in any browser.
bool on_page(const Subject& subject);

}  // namespace offstage
