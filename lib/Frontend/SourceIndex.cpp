#include "Frontend/SourceIndex.h"

#include "Extract/Describe.h"
#include "Extract/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace clang;

namespace awaitlens {
namespace {

bool isClassValue(const Expr &Node) {
  return Node.isPRValue() && Node.getType()->isRecordType();
}

std::string classNameOf(QualType Type) {
  const RecordDecl *Class = Type->getAsRecordDecl();
  return Class ? Class->getName().str() : "";
}

class FunctionReader {
public:
  FunctionReader(ASTContext &Context, Describer &Words, MacroArguments Placing,
                 const FunctionDecl &Function, const ExtractedCoroutine *Owner)
      : Context(Context), Words(Words), Placing(Placing), Function(Function) {
    if (!Owner)
      return;
    for (auto [Origin, Each] :
         llvm::zip(Owner->Origins, Owner->Value.Variables))
      if (Origin.Declaration)
        Known[Origin.Declaration].push_back(Each.Id);
      else if (Origin.Expression)
        Known[coreOf(Origin.Expression)].push_back(Each.Id);
      else if (Each.Kind == VariableKind::This)
        Known[&Function].push_back(Each.Id);
  }

  FunctionSyntax run() {
    Read.Name = Words.name(Function);
    Read.Where = Words.locate(Function.getLocation());
    Read.Phrases[pointOf(Function.getLocation())] = [Where = Read.Where] {
      return Phrase{"the prologue", Where};
    };
    addParameters();
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        visitInitialiser(Each->getInit());
    visit(Function.getBody());
    return std::move(Read);
  }

private:
  Point pointOf(SourceLocation Where) const {
    const SourceManager &Sources = Context.getSourceManager();
    PresumedLoc Presumed = Sources.getPresumedLoc(
        Placing == MacroArguments::AsWritten ? Sources.getFileLoc(Where)
                                             : Where);
    return Presumed.isValid() ? Point{Presumed.getLine(), Presumed.getColumn()}
                              : Point{};
  }

  /// A default argument is one expression, but a temporary for each call.
  std::optional<VariableId> takeKnown(const void *Origin) {
    auto Found = Known.find(Origin);
    if (Found == Known.end())
      return std::nullopt;
    VariableId First = Found->second.front();
    if (Found->second.size() > 1)
      Found->second.pop_front();
    return First;
  }

  SourceObject &addObject(ObjectKind Kind, QualType Type, const void *Origin) {
    SourceObject &Added = Read.Objects.emplace_back();
    Added.Kind = Kind;
    Added.Known = takeKnown(Origin);
    if (Scope)
      Added.Scope = pointOf(Scope->getBeginLoc());
    if (Type->isReferenceType())
      Type = Context.VoidPtrTy;
    if (auto Size = Context.getTypeSizeInCharsIfKnown(Type))
      Added.Size = Size->getQuantity();
    Added.ClassName = classNameOf(Type);
    return Added;
  }

  SourceObject &addVariable(ObjectKind Kind, const VarDecl &Declared) {
    SourceObject &Added = addObject(Kind, Declared.getType(), &Declared);
    Added.Name = Declared.getName();
    Added.End = {UINT_MAX, 0};
    Added.Describe = [&Words = Words, &Declared] {
      return Words.variable(Declared);
    };
    return Added;
  }

  void addParameters() {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (Method && Method->isImplicitObjectMemberFunction()) {
      SourceObject &This =
          addObject(ObjectKind::This, Method->getThisType(), &Function);
      This.Name = "this";
      This.Describe = [&Words = Words, Method] {
        return Words.thisPointer(*Method);
      };
    }
    for (const ParmVarDecl *Each : Function.parameters())
      addVariable(ObjectKind::Parameter, *Each);
  }

  void addCreation(const Expr *Node, std::vector<Point> &Points) const {
    for (; Node; Node = unwrap(Node)) {
      for (SourceLocation Where : {Node->getExprLoc(), Node->getBeginLoc()})
        if (!llvm::is_contained(Points, pointOf(Where)))
          Points.push_back(pointOf(Where));
      if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(Node))
        addCreation(Await->getResumeExpr(), Points);
      else if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
        addCreation(Choice->getTrueExpr(), Points);
    }
  }

  void addTemporary(ObjectKind Kind, const Expr &Value) {
    const Expr *Core = coreOf(&Value);
    Placed.insert(Core);
    SourceObject &Added = addObject(Kind, Value.getType(), Core);
    Added.Consumer = Consumer;
    Added.IsAwaiter = Core == Awaiter;
    const auto *Bound = dyn_cast<MaterializeTemporaryExpr>(&Value);
    if (!Bound || !Bound->getExtendingDecl())
      Added.Statement = Statement;
    // The code of a default argument is given the position of the call.
    if (DefaultedCall)
      Added.Creation = {DefaultedCall};
    else
      addCreation(&Value, Added.Creation);
    Added.Describe = [&Words = Words, &Value, Kind] {
      Variable Described = Words.temporary(Value);
      Described.IsArgument = Kind == ObjectKind::Argument;
      return Described;
    };
  }

  void addLinePhrase(SourceLocation Where) {
    Read.Phrases.try_emplace(pointOf(Where), [&Words = Words, Where] {
      Location Line = Words.locate(Where);
      return Phrase{"line " + std::to_string(Line.Line), Line};
    });
  }

  void visitInitialiser(const Expr *Value) {
    if (Value)
      Placed.insert(coreOf(Value));
    visit(Value);
  }

  void declare(const VarDecl &Declared, SourceLocation Start) {
    if (!Declared.hasLocalStorage())
      return;
    SourceObject &Added = addVariable(ObjectKind::Declared, Declared);
    if (Scope) {
      Added.Begin =
          pointOf(isa<CompoundStmt>(Scope) ? Start : Scope->getBeginLoc());
      Added.End = pointOf(Scope->getEndLoc());
    }
    Read.Phrases.try_emplace(pointOf(Declared.getLocation()),
                             [Describe = Added.Describe] {
                               Variable Named = Describe();
                               return Phrase{Named.Name, Named.Where};
                             });
    if (const Expr *Value = Declared.getInit();
        Value && Declared.getType()->isScalarType())
      Read.Phrases.try_emplace(pointOf(Value->IgnoreImplicit()->getExprLoc()),
                               [&Words = Words, Value, &Declared] {
                                 return Phrase{
                                     Words.text(*Value),
                                     Words.locate(Value->getBeginLoc()),
                                     Words.locate(Declared.getLocation())};
                               });
    visitInitialiser(Declared.getInit());
    if (const auto *Group = dyn_cast<DecompositionDecl>(&Declared))
      for (const BindingDecl *Binding : Group->flat_bindings())
        if (const VarDecl *Holder = Binding->getHoldingVar())
          declare(*Holder, Start);
  }

  void visitCoroutine(const CoroutineBodyStmt &Body) {
    // Every parameter is copied to the frame, under the same name.
    for (const ParmVarDecl *Each : Function.parameters())
      addVariable(ObjectKind::Declared, *Each);
    for (const Stmt *Part : std::initializer_list<const Stmt *>{
             Body.getPromiseDeclStmt(), Body.getResultDecl(),
             Body.getInitSuspendStmt(), Body.getBody(),
             Body.getFallthroughHandler(), Body.getExceptionHandler(),
             Body.getFinalSuspendStmt(), Body.getReturnStmt()})
      visit(Part);
  }

  void visitCall(const Expr &Call) {
    llvm::SaveAndRestore Inside(Consumer, pointOf(Call.getExprLoc()));
    for (const Stmt *Child : Call.children()) {
      const auto *Operand = cast<Expr>(Child);
      bool Defaulted = !DefaultedCall && isa<CXXDefaultArgExpr>(Operand);
      llvm::SaveAndRestore In(DefaultedCall,
                              Defaulted ? Consumer : DefaultedCall);
      if (isClassValue(*Operand))
        addTemporary(ObjectKind::Argument, *Operand);
      visit(Operand);
    }
  }

  void visitAwait(const CoroutineSuspendExpr &Await) {
    const Expr &Common = *Await.getCommonExpr();
    llvm::SaveAndRestore Taken(Consumer,
                               pointOf(Await.getReadyExpr()->getExprLoc()));
    llvm::SaveAndRestore Awaited(Awaiter, coreOf(&Common));
    Location Written = Words.locate(Await.getKeywordLoc());
    Read.AwaitPlaces[pointOf(Await.getKeywordLoc())] = {Written.Line,
                                                        Written.Column};
    visit(&Common);
    Read.Awaits.push_back(
        {Statement, classNameOf(Common.getType()),
         [&Words = Words, &Common] { return Words.temporary(Common); }});
    visitInitialiser(Await.getResumeExpr());
  }

  void visitExpression(const Expr &Node) {
    Statement += !InExpression;
    llvm::SaveAndRestore Inside(InExpression, true);
    if (!DefaultedCall)
      Read.Phrases.try_emplace(
          pointOf(Node.getExprLoc()), [&Words = Words, &Node] {
            return Phrase{Words.text(Node), Words.locate(Node.getBeginLoc())};
          });
    if (isa<MaterializeTemporaryExpr>(Node))
      addTemporary(ObjectKind::Materialised, Node);
    else if (isClassValue(Node) && !Placed.contains(coreOf(&Node)))
      addTemporary(ObjectKind::Unbound, Node);

    if (isa<CallExpr, CXXConstructExpr>(Node)) {
      visitCall(Node);
    } else if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(&Node)) {
      visitAwait(*Await);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
      for (const Expr *Capture : Lambda->capture_inits())
        visitInitialiser(Capture);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node)) {
      visit(Default->getExpr());
    } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node)) {
      visitInitialiser(Default->getExpr());
    } else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node)) {
      visitChildren(Node);
    }
  }

  void visitStatement(const Stmt &Node) {
    bool Opens = isa<CompoundStmt, ForStmt, CXXForRangeStmt, IfStmt, WhileStmt,
                     SwitchStmt, CXXCatchStmt>(Node);
    llvm::SaveAndRestore Inside(Scope, Opens ? &Node : Scope);
    if (const auto *Group = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *Each : Group->decls())
        if (const auto *Declared = dyn_cast<VarDecl>(Each))
          declare(*Declared, Node.getBeginLoc());
    } else if (const auto *Return = dyn_cast<CoreturnStmt>(&Node)) {
      // Any other operand is the argument of the promise's call.
      if (Return->getOperand() && Return->getOperand()->getType()->isVoidType())
        visit(Return->getOperand());
      visit(Return->getPromiseCall());
    } else if (const auto *Loop = dyn_cast<ForStmt>(&Node)) {
      // Both compilers emit the increment after the body.
      for (const Stmt *Part : Loop->children())
        if (Part != Loop->getInc())
          visit(Part);
      visit(Loop->getInc());
    } else if (const auto *If = dyn_cast<IfStmt>(&Node);
               If && If->isConstexpr()) {
      visit(If->getInit());
      visit(If->getConditionVariableDeclStmt());
      visit(If->getNondiscardedCase(Context).value_or(nullptr));
    } else {
      if (const auto *Handler = dyn_cast<CXXCatchStmt>(&Node))
        if (const VarDecl *Caught = Handler->getExceptionDecl())
          declare(*Caught, Node.getBeginLoc());
      visitChildren(Node);
    }
    addLinePhrase(Node.getBeginLoc());
    addLinePhrase(Node.getEndLoc());
  }

  void visitChildren(const Stmt &Node) {
    for (const Stmt *Child : Node.children())
      visit(Child);
  }

  void visit(const Stmt *Node) {
    if (const auto *Value = dyn_cast_or_null<Expr>(Node))
      visitExpression(*Value);
    else if (const auto *Body = dyn_cast_or_null<CoroutineBodyStmt>(Node))
      visitCoroutine(*Body);
    else if (Node)
      visitStatement(*Node);
  }

  ASTContext &Context;
  Describer &Words;
  MacroArguments Placing;
  const FunctionDecl &Function;
  FunctionSyntax Read;
  /// By declaration, or by the core of an expression; `this` by its function.
  llvm::DenseMap<const void *, std::deque<VariableId>> Known;
  /// The cores of the values that already have an object to initialise.
  llvm::DenseSet<const Expr *> Placed;
  const Stmt *Scope = nullptr;
  unsigned Statement = 0;
  bool InExpression = false;
  const Expr *Awaiter = nullptr;
  Point Consumer;
  Point DefaultedCall;
};

struct Index {
  ASTContext &Context;
  Describer Words;
  MacroArguments Placing;
  DeclarationLookup Find;
  std::map<std::string, const ExtractedCoroutine *> Coroutines;
  std::map<std::string, std::optional<FunctionSyntax>> Functions;

  const FunctionSyntax *read(const std::string &Symbol) {
    auto [Entry, New] = Functions.try_emplace(Symbol);
    if (New) {
      const ExtractedCoroutine *Owner = Coroutines[Symbol];
      const FunctionDecl *Function = Owner ? Owner->Declaration : Find(Symbol);
      if (Function && Function->hasBody(Function))
        Entry->second =
            FunctionReader(Context, Words, Placing, *Function, Owner).run();
    }
    return Entry->second ? &*Entry->second : nullptr;
  }
};

} // namespace

SyntaxLookup indexSource(ASTContext &Context, const AnalysisOptions &Options,
                         const Extraction &Extracted, MacroArguments Placing,
                         DeclarationLookup Find) {
  auto Shared = std::make_shared<Index>(Context, Describer(Context, Options),
                                        Placing, std::move(Find));
  for (const ExtractedCoroutine &Each : Extracted.Coroutines)
    Shared->Coroutines[Each.Value.Symbol] = &Each;
  return [Shared](const std::string &Symbol) { return Shared->read(Symbol); };
}

} // namespace awaitlens
