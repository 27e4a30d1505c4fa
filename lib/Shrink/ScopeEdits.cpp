// The edits that move statements: all but hoisting.
#include "Shrink/Proposer.h"
#include "Shrink/Stretch.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include <set>

using namespace clang;

namespace awaitlens {
namespace {

std::string quoted(const NamedDecl &Named) {
  return "'" + Named.getNameAsString() + "'";
}

std::string linesOf(const Body &Code, Span Part) {
  unsigned First = Code.locationOf(Part.Begin).Line;
  unsigned Last = Code.locationOf(Part.End - 1).Line;
  if (First == Last)
    return "line " + std::to_string(First);
  return "lines " + std::to_string(First) + " to " + std::to_string(Last);
}

/// Turns a last statement `T x = value;` into `return value;`.
std::optional<Replacement> returnInPlace(const Body &Code,
                                         const Stretch &Part) {
  const VarDecl &Result = *Part.Result;
  const Statement &Last = Part.statements().back();
  const Expr *Value = Result.getInit()->IgnoreUnlessSpelledInSource();
  std::optional<Span> Written = Code.spanOf(Value->getSourceRange());
  if (!Written || !Last.Text.contains(Written->Begin) ||
      Result.getInitStyle() != VarDecl::CInit || !Value->isPRValue() ||
      isa<InitListExpr>(Value) ||
      Value->getStmtClass() == Stmt::CXXConstructExprClass ||
      !ASTContext::hasSameUnqualifiedType(Value->getType(), Result.getType()))
    return std::nullopt;
  return Replacement{{Last.Text.Begin, Last.Text.End},
                     "return " + Code.rewriter().text(*Written).str() + ";"};
}

/// Makes the helper the initialiser of the stretch's result.
void returnResult(const Body &Code, const Stretch &Part, Enclosure &Around,
                  std::vector<std::string> &Concerns) {
  const VarDecl &Result = *Part.Result;
  std::string Name = Result.getNameAsString();
  Around.Open =
      (Result.getType().isConstQualified() ? "const auto " : "auto ") + Name +
      " = " + Around.Open;
  if (std::optional<Replacement> Return = returnInPlace(Code, Part)) {
    Around.Changes.push_back(*Return);
    return;
  }
  // The variable inside needs a name that does not shadow the one outside.
  std::string Inner = Name + "Value";
  while (Code.Context.Idents.find(Inner) != Code.Context.Idents.end())
    Inner += '_';
  std::set<unsigned> Places{Code.offsetOf(Result.getLocation()).value_or(0)};
  for (unsigned Offset : Code.mentions(Result, Part.text()))
    Places.insert(Offset);
  for (unsigned Offset : Places)
    if (Span Word{Offset, unsigned(Offset + Name.size())};
        Part.text().contains(Offset) && Code.rewriter().text(Word) == Name)
      Around.Changes.push_back({Word, Inner});
  Around.Last = "return " + Inner + ";";
  Whereabouts Address = Code.addressOf(Result);
  if (!Result.getType().isTriviallyCopyableType(Code.Context))
    Concerns.push_back(quoted(Result) + " may be moved out of the helper");
  else if (Address.Exposure || Address.IsHeld)
    Concerns.push_back(quoted(Result) +
                       " is copied out of the helper, and its address " +
                       Address.Exposure.value_or("is stored"));
}

/// A stretch's new home, with the declaration that is moved into it, if any.
Edit extractHelper(const Body &Code, const Stretch &Part,
                   const std::string &Subject, StringRef Moved = "") {
  Span Text = Part.text();
  Edit Made{.Kind = EditKind::ExtractHelper,
            .Where = Code.locationOf(Text.Begin),
            .Description = "move " + linesOf(Code, Text) + ", with " + Subject +
                           ", into a helper that is not inlined",
            .Concerns = scopeConcerns(Code, Part)};
  for (const Statement &Each : Part.statements())
    addHelperConcerns(*Each.Node, Made.Concerns);
  StringRef Written = Code.rewriter().text(Text);
  if (Part.First == Part.Last && Moved.empty() && Written.starts_with("{") &&
      Written.ends_with("}")) {
    Made.Replacements = {
        {Text, (HelperOpening + Written.drop_front() + "();").str()}};
    return Made;
  }
  const auto *Last = dyn_cast<Expr>(Part.statements().back().Node);
  bool Throws = Last && isa<CXXThrowExpr>(Last->IgnoreImplicit());
  Enclosure Around{(Throws ? EndlessHelperOpening : HelperOpening).str(),
                   "}();", Moved.str()};
  if (Part.Result)
    returnResult(Code, Part, Around, Made.Concerns);
  Made.Replacements = {
      Code.rewriter().enclose(Text, Part.Within->Opening.Begin, Around)};
  return Made;
}

/// The one statement of the parent that is just this block in braces.
std::optional<Stretch> asBareBlock(const Stretch &Part) {
  const Block &Inner = *Part.Within;
  if (!Inner.Parent || Inner.IsCase || Part.First != 0 || !Part.endsBlock())
    return std::nullopt;
  size_t Index = Inner.Parent->indexAt(Inner.Opening.Begin);
  if (Inner.Parent->Statements[Index].Text.Begin != Inner.Opening.Begin)
    return std::nullopt;
  return Stretch{Inner.Parent, Index, Index};
}

class LocalEditor {
public:
  LocalEditor(const Body &Code, const VarDecl &Local, const Block &Home,
              size_t Index)
      : Code(Code), Local(Local), Home(Home), Index(Index),
        Declaration(Home.Statements[Index]),
        Scope{Declaration.Text.End, Home.ScopeEnd},
        Mentions(Code.mentions(Local, Scope)),
        Needed(lastNeed(Code, Local, Scope)) {}

  std::vector<Edit> propose() && {
    // A variable that nothing names is there for its lifetime, like a guard.
    if (Mentions.empty())
      return {};
    if (Home.IsCase)
      braceCase();
    encloseInPlace();
    if (std::optional<Stretch> Uses = stretchOfUses();
        Uses && !Uses->suspends()) {
      if (Uses->Within != &Home ||
          Stretch{&Home, Index, Uses->First}.suspends())
        moveDeclaration(*Uses);
      encloseMoved(*Uses);
    }
    std::vector<Edit> Sorted;
    for (Edit &Each : Edits)
      Sorted.insert(
          std::ranges::upper_bound(Sorted, Each.Kind, {}, &Edit::Kind),
          std::move(Each));
    return Sorted;
  }

private:
  void braceCase() {
    std::optional<Stretch> Whole =
        selfContained(Code, {&Home, 0, Home.Statements.size() - 1});
    if (!Whole || Whole->suspends())
      return;
    Edits.push_back(
        {.Kind = EditKind::BraceCase,
         .Where = Code.locationOf(Home.Opening.Begin),
         .Description =
             "put braces around the case that declares " + quoted(Local),
         .Concerns = scopeConcerns(Code, *Whole),
         .Replacements = {
             Code.rewriter().braceCase(Home.Opening, Home.text().End)}});
  }

  std::optional<Edit> narrowScope(const Stretch &Start, StringRef Moved = "") {
    std::optional<Stretch> Part = selfContained(Code, Start);
    if (!Part || Part->endsBlock() || Part->suspends())
      return std::nullopt;
    Span Text = Part->text();
    return Edit{
        .Kind = EditKind::NarrowScope,
        .Where = Code.locationOf(Text.Begin),
        .Description = "limit the scope of " + quoted(Local) + " to " +
                       linesOf(Code, Text),
        .Concerns = scopeConcerns(Code, *Part),
        .Replacements = {Code.rewriter().enclose(
            Text, Part->Within->Opening.Begin, {"{", "}", Moved.str()})}};
  }

  void encloseInPlace() {
    Stretch Start{&Home, Index, Home.indexAt(Needed)};
    if (std::optional<Edit> Narrowed = narrowScope(Start))
      Edits.push_back(*Narrowed);
    if (std::optional<Stretch> Part = helperBody(Code, Start, &Local)) {
      Edit Made = extractHelper(Code, asBareBlock(*Part).value_or(*Part),
                                quoted(Local));
      if (asBareBlock(*Part))
        llvm::append_range(Made.Concerns, scopeConcerns(Code, *Part));
      Edits.push_back(std::move(Made));
    } else if (Home.Parent) {
      // It may hold a `break` whose loop can move as a whole.
      if (auto Outer = helperAround(Code, Home.Opening.Begin, quoted(Local)))
        Edits.push_back(*Outer);
    }
  }

  /// Where the declaration could move to: never into a loop, whose iterations
  /// may share its value.
  std::optional<Stretch> stretchOfUses() const {
    if (!cast<DeclStmt>(Declaration.Node)->isSingleDecl() ||
        Declaration.Suspends || Declaration.FromMacro ||
        Local.getType()->isVariablyModifiedType() ||
        anyWrittenNode(*Declaration.Node, llvm::IsaPred<LambdaExpr>))
      return std::nullopt;
    const Block *Target = Code.blockAround({Mentions.front(), Needed + 1});
    for (const Block *Step = Target; Step != &Home; Step = Step->Parent) {
      if (!Step)
        return std::nullopt;
      if (Step->Repeats || Step->IsCase)
        Target = Step->Parent;
    }
    size_t First = Target->indexAt(Mentions.front());
    if (Target == &Home && First == Index + 1)
      return std::nullopt;
    return Stretch{Target, First, Target->indexAt(Needed)};
  }

  bool initialisesLikeAConstant() const {
    const Expr *Init = Local.getInit();
    if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Init))
      if (Construct->getConstructor()->isTrivial() && !Construct->getNumArgs())
        return true;
    return !Init || (Init->isPRValue() && Init->isEvaluatable(Code.Context));
  }

  /// Completes an edit that declares the variable again at Uses.
  void addMoved(Edit Made, const Stretch &Uses) {
    Span Between{Declaration.Text.End, Uses.text().Begin};
    if (!initialisesLikeAConstant())
      Made.Concerns.push_back(quoted(Local) + " would be initialised later");
    if (Local.getType().isDestructedType() || Local.hasAttr<CleanupAttr>())
      Made.Concerns.push_back("the destructor of " + quoted(Local) +
                              " would run at another time");
    addConfigurationConcerns(Code, {Declaration.Text.Begin, Between.End},
                             Made.Concerns);
    Made.Where = Code.locationOf(Declaration.Text.Begin);
    Made.Replacements.push_back(Code.rewriter().remove(movedSpan()));
    Edits.push_back(std::move(Made));
  }

  Span movedSpan() const {
    return Code.rewriter().withComment(Declaration.Text);
  }

  void moveDeclaration(const Stretch &Uses) {
    unsigned Target = Uses.text().Begin;
    Edit Made{.Kind = EditKind::MoveDeclaration,
              .Description = "declare " + quoted(Local) + " at " +
                             linesOf(Code, {Target, Target + 1}) +
                             ", where it is first used",
              .Replacements = {Code.rewriter().insertBefore(
                  Target, Code.rewriter().text(movedSpan()))}};
    // Even in its own block it would now end before the variables in between,
    // whose destructors may look at it.
    if (Uses.Within != &Home || hasDestructorBefore(Uses.First))
      addLifetimeConcerns(Code, Uses, Local, Made.Concerns);
    addMoved(std::move(Made), Uses);
  }

  bool hasDestructorBefore(size_t End) const {
    for (size_t Next = Index + 1; Next < End; ++Next)
      if (const auto *Group = dyn_cast<DeclStmt>(Home.Statements[Next].Node))
        for (const Decl *Each : Group->decls())
          if (const auto *Other = dyn_cast<VarDecl>(Each))
            if (Other->getType().getNonReferenceType().isDestructedType() ||
                Other->hasAttr<CleanupAttr>())
              return true;
    return false;
  }

  void encloseMoved(const Stretch &Uses) {
    StringRef Moved = Code.rewriter().text(movedSpan());
    if (std::optional<Edit> Narrowed = narrowScope(Uses, Moved)) {
      addLifetimeConcerns(Code, Uses, Local, Narrowed->Concerns);
      addMoved(*Narrowed, Uses);
    }
    if (std::optional<Stretch> Part = helperBody(Code, Uses, &Local)) {
      Edit Made = extractHelper(Code, *Part, quoted(Local), Moved);
      addLifetimeConcerns(Code, *Part, Local, Made.Concerns);
      addMoved(std::move(Made), Uses);
    }
  }

  const Body &Code;
  const VarDecl &Local;
  const Block &Home;
  size_t Index;
  const Statement &Declaration;
  Span Scope;
  std::vector<unsigned> Mentions;
  unsigned Needed;
  std::vector<Edit> Edits;
};

} // namespace

void addHelperConcerns(const Stmt &Node, std::vector<std::string> &Concerns) {
  auto KnowsItsFunction = [](const Stmt &Inner) {
    const auto *Call = dyn_cast<CallExpr>(&Inner);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (!Callee || !Callee->getIdentifier())
      return isa<PredefinedExpr, SourceLocExpr>(Inner);
    return Callee->hasAttr<ReturnsTwiceAttr>() ||
           Callee->getName().starts_with("__builtin_alloca") ||
           Callee->getName() == "alloca";
  };
  if (anyWrittenNode(Node, KnowsItsFunction))
    Concerns.emplace_back("it depends on the function that it runs in, as "
                          "__func__, source_location and alloca do");
}

std::optional<Edit> helperAround(const Body &Code, unsigned Offset,
                                 const std::string &Subject) {
  for (const Block *Within = Code.blockAround({Offset, Offset + 1}); Within;
       Within = Within->Parent) {
    size_t Index = Within->indexAt(Offset);
    if (std::optional<Edit> Made =
            helperFor(Code, *Within, Index, Index, Subject))
      return Made;
  }
  return std::nullopt;
}

std::optional<Edit> helperFor(const Body &Code, const Block &Within,
                              size_t First, size_t Last,
                              const std::string &Subject) {
  std::optional<Stretch> Part =
      helperBody(Code, {&Within, First, Last}, nullptr);
  return Part ? std::optional(extractHelper(Code, *Part, Subject))
              : std::nullopt;
}

std::vector<Edit> editsForLocal(const Body &Code, const VarDecl &Local) {
  std::optional<unsigned> Offset = Code.offsetOf(Local.getLocation());
  const Block *Home =
      Offset ? Code.blockAround({*Offset, *Offset + 1}) : nullptr;
  if (!Home)
    return {};
  size_t Index = Home->indexAt(*Offset);
  const auto *Group = dyn_cast<DeclStmt>(Home->Statements[Index].Node);
  if (Group && llvm::is_contained(Group->decls(), &Local))
    return LocalEditor(Code, Local, *Home, Index).propose();
  // It is declared in the head of a loop or of a condition.
  if (std::optional<Edit> Made = helperAround(Code, *Offset, quoted(Local)))
    return {*Made};
  return {};
}

} // namespace awaitlens
