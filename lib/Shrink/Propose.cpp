#include "Shrink/Propose.h"

#include "Shrink/Proposer.h"
#include "Sizes/FrameParts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace clang;

namespace awaitlens {
namespace {

/// Whether inlining the calls in Node could bring Local into the coroutine.
bool reaches(const Stmt &Node, const Variable &Local,
             llvm::SmallPtrSetImpl<const FunctionDecl *> &Seen) {
  return anyWrittenNode(Node, [&](const Stmt &Inner) {
    const auto *Call = dyn_cast<CallExpr>(&Inner);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    const Stmt *Code = Callee ? Callee->getBody() : nullptr;
    if (!Code || !Seen.insert(Callee).second)
      return false;
    const SourceManager &Sources = Callee->getASTContext().getSourceManager();
    StringRef File =
        Sources.getFilename(Sources.getExpansionLoc(Code->getBeginLoc()));
    bool Declares =
        llvm::sys::path::filename(File) ==
            llvm::sys::path::filename(Local.Where.File) &&
        Sources.getExpansionLineNumber(Code->getBeginLoc()) <=
            Local.Where.Line &&
        Local.Where.Line <= Sources.getExpansionLineNumber(Code->getEndLoc());
    return Declares || reaches(*Code, Local, Seen);
  });
}

/// One edit for all the calls, since any one of them keeps the slot.
std::vector<Edit> editsForInlined(const Body &Code, const Variable &Local,
                                  const std::string &Subject) {
  std::optional<Edit> All;
  for (const Block &Within : Code.blocks())
    for (const Statement &Each : Within.Statements) {
      llvm::SmallPtrSet<const FunctionDecl *, 16> Seen;
      if (Each.Suspends || !reaches(*Each.Node, Local, Seen))
        continue;
      std::optional<Edit> Made = helperAround(Code, Each.Text.Begin, Subject);
      if (Made && All)
        Made = combine(*All, *Made);
      if (Made)
        All = std::move(Made);
    }
  return All ? std::vector{*All} : std::vector<Edit>();
}

bool isBorrowedAtItsAwait(const Coroutine &Facts, const Variable &Temporary) {
  return llvm::any_of(
      Facts.States[*Temporary.OperandOf].Live, [&](const LiveVariable &Live) {
        return Live.Id == Temporary.Id && Live.Reason != LiveReason::Destructor;
      });
}

std::vector<Edit> editsFor(const Body &Code, const ExtractedCoroutine &Syntax,
                           const Variable &Stored, const std::string &Name) {
  std::string Subject = "'" + Name + "'";
  if (Stored.Kind == VariableKind::Inlined)
    return editsForInlined(Code, Stored, Subject);
  if (Stored.Id >= Syntax.Origins.size())
    return {};
  const VariableOrigin &Origin = Syntax.Origins[Stored.Id];
  if (Stored.Kind == VariableKind::Local && Origin.Declaration)
    return editsForLocal(Code, *Origin.Declaration);
  if (Stored.Kind != VariableKind::Temporary || !Origin.Expression)
    return {};
  if (Stored.OperandOf) {
    if (isBorrowedAtItsAwait(Syntax.Value, Stored))
      return {};
    return editsForAwaitedTemporary(Code, *Origin.Expression, Subject);
  }
  if (auto Offset = Code.offsetOf(Origin.Expression->getExprLoc()))
    if (std::optional<Edit> Made = helperAround(Code, *Offset, Subject))
      return {*Made};
  return {};
}

using EditsByVariable = std::map<VariableId, std::vector<Edit>>;

/// A shared slot stays until its last occupant leaves, so they must go at once.
std::optional<Edit> emptySlot(const Slot &Shared, const EditsByVariable &Known,
                              EditKind Kind) {
  std::optional<Edit> All;
  unsigned Parts = 0;
  for (VariableId Id : Shared.Occupants) {
    auto Options = Known.find(Id);
    if (Options == Known.end())
      continue;
    auto Found = std::ranges::find(Options->second, Kind, &Edit::Kind);
    if (Found == Options->second.end())
      continue;
    if (std::optional<Edit> More = All ? combine(*All, *Found) : *Found) {
      All = std::move(More);
      ++Parts;
    }
  }
  return Parts > 1 ? All : std::nullopt;
}

void removeRepeats(auto &Items, auto KeyOf) {
  std::set<decltype(KeyOf(Items.front()))> Seen;
  std::erase_if(Items, [&](const auto &Each) {
    return !Seen.insert(KeyOf(Each)).second;
  });
}

} // namespace

std::optional<Edit> combine(Edit First, const Edit &Second) {
  if (overlap(First, Second))
    return std::nullopt;
  First.Description += "; " + Second.Description;
  llvm::append_range(First.Concerns, Second.Concerns);
  llvm::append_range(First.Replacements, Second.Replacements);
  return First;
}

std::vector<Edit> proposeEdits(const ExtractedCoroutine &Syntax,
                               StringRef FileText) {
  const Coroutine &Measured = Syntax.Value;
  Body Code(*Syntax.Declaration, Measured);
  // After #line, a location may name another file than the one that was parsed.
  if (Code.blocks().empty() || Code.rewriter().text() != FileText)
    return {};
  std::vector<Edit> Edits;
  EditsByVariable Known;
  for (const FramePart &Each : partsOf(Measured)) {
    if (!Each.Id || Each.Bytes < SmallestTarget)
      continue;
    Known[*Each.Id] =
        editsFor(Code, Syntax, Measured.Variables[*Each.Id], Each.Name);
    llvm::append_range(Edits, Known[*Each.Id]);
  }
  for (const Slot &Each : Measured.Layout->Slots)
    for (size_t Kind = 0; Kind < spellings(EditKind()).size(); ++Kind)
      if (std::optional<Edit> All = emptySlot(Each, Known, EditKind(Kind)))
        Edits.push_back(*All);

  removeRepeats(Edits, [](const Edit &Each) { return Each.Replacements; });
  for (Edit &Each : Edits) {
    Each.Site = Measured.Where;
    if (Syntax.Declaration->getTemplateInstantiationPattern())
      Each.Concerns.emplace_back(
          "it is in a template, and other arguments may behave differently");
    removeRepeats(Each.Concerns, [](const std::string &Text) { return Text; });
  }
  return Edits;
}

} // namespace awaitlens
