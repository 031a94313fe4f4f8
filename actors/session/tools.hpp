#pragma once

#include "actors/session/crew.hpp"

namespace offstage {

/// Runs one call, which must outlive the job. A failure comes back as a result with the outcome `error`.
Job<ToolResult> run_tool(Crew& crew, const msg::CallTool& call);

// A handler for each tool. Those that only read are in reading.cpp, and those that act in acting.cpp.

Job<ToolResult> run(Crew& crew, tool::ListWindows call);
Job<ToolResult> run(Crew& crew, tool::ListApps call);
Job<ToolResult> run(Crew& crew, tool::Read call);
Job<ToolResult> run(Crew& crew, tool::Screenshot call, ImageFormat format);
Job<ToolResult> run(Crew& crew, tool::Wait call);
Job<ToolResult> run(Crew& crew, tool::Evidence call);

Job<ToolResult> run(Crew& crew, tool::OpenApp call);
Job<ToolResult> run(Crew& crew, tool::OpenUrls call);
Job<ToolResult> run(Crew& crew, tool::Perform call);
Job<ToolResult> run(Crew& crew, tool::Sequence call);

// In scripting.cpp.

Job<ToolResult> run(Crew& crew, tool::RunScript call);
Job<ToolResult> run(Crew& crew, tool::ScreenContext call);

/// Waits as the `wait` tool does, and gives a line that says how it ended.
Job<std::string> wait_for(Crew& crew, tool::Wait call);

}  // namespace offstage
