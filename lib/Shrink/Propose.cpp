#include "Shrink/Propose.h"

#include "Extract/Syntax.h"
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

/// Less is not worth an allocation.
constexpr uint64_t WorthAChild = 256;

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

/// The lifetime analysis lists only the temporaries that live across an await.
/// The compiler stores others too, which are known by their place and size.
const Expr *temporaryAt(const Body &Code, const Variable &Stored) {
  const Expr *Found = nullptr;
  anyWrittenNode(*Code.Function.getBody(), [&](const Stmt &Node) {
    const auto *Value = dyn_cast<Expr>(&Node);
    std::optional<unsigned> Offset = Code.offsetOf(Node.getBeginLoc());
    if (Value && Offset && Value->isPRValue() &&
        Code.locationOf(*Offset) == Stored.Where &&
        Code.sizeOf(*Value) == Stored.Size)
      Found = coreOf(Value);
    return Found != nullptr;
  });
  return Found;
}

std::vector<Edit> editsFor(const Body &Code, const ExtractedCoroutine &Syntax,
                           const Variable &Stored, const std::string &Name) {
  std::string Subject = "'" + Name + "'";
  if (Stored.Kind == VariableKind::Inlined)
    return editsForInlined(Code, Stored, Subject);
  VariableOrigin Origin =
      Stored.Id < Syntax.Origins.size()
          ? Syntax.Origins[Stored.Id]
          : VariableOrigin{.Expression = temporaryAt(Code, Stored)};
  if (Stored.Kind == VariableKind::Local && Origin.Declaration) {
    std::vector<Edit> Edits = editsForLocal(Code, *Origin.Declaration);
    if (std::optional<Edit> Child = Stored.Size >= WorthAChild
                                        ? childAround(Code, *Origin.Declaration)
                                        : std::nullopt)
      Edits.push_back(*Child);
    return Edits;
  }
  if (Stored.Kind != VariableKind::Temporary || !Origin.Expression)
    return {};
  if (Stored.OperandOf) {
    if (isBorrowedAtItsAwait(Syntax.Value, Stored))
      return {};
    return editsForAwaitedTemporary(Code, *Origin.Expression, Subject);
  }
  std::vector<Edit> Edits;
  if (auto Offset = Code.offsetOf(Origin.Expression->getExprLoc()))
    if (std::optional<Edit> Made = helperAround(Code, *Offset, Subject))
      Edits.push_back(*Made);
  llvm::append_range(Edits,
                     editsForTemporary(Code, *Origin.Expression, Subject));
  return Edits;
}

/// GCC stores every local of a coroutine, and Clang some, whatever the scope.
bool ignoresScope(const Coroutine &Measured, const FramePart &Stored,
                  EditKind Kind) {
  auto IsFor = [&](StoreCause Cause) {
    return Stored.Reason && Stored.Reason->Cause == Cause;
  };
  return Measured.Layout->Source == FrameSource::Gcc ||
         IsFor(StoreCause::KeptByLoop) ||
         (IsFor(StoreCause::NoLifetimeMarkers) && Kind != EditKind::BraceCase);
}

/// One helper for each run of statements whose occupants are too small alone.
void addRuns(const Body &Code, const Coroutine &Measured,
             llvm::ArrayRef<FramePart> Small, std::vector<Edit> &Edits) {
  for (const Block &Within : Code.blocks())
    for (size_t First = 0; First < Within.Statements.size(); ++First) {
      Edit Run;
      size_t Last = First;
      for (size_t Next = First;
           Next < Within.Statements.size() && !Within.Statements[Next].Suspends;
           ++Next) {
        Span Text = Within.Statements[Next].Text;
        for (const FramePart &Each : Small)
          if (const Location &Where = Measured.Variables[*Each.Id].Where;
              Code.locationOf(Text.Begin) <= Where &&
              Where < Code.locationOf(Text.End)) {
            Run.Targets.push_back(*Each.Id);
            Run.Bytes += Each.Bytes;
            Last = Next;
          }
        if (Run.Targets.empty())
          break;
      }
      if (std::optional<Edit> Made =
              Run.Bytes >= SmallestTarget
                  ? helperFor(Code, Within, First, Last, "their small values")
                  : std::nullopt) {
        Made->Targets = std::move(Run.Targets);
        Made->Bytes = Run.Bytes;
        Edits.push_back(std::move(*Made));
        First = Last;
      }
    }
}

/// Edits that change the same text are one, which frees all their targets.
void mergeRepeats(std::vector<Edit> &Edits) {
  std::map<std::vector<Replacement>, size_t> Known;
  std::vector<Edit> Merged;
  for (Edit &Each : Edits)
    if (auto [Entry, IsNew] =
            Known.try_emplace(Each.Replacements, Merged.size());
        IsNew) {
      Merged.push_back(std::move(Each));
    } else if (Edit &First = Merged[Entry->second];
               !llvm::is_contained(First.Targets, Each.Targets.front())) {
      llvm::append_range(First.Targets, Each.Targets);
      First.Bytes += Each.Bytes;
    }
  Edits = std::move(Merged);
}

void removeRepeats(auto &Items, auto KeyOf) {
  std::set<decltype(KeyOf(Items.front()))> Seen;
  std::erase_if(Items, [&](const auto &Each) {
    return !Seen.insert(KeyOf(Each)).second;
  });
}

} // namespace

std::vector<Edit> proposeEdits(const ExtractedCoroutine &Syntax,
                               StringRef FileText, UnitKnowledge &Unit) {
  const Coroutine &Measured = Syntax.Value;
  Body Code(*Syntax.Declaration, Measured, Unit);
  // After #line, a location may name another file than the one that was parsed.
  if (Code.blocks().empty() || Code.rewriter().text() != FileText)
    return {};
  std::vector<Edit> Edits;
  std::vector<FramePart> Small;
  for (const FramePart &Each : partsOf(Measured)) {
    if (!Each.Id)
      continue;
    if (Each.Bytes < SmallestTarget) {
      if (Each.Reason && Each.Reason->Cause > StoreCause::DestructorPending)
        Small.push_back(Each);
      continue;
    }
    for (Edit &Made :
         editsFor(Code, Syntax, Measured.Variables[*Each.Id], Each.Name)) {
      if (Made.Kind <= EditKind::NarrowScope &&
          ignoresScope(Measured, Each, Made.Kind))
        continue;
      Made.Targets = {*Each.Id};
      Made.Bytes = Each.Bytes;
      Edits.push_back(std::move(Made));
    }
  }
  addRuns(Code, Measured, Small, Edits);
  mergeRepeats(Edits);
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
