#include <CLI/CLI.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "messages/settings/settings.hpp"
#include "messages/wire/encode.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/installation.hpp"

namespace offstage::cli {
namespace {

/// Declares the commands, and remembers which one was given.
class Grammar {
 public:
  Grammar(CLI::App& app, Options& options) : app_{app}, options_{options} {
    app.require_subcommand(1);
    app.set_version_flag("--version", fmt::format("offstage {}", posix::version()));
    declare_tasks();
    declare_work();
    declare_workflows();
    declare_sessions();
    declare_watching();
    declare_approvals();
    declare_cluster();
    declare_set_up();
    declare_hidden();
  }

  Command chosen() const { return chosen_; }

 private:
  CLI::App* add(CLI::App& parent, const char* name, Command command, const char* help) {
    return parent.add_subcommand(name, help)->callback([this, command] { chosen_ = command; });
  }

  /// A command that prints data.
  CLI::App* add_printing(CLI::App& parent, const char* name, Command command, const char* help) {
    CLI::App* added = add(parent, name, command, help);
    added->add_flag("--json", options_.json, "Print JSON");
    return added;
  }

  void takes_agent(CLI::App* command) {
    command->add_option("--agent", options_.agent, "Act as this agent of the settings")->type_name("NAME");
  }

  void takes_preset(CLI::App* command) {
    const std::vector<std::string> presets{enum_names<Preset>.begin(), enum_names<Preset>.end()};
    command->add_option("--preset", options_.preset, "Replace policy.preset for this run")
        ->check(CLI::IsMember(presets));
  }

  void takes_node(CLI::App* command) {
    command
        ->add_option("--node", options_.node,
                     "Run on this node of the cluster; any: on the one with most room")
        ->type_name("NAME");
  }

  CLI::Option* takes_session(CLI::App* command) {
    return command->add_option("SESSION", options_.session, "A session's id or name");
  }

  void declare_tasks() {
    CLI::App* command = add_printing(app_, "do", do_goal, "Have a model reach a goal in the background");
    command->add_option("GOAL", options_.goal, "What to do, in plain words")->required();
    command->add_option("--window", options_.window, "Work in this window only")->type_name("ID");
    command->add_option("--record", options_.file, "Write what it did as a workflow")->type_name("FILE");
    command->add_flag("--grounding", options_.grounding, "Add a marked screenshot to every step");
    takes_agent(command);
    takes_preset(command);
    takes_node(command);

    add(app_, "exec", exec, "Run a program on a private desktop that your sessions can see")
        ->footer("Give the program and its arguments after --, as in: offstage exec -- ./my-app --verbose");
  }

  void declare_workflows() {
    CLI::App* command = add_printing(app_, "replay", replay, "Run a workflow file, with no model");
    command->add_option("FILE", options_.file, "The workflow")->required();
    command->add_option("--set", options_.values, "Replace one of its values")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->check([](const std::string& pair) -> std::string {
          return pair.find('=') == std::string::npos ? "takes NAME=VALUE" : "";
        });
    command->add_flag("--approve", options_.approve, "Review it for unattended runs, instead of running it");
    CLI::Option* each =
        command->add_option("--each", options_.rows, "Run it once for each row")->type_name("ROWS.csv");
    command->add_option("--results", options_.results, "The results file (default: beside the rows)")
        ->type_name("FILE")
        ->needs(each);
    command->add_option("--jobs", options_.jobs, "Use up to this many sessions")
        ->check(CLI::Range(1, 256))
        ->needs(each);
    takes_agent(command);
    takes_preset(command);
    takes_node(command);

    command = add(app_, "save", save, "Write what a session did as a workflow");
    takes_session(command)->required();
    command->add_option("FILE", options_.file, "Where to write it")->required();
  }

  void declare_work() {
    CLI::App* command = add_printing(app_, "call", call, "Make one tool call");
    command->add_option("TOOL", options_.tool, "The tool's name")->required();
    command->add_option("JSON", options_.arguments, "Its arguments; - reads them from standard input");
    command->add_option("--session", options_.session, "Calls with one name share a session (default: cli)")
        ->type_name("NAME");
    command->add_option("--out", options_.file, "Save the image here, as PNG or, if so named, JPEG")
        ->type_name("FILE");
    takes_agent(command);
    takes_node(command);
    command->footer(tools_help);

    command = add_printing(app_, "mcp", mcp, "Serve MCP on standard input and output");
    command->add_flag("--print-http", options_.print_http,
                      "Print the daemon's HTTP address and token instead");
    takes_agent(command);
  }

  void declare_sessions() {
    add_printing(app_, "status", status, "List the sessions");

    CLI::App* command = add_printing(app_, "log", log, "Print a session's feed");
    takes_session(command)->required();
    command->add_flag("--follow", options_.follow, "Go on until the session ends");

    command =
        add_printing(app_, "downloads", downloads, "List a session's files, on any node, or copy them here");
    takes_session(command)->required();
    command->add_option("--out", options_.file, "Copy them into this folder")->type_name("FOLDER");
    command->add_option("--node", options_.node, "Where it ran, if status no longer lists it")
        ->type_name("NAME");

    CLI::App* which = add_printing(app_, "stop", stop, "End a session's work at once");
    CLI::Option* session = takes_session(which);
    CLI::Option* all = which->add_flag("--all", options_.all, "Every session")->excludes(session);
    which->parse_complete_callback([session, all] {
      if (session->empty() && all->empty()) throw CLI::RequiredError{"SESSION or --all"};
    });

    takes_session(
        add_printing(app_, "dismiss", dismiss, "Remove a finished session, and discard what was kept for it"))
        ->required();
  }

  void declare_watching() {
    add_printing(app_, "console", console, "Open the console, to watch and step in")
        ->add_flag("--print", options_.print_only, "Only print its address, with the token");
    takes_session(add_printing(app_, "takeover", takeover, "Pause the agent, and take control of its window"))
        ->required();
    takes_session(add_printing(app_, "release", release, "Hand control back to the agent"))->required();
  }

  void declare_approvals() {
    CLI::App* command = add_printing(app_, "approvals", approvals, "List the requests that wait for you");
    CLI::Option* watch = command->add_flag("--watch", options_.follow, "Stay, and be asked as they come");
    command->add_flag("--standing", options_.all, "List the lasting approvals instead")->excludes(watch);

    command = add(app_, "picture", picture, "Save a request's picture, in which its target is marked");
    command->add_option("ID", options_.approval, "The request's id")->required();
    command->add_option("FILE", options_.file, "The JPEG file to write")->required();

    command =
        add_printing(app_, "approve", approve, "Approve a request, or let a stopped session start again");
    command->add_option("ID", options_.approval, "The request's id, or the stopped session")->required();
    command
        ->add_option("--for", options_.value, "Also allow that class of effect in that application or origin")
        ->check(CLI::IsMember({"session", "always"}));

    command = add_printing(app_, "reject", reject, "Reject a request, or withdraw a lasting approval");
    command->add_option("ID", options_.approval, "The id of the request or the approval")->required();
    command->add_option("--reason", options_.reason, "What to tell the agent");

    command = add_printing(app_, "autopilot", autopilot,
                           "Approve one session's actions in the browser until switched off");
    takes_session(command)->required();
    command->add_option("STATE", options_.value, "on or off")
        ->required()
        ->check(CLI::IsMember({"on", "off"}));
  }

  void declare_cluster() {
    CLI::App& cluster =
        *app_.add_subcommand("cluster", "Run sessions on several machines")->require_subcommand(1);
    add_printing(cluster, "init", cluster_init, "Start a cluster that this node coordinates")
        ->add_option("--listen", options_.value, "Where members reach it")
        ->type_name("HOST:PORT")
        ->required();
    CLI::App* command = add_printing(cluster, "invite", cluster_invite, "Make a member's credentials");
    command->add_option("NAME", options_.node, "What to call the member")->required();
    command->add_option("--out", options_.file, "The file to write")->type_name("FILE")->required();
    command->add_option("--address", options_.value, "How it reaches this node, if not as --listen said")
        ->type_name("HOST:PORT");
    add_printing(cluster, "join", cluster_join, "Let a coordinating node run sessions here")
        ->add_option("FILE", options_.file, "The invitation")
        ->required();
    add_printing(cluster, "nodes", cluster_nodes, "List the nodes");
    add_printing(cluster, "leave", cluster_leave,
                 "Delete this node's cluster keys, and close its connections");
  }

  void declare_set_up() {
    CLI::App& config = *app_.add_subcommand("config", "Read or change the settings")->require_subcommand(1);
    add_printing(config, "get", config_get, "Print one setting, a table, or all")
        ->add_option("KEY", options_.key, "Such as policy.preset");
    CLI::App* command = add(config, "set", config_set, "Change one setting");
    command->add_option("KEY", options_.key, "Such as policy.preset")->required();
    command->add_option("VALUE", options_.value, "A list may be separated by commas")->required();
    add_printing(config, "path", config_path, "Print where the settings file is");

    command = add(app_, "login", login, "Sign in to a site in a visible browser, on the agent's profile");
    command->add_option("URL", options_.value, "Where to begin")->required();
    takes_agent(command);

    add_printing(app_, "doctor", doctor, "Check this machine, and name each fix");
    add(app_, "demo", demo, "Work in real applications, with no key, model or display")
        ->add_flag("--wait", options_.wait, "Wait before and after, so that you can open the console");
    add(app_, "serve", serve, "Run the daemon in the foreground");
    add_printing(app_, "shutdown", shutdown, "End the daemon and all that it started")
        ->add_flag("--force", options_.force, "Even if unsaved work is lost");
  }

  /// For the build and for shells.
  void declare_hidden() {
    add(app_, "complete", complete, "List what may stand for the last of the words after --")->group("");
    add(app_, "reference", reference, "Print a reference that is made from the code")
        ->group("")
        ->add_option("WHICH", options_.value)
        ->required()
        ->check(CLI::IsMember({"man", "settings", "tools"}));
  }

  CLI::App& app_;
  Options& options_;
  Command chosen_ = nullptr;
};

Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{
      .name = option.get_name(), .help = option.get_description(), .required = option.get_required()};
  // It reads as in `TEXT:{on,off}`.
  const std::string type = option.get_type_name();
  if (parameter.is_option() && option.get_items_expected_max() > 0)
    parameter.value = type.substr(0, type.find(':'));
  if (const std::size_t list = type.find('{'); list != std::string::npos)
    parameter.choices = CLI::detail::split(type.substr(list + 1, type.size() - list - 2), ',');
  return parameter;
}

Syntax syntax_of(const CLI::App& app) {
  Syntax syntax{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) syntax.parameters.push_back(parameter_of(*option));
  for (const CLI::App* command : app.get_subcommands({})) {
    if (!command->get_group().empty()) syntax.commands.push_back(syntax_of(*command));
  }
  return syntax;
}

Exit run(int argc, char** argv) {
  CLI::App app{"Offstage lets agents work in Linux applications and a browser while you keep working.",
               "offstage"};
  Options options{posix::current_environment(), [&app] { return syntax_of(app); }};
  const Grammar grammar{app, options};
  // The words of a command are not for CLI11, which would split one such as `[a,b]`.
  using namespace std::string_view_literals;
  if (argc > 2 && (argv[1] == "exec"sv || argv[1] == "complete"sv) && argv[2] == "--"sv) {
    options.command.assign(argv + 3, argv + argc);
    argc = 2;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::success : Exit::usage;
  }
  const auto exit = grammar.chosen()(options);
  if (exit) return *exit;
  if (options.json) print_json({{"error", encode(exit.error())}});
  tell("offstage: " + exit.error().message);
  return Exit::failure;
}

}  // namespace
}  // namespace offstage::cli

int main(int argc, char** argv) { return static_cast<int>(offstage::cli::run(argc, argv)); }
