#include "Frontend/LayOut.h"

#include "Frontend/Frames.h"
#include "Frontend/SharedInput.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace awaitlens {

void layOutUnit(CompilerInstance &Compiler, UnitAnalysis &Analysis,
                LayoutSource &Source, DeclarationLookup Find) {
  ASTContext &Context = Compiler.getASTContext();
  Extraction &Extracted = Analysis.Extracted;
  std::vector<std::string> Chosen;
  if (Analysis.Hooks.Choose) {
    Chosen = Analysis.Hooks.Choose(Extracted);
    if (Chosen.empty())
      return;
  }
  LayoutRequest Request{.Launches = Extracted.Launches,
                        .Calls = callsIn(Extracted),
                        .SourceOf =
                            indexSource(Context, Analysis.Options, Extracted,
                                        Source.placesMacroArguments()
                                            ? MacroArguments::AsWritten
                                            : MacroArguments::AtExpansion,
                                        std::move(Find)),
                        .MeasuresStack = Analysis.Options.Stack};
  for (ExtractedCoroutine &Each : Extracted.Coroutines) {
    Request.Coroutines.push_back(&Each.Value);
    Request.Wanted.push_back(Each.Value.Symbol);
  }
  if (Analysis.Hooks.Choose)
    Request.Wanted = std::move(Chosen);

  llvm::Expected<std::vector<std::string>> FilesRead = Source.layOut(Request);
  if (!FilesRead)
    return reportError(Compiler, toString(FilesRead.takeError()));
  const UnitCommand &Command = Analysis.Command;
  if (const auto &Other = Command.Gcc ? Command.Gcc : Command.Clang;
      Other && !FilesRead->empty())
    repeatReads(Compiler, Other->Path, *FilesRead);
  estimateMissingFrames(Extracted, Context, Source.style());
}

} // namespace awaitlens
