#include "Shrink/Escape.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <set>

using namespace clang;

namespace awaitlens {
namespace {

using Verdict = std::optional<Escape>;

/// What an expression is to the object that is followed.
enum class Role {
  /// A glvalue for it, or for a part of it.
  Object,
  /// A prvalue that points into it.
  Pointer,
  /// A glvalue for such a pointer.
  Holder
};

constexpr unsigned DeepestCall = 6;

Verdict untraceable() { return Escape{"is used in a way that may keep it"}; }

Verdict passedTo(const FunctionDecl *Callee) {
  std::string Name = "a function pointer";
  if (Callee)
    Name = "'" + Callee->getNameAsString() + "'";
  return Escape{"is passed to " + Name + ", which may keep it"};
}

/// C and POSIX functions that neither keep nor store a pointer they are given,
/// though they may return it.
bool isHarmlessCFunction(const FunctionDecl &Callee) {
  static constexpr StringRef Names[] = {
      "atoi",     "fgets",   "fprintf", "fputs",   "fread",   "fwrite",
      "memchr",   "memcmp",  "memcpy",  "memmove", "memset",  "pread",
      "printf",   "puts",    "pwrite",  "read",    "recv",    "send",
      "snprintf", "sprintf", "strcat",  "strchr",  "strcmp",  "strcpy",
      "strftime", "strlen",  "strncat", "strncmp", "strncpy", "strnlen",
      "strrchr",  "strstr",  "write"};
  if (!Callee.getIdentifier())
    return false;
  StringRef Name = Callee.getName();
  bool Builtin = Name.consume_front("__builtin_");
  return (Builtin || Callee.isExternC()) && llvm::is_contained(Names, Name);
}

/// A std::string copies the characters that it is given.
bool copiesCharacters(const FunctionDecl &Callee, QualType Parameter) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  return Method && Method->getParent()->isInStdNamespace() &&
         Method->getParent()->getName() == "basic_string" &&
         Parameter->isPointerType() &&
         Parameter->getPointeeType()->isAnyCharacterType();
}

/// Follows an address upward from each expression that has it, in one function.
class Tracker {
public:
  Tracker(const SyntaxTree &Function, unsigned Depth)
      : Function(Function), Depth(Depth) {}

  const VarDecl *SurvivingVariable = nullptr;
  const Expr *SurvivingValue = nullptr;

  /// A null declaration stands for `this`.
  Verdict followUses(const Decl *Named, Role As) {
    if (!Followed.insert({Named, As}).second)
      return std::nullopt;
    for (const Expr *Use : Function.usesOf(Named))
      if (Verdict Found = follow(*Use, As))
        return Found;
    return std::nullopt;
  }

  /// Whether initialising an object from Init publishes its address.
  Verdict followConstruction(const Expr *Init) {
    if (!Init || Init->getType()->isScalarType() || !Init->isPRValue())
      return std::nullopt;
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
      return followConstructor(*Construct->getConstructor());
    if (isa<CallExpr, CoroutineSuspendExpr>(Init)) {
      // A class that can be returned in registers cannot rely on its address.
      const auto *Class = Init->getType()->getAsCXXRecordDecl();
      return Class && !Class->canPassInRegisters() ? untraceable() : Verdict();
    }
    auto Parts = writtenChildren(*Init);
    if (const auto *List = dyn_cast<InitListExpr>(Init))
      Parts.push_back(List->getArrayFiller());
    for (const Stmt *Part : Parts) {
      const auto *Value = dyn_cast_or_null<Expr>(Part);
      if (isa_and_nonnull<CXXDefaultInitExpr>(Value) &&
          anyWrittenNode(*Value, llvm::IsaPred<CXXThisExpr>))
        return untraceable();
      if (Verdict Found = followConstruction(Value))
        return Found;
    }
    return std::nullopt;
  }

  Verdict follow(const Expr &Node, Role As) {
    if (&Node == SurvivingValue)
      return Escape{"is part of the hoisted value"};
    const Stmt *Parent = Function.parentOf(Node);
    if (!Parent)
      return untraceable();
    if (const auto *Outer = dyn_cast<Expr>(Parent))
      return followInto(*Outer, Node, As);
    if (const auto *Declarations = dyn_cast<DeclStmt>(Parent))
      return followInitializer(*Declarations, Node, As);
    if (isa<ReturnStmt>(Parent) && Depth) {
      Returned.insert(As);
      return std::nullopt;
    }
    bool Discarded = isa<CompoundStmt, IfStmt, ForStmt, WhileStmt, DoStmt,
                         CXXForRangeStmt, SwitchCase>(Parent) &&
                     !isa_and_nonnull<StmtExpr>(Function.parentOf(*Parent));
    return Discarded ? Verdict() : untraceable();
  }

private:
  Verdict followInto(const Expr &Outer, const Expr &Node, Role As) {
    if (isa<ParenExpr, FullExpr, ConditionalOperator>(Outer))
      return follow(Outer, As);
    if (isa<UnaryExprOrTypeTraitExpr>(Outer))
      return std::nullopt;
    if (isa<MaterializeTemporaryExpr>(Outer) && As == Role::Pointer)
      return follow(Outer, Role::Holder);
    if (isa<ArraySubscriptExpr>(Outer))
      return follow(Outer, Role::Object);
    if (const auto *Cast = dyn_cast<CastExpr>(&Outer))
      return followCast(*Cast, As);
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Outer))
      return followUnary(*Unary, As);
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Outer))
      return followBinary(*Binary, Node, As);
    if (const auto *Member = dyn_cast<MemberExpr>(&Outer))
      return followMember(*Member);
    if (const auto *Call = dyn_cast<CallExpr>(&Outer))
      return followCall(*Call, Node, As);
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Outer))
      return followArgument(Outer, Construct->getConstructor(),
                            positionIn(Construct->arguments(), Node), As);
    return untraceable();
  }

  Verdict followCast(const CastExpr &Cast, Role As) {
    switch (Cast.getCastKind()) {
    case CK_LValueToRValue:
      return As == Role::Holder ? follow(Cast, Role::Pointer) : Verdict();
    case CK_ArrayToPointerDecay:
      return follow(Cast, Role::Pointer);
    case CK_NoOp:
    case CK_BitCast:
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return follow(Cast, As);
    case CK_ToVoid:
    case CK_PointerToBoolean:
      return std::nullopt;
    default:
      return untraceable();
    }
  }

  Verdict followUnary(const UnaryOperator &Unary, Role As) {
    if (Unary.getOpcode() == UO_AddrOf && As == Role::Object)
      return follow(Unary, Role::Pointer);
    if (Unary.getOpcode() == UO_Deref)
      return follow(Unary, Role::Object);
    if (Unary.isPrefix())
      return follow(Unary, As);
    if (Unary.isPostfix())
      return As == Role::Holder ? follow(Unary, Role::Pointer) : Verdict();
    return untraceable();
  }

  Verdict followBinary(const BinaryOperator &Binary, const Expr &Node,
                       Role As) {
    bool OnLeft = Binary.getLHS() == &Node;
    if (Binary.isAssignmentOp() && !OnLeft) {
      const auto *Holder = dyn_cast_or_null<VarDecl>(
          Binary.getLHS()->getReferencedDeclOfCallee());
      return Escape{Holder ? "is stored in '" + Holder->getNameAsString() + "'"
                           : "is stored",
                    Holder};
    }
    if (Binary.isAssignmentOp() || (Binary.isCommaOp() && !OnLeft))
      return follow(Binary, As);
    if (Binary.isAdditiveOp() && Binary.getType()->isPointerType())
      return follow(Binary, As);
    return Binary.isPtrMemOp() ? untraceable() : Verdict();
  }

  Verdict followMember(const MemberExpr &Member) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member.getMemberDecl());
    if (!Method)
      return follow(Member, Role::Object);
    const auto *Call = dyn_cast_or_null<CallExpr>(Function.parentOf(Member));
    return Call ? followThis(*Call, *Method) : untraceable();
  }

  Verdict followInitializer(const DeclStmt &Declarations, const Expr &Init,
                            Role As) {
    for (const Decl *Each : Declarations.decls()) {
      const auto *Alias = dyn_cast<VarDecl>(Each);
      if (!Alias || Alias->getInit() != &Init)
        continue;
      if (Alias == SurvivingVariable || !Alias->hasLocalStorage() ||
          isa<DecompositionDecl>(Alias))
        return Escape{"is stored in '" + Alias->getNameAsString() + "'"};
      return followUses(Alias, As == Role::Pointer ? Role::Holder : As);
    }
    return untraceable();
  }

  static unsigned positionIn(auto Arguments, const Expr &Node) {
    return std::distance(Arguments.begin(), llvm::find(Arguments, &Node));
  }

  Verdict followCall(const CallExpr &Call, const Expr &Node, Role As) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    unsigned Position = positionIn(Call.arguments(), Node);
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    if (Method && isa<CXXOperatorCallExpr>(Call) &&
        !Method->isExplicitObjectMemberFunction()) {
      if (Position == 0)
        return followThis(Call, *Method);
      --Position;
    }
    return followArgument(Call, Callee, Position, As);
  }

  Verdict followThis(const Expr &Call, const CXXMethodDecl &Method) {
    if (Method.isTrivial())
      return follow(Call, Role::Object);
    return followCallee(Call, Method, std::nullopt, Role::Pointer);
  }

  Verdict followArgument(const Expr &Call, const FunctionDecl *Callee,
                         unsigned Position, Role As) {
    if (!Callee)
      return passedTo(Callee);
    if (isHarmlessCFunction(*Callee) && As == Role::Pointer)
      return Call.getType()->isPointerType() ? follow(Call, As) : Verdict();
    if (Position >= Callee->getNumParams())
      return passedTo(Callee);
    const ParmVarDecl &Parameter = *Callee->getParamDecl(Position);
    if (Callee->isTrivial() || copiesCharacters(*Callee, Parameter.getType()) ||
        (Parameter.hasAttr<NoEscapeAttr>() && As != Role::Holder))
      return std::nullopt;
    return followCallee(Call, *Callee, Position,
                        As == Role::Pointer ? Role::Holder : As);
  }

  /// The one body that a call is sure to run before it returns, or null.
  const FunctionDecl *definitionOf(const FunctionDecl &Callee) const {
    const FunctionDecl *Definition = nullptr;
    const Stmt *Body = Callee.getBody(Definition);
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    if (!Body || isa<CoroutineBodyStmt>(Body) || Depth == DeepestCall ||
        (Method && Method->isVirtual()) || Callee.isWeak())
      return nullptr;
    return Definition;
  }

  /// With no position, the address is the callee's `this`.
  Verdict followCallee(const Expr &Call, const FunctionDecl &Callee,
                       std::optional<unsigned> Position, Role As) {
    const FunctionDecl *Definition = definitionOf(Callee);
    if (!Definition)
      return passedTo(&Callee);
    SyntaxTree Inner(*Definition);
    Tracker Inside(Inner, Depth + 1);
    if (Inside.followUses(
            Position ? Definition->getParamDecl(*Position) : nullptr, As))
      return passedTo(&Callee);
    for (Role Result : Inside.Returned)
      if (Verdict Found = follow(Call, Result))
        return Found;
    return std::nullopt;
  }

  Verdict followConstructor(const CXXConstructorDecl &Constructor) {
    if (Constructor.isTrivial())
      return std::nullopt;
    const auto *Definition =
        cast_or_null<CXXConstructorDecl>(definitionOf(Constructor));
    if (!Definition)
      return passedTo(&Constructor);
    SyntaxTree Inner(*Definition);
    Tracker Inside(Inner, Depth + 1);
    bool Escapes =
        Inside.followUses(nullptr, Role::Pointer) ||
        llvm::any_of(Definition->inits(), [&](const CXXCtorInitializer *Each) {
          return Inside.followConstruction(Each->getInit()).has_value();
        });
    return Escapes ? passedTo(&Constructor) : Verdict();
  }

  const SyntaxTree &Function;
  /// How many calls deep this function is.
  unsigned Depth;
  std::set<std::pair<const Decl *, Role>> Followed;
  std::set<Role> Returned;
};

} // namespace

Verdict findEscape(const SyntaxTree &Function, const VarDecl &Object,
                   const VarDecl *Survivor) {
  Tracker Address(Function, 0);
  Address.SurvivingVariable = Survivor;
  if (Verdict Found = Address.followUses(&Object, Role::Object))
    return Found;
  return Address.followConstruction(Object.getInit());
}

Verdict findEscape(const SyntaxTree &Function, const Expr &Temporary,
                   const Expr &Survivor) {
  Tracker Address(Function, 0);
  Address.SurvivingValue = &Survivor;
  if (Verdict Found = Address.follow(Temporary, Role::Object))
    return Found;
  return Address.followConstruction(
      cast<MaterializeTemporaryExpr>(Temporary).getSubExpr());
}

} // namespace awaitlens
