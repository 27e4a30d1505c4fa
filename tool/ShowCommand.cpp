#include "Config/Spelling.h"
#include "Driver/Paths.h"
#include "Input.h"
#include "Report/Show.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace awaitlens {

/// A FILE:LINE from the working directory, as the result spells it.
static std::string inProject(llvm::StringRef Query, llvm::StringRef Root) {
  auto [File, Line] = Query.split(':');
  if (Line.empty() || !llvm::isDigit(Line[0]) ||
      !llvm::sys::fs::is_regular_file(File))
    return Query.str();
  return projectPath(realPath(File), Root) + ":" + Line.str();
}

static llvm::Expected<ExitStatus> show(const Arguments &Given) {
  if (Given.Operands.empty())
    return llvm::createStringError(
        "show needs a coroutine's name, or FILE:LINE");
  llvm::StringRef Query = Given.Operands.front();
  std::vector<std::string> Paths(Given.Operands.begin() + 1,
                                 Given.Operands.end());
  // A place in a source file says which unit to analyse.
  if (llvm::StringRef File = Query.split(':').first;
      Paths.empty() && !Given.has("--from") && File != Query &&
      llvm::sys::fs::is_regular_file(File) &&
      (isCxxSource(File) || !Given.has("-p")))
    Paths.push_back(File.str());
  llvm::Expected<Analysis> Done = analyseInput(Given, Paths);
  if (!Done)
    return Done.takeError();
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (llvm::Error Unfound =
          writeShow(Done->Document, inProject(Query, Done->Root),
                    *fromName<ShowFormat>(Given.value("--format")), OS))
    return Unfound;
  return deliver(Given, Done->status(),
                 [&](llvm::raw_ostream &Out) { Out << Text; });
}

static const CommandRegistration Show({
    .Name = "show",
    .Operands = "NAME|FILE:LINE [INPUT]",
    .Summary = "Show one coroutine's slots against its states",
    .Groups = withInputOptions({formatOption(namesOf<ShowFormat>()),
                                outputOption()}),
    .Examples = {{"awaitlens show Session::read -p build",
                  "What each await keeps, and what is stored though dead."},
                 {"awaitlens show server.cpp:42 --format=lowered",
                  "What the compiler makes of the coroutine at that line."},
                 {"awaitlens show read --from frames.json --format=dot",
                  "Its state diagram, for Graphviz."}},
    .Run = show,
});

} // namespace awaitlens
