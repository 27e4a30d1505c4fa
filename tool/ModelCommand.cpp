#include "Console.h"
#include "Input.h"
#include "InputOptions.h"
#include <set>

namespace awaitlens {

static llvm::Expected<ExitStatus> model(const Arguments &Given) {
  if (Given.Operands.empty() || Given.has("--from"))
    return llvm::createStringError(
        "model takes a name, such as 'pool::*', and reads the sources");
  llvm::Expected<Analysis> Done = analyseInput(
      Given, llvm::ArrayRef(Given.Operands).drop_front(), Wanted::Models);
  if (!Done)
    return Done.takeError();
  std::map<llvm::StringRef, std::set<llvm::StringRef>> Sections;
  for (const Unit &Each : Done->Document.Units)
    for (llvm::StringRef Note : Each.Notes)
      if (auto [Kind, Model] = Note.split(": ");
          Kind == "types" || Kind == "functions")
        Sections[Kind].insert(Model);
  if (Sections.empty() && Done->status() == ExitStatus::Done)
    return llvm::createStringError(
        "no type or function whose code was read matches '" +
        Given.Operands.front() + "'");
  return deliver(Given, Done->status(), [&](llvm::raw_ostream &OS) {
    OS << "models:\n";
    for (const auto &[Kind, Models] : llvm::reverse(Sections)) {
      OS << "  " << Kind << ":\n";
      for (llvm::StringRef Each : Models)
        OS << "    - " << Each << '\n';
    }
  });
}

static const CommandRegistration Model({
    .Name = "model",
    .Operands = "NAME [INPUT]",
    .Summary = "Print what the lint infers of types and functions, as a model",
    .Groups = withInputOptions({outputOption()}),
    .Examples = {{"awaitlens model 'pool::*' -p build",
                  "A library's models, to check or to start from."}},
    .Run = model,
});

} // namespace awaitlens
