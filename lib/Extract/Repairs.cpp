#include "Extract/Repairs.h"
#include "Extract/Classes.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace awaitlens {

namespace {

/// In order of preference.
enum class Rank { Captures, Pin, Parameter, Temporary };

class Repairer {
public:
  Repairer(UnitIndex &Unit, const Finding &Found, std::vector<Finding> &Out)
      : Unit(Unit), Sources(Unit.Context.getSourceManager()), Found(Found),
        Out(Out) {}

  void run() {
    const FunctionDecl *Coroutine = functionAt(whereOf(NoteRole::Suspension));
    if (Coroutine && coroutineBody(*Coroutine) && !isLibrary(*Coroutine)) {
      if (Found.Kind != Rule::DanglingCapture)
        takeByValue(*Coroutine);
      if (Found.Kind == Rule::DanglingArgument)
        pinThis(*Coroutine);
    }
    if (const FunctionDecl *Caller = functionAt(Found.Where))
      anyNode(Caller->getBody(), [&](const Stmt &Node) {
        if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
            Call && Found.Kind == Rule::DanglingCapture &&
            Call->getOperator() == OO_Call &&
            isAt(Call->getExprLoc(), Found.Where))
          passCaptures(*Call);
        if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
          for (const Stmt *Each : Block->body())
            if (isa<DeclStmt, Expr>(Each) &&
                spans(Each->getSourceRange(), Found.Where))
              nameTemporary(*Each, *Caller);
        return false;
      });
  }

private:
  Location whereOf(NoteRole Role) const {
    const Note *Step = Found.note(Role);
    return Step ? Step->Where : Location();
  }

  bool isAt(SourceLocation Place, const Location &Where) {
    return Unit.Words.locate(Place) == Where;
  }

  bool spans(SourceRange Range, const Location &Where) {
    return Where.Line && Unit.Words.locate(Range.getBegin()) <= Where &&
           Where <= Unit.Words.locate(Range.getEnd());
  }

  /// The innermost.
  const FunctionDecl *functionAt(const Location &Where) {
    const FunctionDecl *Best = nullptr;
    for (const FunctionDecl *Each : Unit.Surveyed.Functions)
      if (SourceRange Body = Each->getBody()->getSourceRange();
          spans(Body, Where) &&
          (!Best || Unit.Words.locate(Best->getBody()->getBeginLoc()) <
                        Unit.Words.locate(Body.getBegin())))
        Best = Each;
    return Best;
  }

  SourceLocation endOf(SourceLocation Token) const {
    return Lexer::getLocForEndOfToken(Token, 0, Sources,
                                      Unit.Context.getLangOpts());
  }

  std::string textOf(SourceRange Tokens) const {
    return Lexer::getSourceText(CharSourceRange::getTokenRange(Tokens), Sources,
                                Unit.Context.getLangOpts())
        .str();
  }

  /// A line's end and the indent of the line at Place, if nothing precedes it.
  std::string breakBefore(SourceLocation Place) const {
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Place);
    StringRef Before = Sources.getBufferData(File).take_front(Offset);
    StringRef Rest = Before.rtrim(" \t");
    return Rest.ends_with('\n')
               ? Rest.detectEOL().str() + Before.drop_front(Rest.size()).str()
               : " ";
  }

  void replace(SourceLocation Begin, SourceLocation End, std::string Text) {
    IsSound &= Begin.isValid() && End.isValid() && Begin.isFileID() &&
               End.isFileID() && !Sources.isInSystemHeader(Begin) &&
               llvm::json::isUTF8(Text);
    Edits.push_back(
        {Unit.Words.locate(Begin), Unit.Words.locate(End), std::move(Text)});
  }

  void offer(Rank Order, std::string Description) {
    llvm::sort(Edits);
    Edits.erase(llvm::unique(Edits), Edits.end());
    if (std::exchange(IsSound, true) && !Edits.empty()) {
      Out.push_back(Found);
      Out.back().Subject = llvm::join_items(' ', std::to_string(int(Order)),
                                            Found.Subject, Description);
      Out.back().Repair = {std::move(Description), Edits};
    }
    Edits.clear();
  }

  /// A name that the function does not have yet.
  std::string freshName(const FunctionDecl &Function,
                        const std::string &Wanted) {
    std::string Text = textOf(Function.getSourceRange()), Name = Wanted;
    auto IsTaken = [&] {
      return llvm::Regex("(^|[^[:alnum:]_])" + Name + "[^[:alnum:]_]")
          .match(Text);
    };
    for (int Number = 2; IsTaken(); ++Number)
      Name = Wanted + std::to_string(Number);
    return Name;
  }

  /// A copy must behave as the original does, for all that the coroutine does.
  bool mayBeCopied(QualType Type) {
    QualType Object = Type.getNonReferenceType();
    const CXXRecordDecl *Class = classOf(Object);
    return (Type->isRValueReferenceType() ||
            (Type->isLValueReferenceType() && Object.isConstQualified())) &&
           !Object->isArrayType() && !Unit.Kinds.isSignal(Object) &&
           !(Class && Class->isPolymorphic());
  }

  void takeByValue(const FunctionDecl &Coroutine) {
    const FunctionDecl *Pattern = Coroutine.getTemplateInstantiationPattern();
    const FunctionDecl &Written = Pattern ? *Pattern : Coroutine;
    if (Written.getNumParams() != Coroutine.getNumParams() ||
        Unit.Surveyed.AddressTaken.contains(&Coroutine))
      return;
    for (auto [Index, Each] : llvm::enumerate(Coroutine.parameters())) {
      bool IsView = Unit.Models.plays(Each->getType(), Role::TextView) &&
                    Unit.Words.type(Each->getType()) == "std::string_view";
      QualType Declared = Written.getParamDecl(Index)->getType();
      if (!IsView &&
          !(mayBeCopied(Each->getType()) && Declared->isReferenceType()))
        continue;
      for (const FunctionDecl *Declaration : Written.redecls())
        if (const TypeSourceInfo *Type =
                Declaration->getParamDecl(Index)->getTypeSourceInfo())
          IsView ? replace(Type->getTypeLoc().getBeginLoc(),
                           endOf(Type->getTypeLoc().getEndLoc()), "std::string")
                 : dropReference(*Declaration->getParamDecl(Index),
                                 Type->getTypeLoc());
      offer(Rank::Parameter, "take '" + Each->getName().str() + "' by value");
    }
  }

  /// A `const` stays, so that the body calls the same overloads.
  void dropReference(const ParmVarDecl &Parameter, TypeLoc Type) {
    auto Reference = Type.getAs<ReferenceTypeLoc>();
    SourceLocation Sigil =
        Reference ? Reference.getSigilLoc() : SourceLocation();
    bool Joins =
        Sigil.isValid() && Sigil.isFileID() && Parameter.getIdentifier() &&
        endOf(Sigil) == Parameter.getLocation() &&
        !llvm::isSpace(*Sources.getCharacterData(Sigil.getLocWithOffset(-1)));
    replace(Sigil, endOf(Sigil), Joins ? " " : "");
  }

  void pinThis(const FunctionDecl &Coroutine) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Coroutine);
    const auto *Body =
        dyn_cast<CompoundStmt>(coroutineBody(Coroutine)->getBody());
    // A constructor's object has no owner yet.
    if (!Method || !Method->isInstance() || !Body || Body->body_empty() ||
        isa_and_nonnull<CXXConstructorDecl>(functionAt(Found.Where)))
      return;
    llvm::SmallSetVector<const CXXRecordDecl *, 4> Classes;
    Classes.insert(Method->getParent());
    Method->getParent()->forallBases([&](const CXXRecordDecl *Base) {
      Classes.insert(Base);
      return true;
    });
    // A finding is about the class where an owner lets go of such an object.
    // One that is a variable has no owner to find.
    bool IsShared = Found.Subject == qualifiedName(*Method->getParent());
    for (const CXXRecordDecl *Class : Classes)
      for (const CXXMethodDecl *Each : Class->methods())
        if (IsShared && Unit.Models.plays(Each, Role::SharesThis)) {
          SourceLocation First = Body->body_front()->getBeginLoc();
          replace(First, First,
                  "auto " + freshName(Coroutine, "self") + " = " +
                      (Coroutine.isTemplateInstantiation() ? "this->" : "") +
                      Each->getNameAsString() + "();" + breakBefore(First));
          return offer(Rank::Pin, "keep the object alive in the coroutine");
        }
  }

  void passCaptures(const CXXOperatorCallExpr &Call) {
    const auto *Lambda = dyn_cast<LambdaExpr>(coreOf(Call.getArg(0)));
    if (!Lambda || !Lambda->hasExplicitParameters())
      return;
    SmallVector<std::string> Parameters, Arguments;
    for (auto [Capture, Field] :
         llvm::zip(Lambda->captures(), Lambda->getLambdaClass()->fields())) {
      if (!Capture.capturesVariable() || Capture.isPackExpansion())
        return;
      const auto *Variable = dyn_cast<VarDecl>(Capture.getCapturedVar());
      if (!Variable || Field->getType()->isArrayType())
        return;
      bool IsReference = Field->getType()->isReferenceType();
      std::string Name = Variable->getName().str();
      Parameters.push_back((IsReference           ? "auto &"
                            : Lambda->isMutable() ? "auto "
                                                  : "const auto ") +
                           Name);
      Arguments.push_back(Variable->isInitCapture()
                              ? textOf(Variable->getInit()->getSourceRange())
                              : Name);
    }
    FunctionTypeLoc Type = Lambda->getCallOperator()->getFunctionTypeLoc();
    if (!Type || Type.getRParenLoc().isInvalid())
      return;
    std::string Comma = Lambda->getCallOperator()->getNumParams() ? ", " : "";
    SourceRange Introducer = Lambda->getIntroducerRange();
    replace(Introducer.getBegin(), endOf(Introducer.getEnd()), "[]");
    replace(Type.getRParenLoc(), Type.getRParenLoc(),
            Comma + llvm::join(Parameters, ", "));
    replace(Call.getRParenLoc(), Call.getRParenLoc(),
            Comma + llvm::join(Arguments, ", "));
    offer(Rank::Captures, "pass the captures as arguments");
  }

  void nameTemporary(const Stmt &Statement, const FunctionDecl &Caller) {
    // Moved before its statement, it would be made on every path.
    if (anyNode(&Statement, [&](const Stmt &Node) {
          const auto *Binary = dyn_cast<BinaryOperator>(&Node);
          return (isa<AbstractConditionalOperator, CompoundStmt>(Node) ||
                  (Binary && (Binary->isLogicalOp() || Binary->isCommaOp()))) &&
                 spans(Node.getSourceRange(), whereOf(NoteRole::Borrow));
        }))
      return;
    anyNode(&Statement, [&](const Stmt &Node) {
      const auto *Made = dyn_cast<MaterializeTemporaryExpr>(&Node);
      if (!Made || !isAt(Made->getBeginLoc(), whereOf(NoteRole::Borrow)) ||
          Unit.Words.temporaryName(*Made->getSubExpr()) != Found.Subject)
        return false;
      QualType Type = Made->getType().getUnqualifiedType();
      bool IsConverted = !Unit.Context.hasSameUnqualifiedType(
          Made->IgnoreUnlessSpelledInSource()->getType(), Type);
      std::string Name = freshName(Caller, "kept");
      SourceLocation First = Statement.getBeginLoc();
      replace(First, First,
              (IsConverted ? Unit.Words.type(Type) : "auto") + ' ' + Name +
                  " = " + textOf(Made->getSourceRange()) + ';' +
                  breakBefore(First));
      replace(Made->getBeginLoc(), endOf(Made->getEndLoc()), Name);
      offer(Rank::Temporary, "give the temporary a name");
      return true;
    });
  }

  UnitIndex &Unit;
  const SourceManager &Sources;
  const Finding &Found;
  std::vector<Finding> &Out;
  std::vector<TextEdit> Edits;
  /// No edit so far lies in a macro or a library.
  bool IsSound = true;
};

} // namespace

std::vector<Finding> proposeRepairs(UnitIndex &Unit) {
  std::vector<Finding> Proposed;
  for (const Finding &Each : Unit.Options.ToRepair)
    Repairer(Unit, Each, Proposed).run();
  return Proposed;
}

} // namespace awaitlens
