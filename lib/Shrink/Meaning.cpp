#include "Shrink/Meaning.h"
#include "Extract/Syntax.h"
#include "Shrink/WrittenCode.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlens {

namespace {

using Order = Step::Order;

/// The body of a helper that is called on the spot, or null.
const CompoundStmt *helperCalledBy(const Stmt &Node) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
  const auto *Lambda =
      Call && Call->getOperator() == OO_Call && Call->getNumArgs() == 1
          ? dyn_cast<LambdaExpr>(coreOf(Call->getArg(0)))
          : nullptr;
  return Lambda && isHelper(*Lambda->getCallOperator())
             ? dyn_cast<CompoundStmt>(Lambda->getBody())
             : nullptr;
}

const Expr *resultOf(const CompoundStmt &Helper) {
  const auto *Return =
      Helper.body_empty() ? nullptr : dyn_cast<ReturnStmt>(Helper.body_back());
  return Return ? Return->getRetValue() : nullptr;
}

class Reader {
public:
  Reader(const ASTContext &Context, Describer &Words, StringRef Unedited)
      : Context(Context), Words(Words), Unedited(Unedited),
        Policy(Context.getPrintingPolicy()) {
    Policy.AnonymousTagLocations = false;
  }

  void statement(const Stmt &Node) {
    if (const auto *Value = dyn_cast<Expr>(&Node))
      return fullExpression(*Value, /*Initialises=*/false);
    if (const auto *Group = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *Each : Group->decls())
        if (const auto *Local = dyn_cast<VarDecl>(Each))
          declare(*Local);
      return;
    }
    size_t Locals = Destructed.size(), Outer = Temporaries.size();
    bool Shows = !isa<CompoundStmt, NullStmt, CoroutineBodyStmt>(Node);
    bool Repeats = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node);
    Loops += Repeats;
    for (const Stmt *Child : writtenChildren(Node)) {
      if (Shows)
        add(Node.getStmtClassName(), *Child);
      // The promise takes the value before the temporaries end.
      if (isa<CoreturnStmt>(Node))
        expression(*cast<Expr>(Child));
      else
        statement(*Child);
    }
    Loops -= Repeats;
    if (const auto *Return = dyn_cast<CoreturnStmt>(&Node))
      if (const FunctionDecl *Takes = calleeOf(Return->getPromiseCall()))
        add(nameOf(*Takes), Node);
    if (Shows)
      add(std::string("end of ") + Node.getStmtClassName(), Node);
    endTemporaries(Outer);
    // A label opens no scope.
    if (!isa<SwitchCase, LabelStmt, AttributedStmt>(Node))
      endLocals(Locals, Node);
  }

  Meaning Steps;

private:
  /// A variable of the user's is never one, whatever its name.
  bool isHoisted(const Decl *Named) const {
    const auto *Local = dyn_cast_or_null<VarDecl>(Named);
    return Local && Local->isLocalVarDecl() && Local->hasInit() &&
           Local->getLocation().isFileID() &&
           Local->getName().starts_with(HoistedPrefix) &&
           !Unedited.contains(Local->getName());
  }

  void add(std::string What, const Stmt &At, Order Needs = Order::Fixed,
           const Decl *Local = nullptr) {
    unsigned Number =
        Local ? Numbers.try_emplace(Local, Numbers.size() + 1).first->second
              : 0;
    Steps.push_back(
        {std::move(What), Number, Needs, Words.locate(At.getBeginLoc())});
  }

  std::string nameOf(QualType Type) const {
    return Type.isNull() ? "" : Type.getCanonicalType().getAsString(Policy);
  }

  std::string nameOf(const ValueDecl &Named) const {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    if (!Named.getParentFunctionOrMethod())
      Named.getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
    return Name + ' ' + nameOf(Named.getType());
  }

  void endTemporaries(size_t Outer) {
    while (Temporaries.size() > Outer) {
      const Expr &Ended = *Temporaries.pop_back_val();
      add("end of " + nameOf(Ended.getType()), Ended, Order::Lifetime);
    }
  }

  void endLocals(size_t Outer, const Stmt &Scope) {
    while (Destructed.size() > Outer) {
      const VarDecl *Ended = Destructed.pop_back_val();
      add("end", Scope, Order::Lifetime, Ended);
      Steps.back().Where = Words.locate(Ended->getLocation());
    }
  }

  void fullExpression(const Expr &Value, bool Initialises) {
    size_t Outer = Temporaries.size();
    expression(Value);
    // What is made in place is no temporary.
    if (Initialises && Value.isPRValue() && Temporaries.size() > Outer &&
        coreOf(Temporaries.back()) == coreOf(&Value))
      Temporaries.pop_back();
    endTemporaries(Outer);
  }

  bool isConstant(const VarDecl &Local) const {
    const Expr *Init = Local.getInit();
    const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Init);
    return Local.hasLocalStorage() && !Local.getType().isDestructedType() &&
           !Local.hasAttrs() && !Local.getType()->isVariablyModifiedType() &&
           (!Init ||
            (Made && Made->getConstructor()->isTrivial() &&
             !Made->getNumArgs()) ||
            (Init->isPRValue() && !Init->isInstantiationDependent() &&
             Init->isEvaluatable(Context)));
  }

  void declare(const VarDecl &Local) {
    if (isHoisted(&Local))
      return;
    if (isConstant(Local)) {
      Unused[&Local] = Loops;
      return;
    }
    const CompoundStmt *Helper =
        Local.hasInit() ? helperCalledBy(*coreOf(Local.getInit())) : nullptr;
    const Expr *Result = Helper ? resultOf(*Helper) : nullptr;
    const auto *Inner = Result ? dyn_cast_or_null<VarDecl>(namedBy(
                                     *Result->IgnoreUnlessSpelledInSource()))
                               : nullptr;
    // The variable stands for the helper's own, which it is a copy of.
    if (Inner && Inner->getDeclContext() != Local.getDeclContext() &&
        ASTContext::hasSameType(Inner->getType(), Local.getType()) &&
        !isa<ParmVarDecl>(Inner)) {
      Aliases[&Local] = Inner;
      return helper(*Helper, /*WithResult=*/false);
    }
    define(Local, Loops);
  }

  void define(const VarDecl &Local, unsigned Depth) {
    if (const Expr *Init = Local.getInit()) {
      fullExpression(*Init, /*Initialises=*/true);
      add("start of " + nameOf(Local.getType()) + " in loop " +
              std::to_string(Depth),
          *Init, Order::Lifetime, &Local);
    } else {
      Steps.push_back({"start in loop " + std::to_string(Depth), 0,
                       Order::Lifetime, Words.locate(Local.getLocation())});
    }
    if (Local.getType().isDestructedType() || Local.hasAttr<CleanupAttr>() ||
        (Local.getType()->isReferenceType() &&
         Local.getType().getNonReferenceType().isDestructedType() &&
         Local.hasInit() && !temporariesBoundBy(*Local.getInit()).empty()))
      Destructed.push_back(&Local);
  }

  void helper(const CompoundStmt &Body, bool WithResult) {
    size_t Locals = Destructed.size();
    const Expr *Result = resultOf(Body);
    for (const Stmt *Each : llvm::drop_end(Body.body(), Result != nullptr))
      statement(*Each);
    if (Result && WithResult)
      fullExpression(*Result, /*Initialises=*/true);
    endLocals(Locals, Body);
  }

  std::string detailsOf(const Expr &Node) const {
    if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      return nameOf(*Member->getMemberDecl());
    if (const auto *Made = dyn_cast<CXXConstructExpr>(&Node))
      return nameOf(*Made->getConstructor());
    if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      return Cast->getCastKindName();
    if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(&Node))
      return nameOf(Await->getCommonExpr()->getType());
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node))
      return nameOf(Size->getTypeOfArgument());
    // Every edit may move the lines after it.
    if (isa<IntegerLiteral>(Node) && Node.getBeginLoc().isMacroID() &&
        Context.getSourceManager().isWrittenInScratchSpace(
            Context.getSourceManager().getSpellingLoc(Node.getBeginLoc())))
      return "";
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    if (Node.children().empty() &&
        !isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(Node))
      Node.printPretty(OS, nullptr, Policy);
    return Text;
  }

  void name(const DeclRefExpr &Named) {
    const ValueDecl *Declared = Named.getDecl();
    if (const VarDecl *Inner = Aliases.lookup(Declared))
      Declared = Inner;
    if (auto Found = Unused.find(Declared); Found != Unused.end()) {
      unsigned Depth = Found->second;
      Unused.erase(Found);
      define(*cast<VarDecl>(Declared), Depth);
    }
    add(nameOf(*Declared) + " as " + nameOf(Named.getType()), Named,
        Order::Fixed,
        Declared->getParentFunctionOrMethod() ? Declared : nullptr);
    if (const auto *Constant = dyn_cast<EnumConstantDecl>(Declared))
      Steps.back().What += toString(Constant->getInitVal(), 10);
  }

  void expression(const Expr &Node) {
    if (const CompoundStmt *Body = helperCalledBy(Node))
      return helper(*Body, /*WithResult=*/true);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
    if (Cast && Cast->getCastKind() == CK_LValueToRValue &&
        isHoisted(namedBy(*Cast->getSubExpr())))
      return expression(*Cast->getSubExpr());
    if (const auto *Named = dyn_cast<DeclRefExpr>(&Node))
      return isHoisted(Named->getDecl())
                 ? fullExpression(*cast<VarDecl>(Named->getDecl())->getInit(),
                                  /*Initialises=*/true)
                 : name(*Named);
    for (const Stmt *Child : writtenChildren(Node))
      if (const auto *Part = dyn_cast<Expr>(Child))
        expression(*Part);
      else
        statement(*Child);
    if (isa<CXXBindTemporaryExpr>(Node))
      Temporaries.push_back(&Node);
    if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr,
            CXXBindTemporaryExpr>(Node) ||
        (Cast && Cast->getCastKind() == CK_NoOp))
      return;
    std::string Opcode;
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
      Opcode = Binary->getOpcodeStr();
    add(llvm::join_items(' ', Node.getStmtClassName(), Opcode,
                         nameOf(Node.getType()),
                         std::to_string(Node.getValueKind()), detailsOf(Node)),
        Node,
        Cast && Cast->getSubExpr()->isPRValue() &&
                Node.getType()->isScalarType()
            ? Order::Any
            : Order::Fixed);
  }

  const ASTContext &Context;
  Describer &Words;
  StringRef Unedited;
  PrintingPolicy Policy;
  llvm::DenseMap<const Decl *, unsigned> Numbers;
  /// The constants that nothing has named yet, with the loops around each.
  llvm::DenseMap<const Decl *, unsigned> Unused;
  llvm::DenseMap<const Decl *, const VarDecl *> Aliases;
  SmallVector<const VarDecl *> Destructed;
  SmallVector<const Expr *> Temporaries;
  unsigned Loops = 0;
};

} // namespace

bool isHelper(const FunctionDecl &Function) {
  return isLambdaBody(Function) && Function.hasAttr<NoInlineAttr>() &&
         Function.param_empty() &&
         cast<CXXMethodDecl>(Function).getParent()->getLambdaCaptureDefault() ==
             LCD_ByRef;
}

Meaning meaningOf(const FunctionDecl &Coroutine, Describer &Words,
                  StringRef Unedited) {
  Reader Read(Coroutine.getASTContext(), Words, Unedited);
  Read.statement(*Coroutine.getBody());
  return std::move(Read.Steps);
}

std::optional<Location> findDifference(const Meaning &Before,
                                       const Meaning &After, bool InOrder) {
  std::map<StringRef, int> Missing;
  for (const Step &Each : Before)
    Missing[Each.What] += Each.Needs != Order::Lifetime;
  for (const Step &Each : After)
    if (Each.Needs != Order::Lifetime && --Missing[Each.What] < 0)
      return Each.Where;
  Location End = After.empty() ? Location() : After.back().Where;
  if (InOrder) {
    auto IsOrdered = [](const Step &Each) { return Each.Needs != Order::Any; };
    auto Old = llvm::make_filter_range(Before, IsOrdered);
    auto New = llvm::make_filter_range(After, IsOrdered);
    auto [Left, Right] =
        std::mismatch(Old.begin(), Old.end(), New.begin(), New.end(),
                      [](const Step &A, const Step &B) {
                        return A.What == B.What && A.Local == B.Local;
                      });
    if (Left != Old.end() || Right != New.end())
      return Right != New.end() ? Right->Where : End;
  }
  return llvm::any_of(Missing, [](const auto &Each) { return Each.second > 0; })
             ? std::optional(End)
             : std::nullopt;
}

} // namespace awaitlens
