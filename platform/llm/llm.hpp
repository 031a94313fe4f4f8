#pragma once

#include "platform/ports/model.hpp"

namespace offstage::llm {

struct Persistence {
  int attempts = 6;
  /// It doubles with each attempt. A server's `retry-after` replaces it.
  Duration first_pause{500};
  /// How long a model that is not local may take over one reply before it is asked again.
  Duration silence = std::chrono::minutes{2};
};

/// Speaks Anthropic's Messages API and OpenAI-compatible chat completions.
Model make_model(Persistence persistence = {});

}  // namespace offstage::llm
