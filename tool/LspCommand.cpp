#include "InputOptions.h"
#include "Lsp/Server.h"

namespace awaitlens {
namespace {

llvm::Expected<ExitStatus> serve(const Arguments &Given) {
  if (!Given.Operands.empty())
    return llvm::createStringError(
        "lsp takes no file: the editor says which are open");
  ServerSettings Settings;
  if (llvm::Error Invalid = readRuleSettings(Given, Settings.Rules))
    return Invalid;
  if (llvm::Error Invalid =
          readProjectInput(Given, {}).moveInto(Settings.Input))
    return Invalid;
  if (llvm::Error Invalid = readRunOptions(Given).moveInto(Settings.Running))
    return Invalid;
  // The protocol asks for status 1 after an exit without a shutdown.
  return serveEditor(std::move(Settings)) ? ExitStatus::Done
                                          : ExitStatus::Findings;
}

std::vector<OptionGroup> serverOptions() {
  std::vector<OptionGroup> Groups = withInputOptions({});
  for (OptionGroup &Group : Groups)
    std::erase_if(Group.Options, [](const Option &Each) {
      return llvm::is_contained({"--from", "--shard", "-v"}, Each.Name);
    });
  std::erase_if(Groups,
                [](const OptionGroup &Each) { return Each.Options.empty(); });
  return Groups;
}

const CommandRegistration Lsp(
    {.Name = "lsp",
     .Operands = "[-- FLAGS]",
     .Summary = "Serve findings and frames to an editor, beside clangd",
     .Groups = serverOptions(),
     .Examples = {{"awaitlens lsp",
                   "What an editor runs. Each file has the nearest database."},
                  {"awaitlens lsp -p out/release --strict",
                   "With one build's flags, and what is unproven too."}},
     .Run = serve});

} // namespace
} // namespace awaitlens
