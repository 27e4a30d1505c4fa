// The edits that end a temporary before the await in whose operand it is made.
#include "Shrink/Meaning.h"
#include "Shrink/Proposer.h"
#include "Shrink/Stretch.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Whether the text of Node, by itself, gives the same value and type.
bool isWrittenValue(const Expr &Node) {
  // A bit-field is promoted to another type than its value would be.
  if (!Node.isPRValue() || Node.getSourceBitField())
    return false;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node))
    return Cast->getCastKind() == CK_LValueToRValue;
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return !isa_and_nonnull<CXXConversionDecl>(Call->getCalleeDecl());
  return isa<BinaryOperator, UnaryOperator, ExplicitCastExpr,
             CXXTemporaryObjectExpr>(Node);
}

/// The expressions of the operand that are computed from Temporary and are
/// smaller than it, innermost first.
std::vector<const Expr *> smallerValues(const Body &Code,
                                        const Expr &Temporary) {
  std::vector<const Expr *> Values;
  for (const Stmt *Node = Code.Tree.parentOf(Temporary);
       isa_and_nonnull<Expr>(Node); Node = Code.Tree.parentOf(*Node)) {
    if (isa<CoroutineSuspendExpr>(Node)) {
      // The operand of a co_yield is the promise's call, which has no text.
      std::erase_if(Values, [&](const Expr *Value) {
        return Value->getBeginLoc() == Node->getBeginLoc();
      });
      return Values;
    }
    const auto &Value = cast<Expr>(*Node);
    if (isWrittenValue(Value) && !Value.getType()->isVoidType() &&
        Code.sizeOf(Value) < Code.sizeOf(Temporary) && !suspends(Value) &&
        Code.spanOf(Value.getSourceRange()))
      Values.push_back(&Value);
  }
  return {};
}

std::vector<std::string> temporaryConcerns(const Body &Code,
                                           const Expr &Value) {
  std::vector<std::string> Concerns;
  const Expr *Kept = Value.IgnoreParenCasts()->IgnoreImplicit();
  forEachWrittenNode(Value, [&](const Stmt &Node) {
    auto Describe = [&] {
      return "a temporary '" +
             cast<Expr>(Node).getType().getUnqualifiedType().getAsString(
                 Code.Context.getPrintingPolicy()) +
             "'";
    };
    if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&Node)) {
      if (Bound->getSubExpr() != Kept)
        Concerns.push_back("the destructor of " + Describe() +
                           " would run earlier");
    } else if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(&Node)) {
      Whereabouts Address = Code.addressOf(*Made->getSubExpr());
      bool IsNumber = Value.getType()->isArithmeticType() ||
                      Value.getType()->isEnumeralType();
      if (!IsNumber && (Address.IsHeld || !Value.getType()->isRecordType()))
        Address.Exposure = "may be part of the value";
      if (Address.Exposure && !Made->getType().isDestructedType())
        Concerns.push_back("the address of " + Describe() + " " +
                           *Address.Exposure);
    }
  });
  return Concerns;
}

/// Whether evaluating Node neither reads nor changes anything.
bool isInert(const Stmt &Node) {
  return !anyWrittenNode(Node, [](const Stmt &Inner) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Inner))
      return Cast->getCastKind() == CK_LValueToRValue;
    return !isa<DeclRefExpr, MemberExpr, CXXThisExpr, ParenExpr, IntegerLiteral,
                StringLiteral, CXXBoolLiteralExpr>(Inner);
  });
}

/// Whether a variable in the place of Value picks the same overloads, and may
/// live longer unnoticed: a number taken by value, or a plain awaiter.
bool canBeNamed(const Body &Code, const Expr &Value) {
  const Stmt *Parent = Code.Tree.parentOf(Value);
  if (Value.getType()->isScalarType())
    return !isa<MaterializeTemporaryExpr, ParenExpr>(Parent);
  const auto *Await = dyn_cast<CoawaitExpr>(Parent);
  return Await && !Value.getType().isDestructedType() &&
         Await->getCommonExpr()->IgnoreImplicit() == &Value;
}

/// Whether Value is the first thing that Whole does.
bool canGoFirst(const Body &Code, const Expr &Value, const Stmt &Whole) {
  const Stmt *Parent = nullptr;
  for (const Stmt *Node = &Value; Node != &Whole; Node = Parent) {
    Parent = Code.Tree.parentOf(*Node);
    if (!isa_and_nonnull<Expr, DeclStmt, CoreturnStmt>(Parent) ||
        isa<AbstractConditionalOperator>(Parent))
      return false;
    for (const Stmt *Sibling : writtenChildren(*Parent))
      if (Sibling != Node && !isInert(*Sibling))
        return false;
  }
  return true;
}

class Hoister {
public:
  /// IsWhole: the value's temporaries end right after it anyway.
  Hoister(const Body &Code, const Expr &Value, const std::string &Subject,
          bool IsWhole = false)
      : Code(Code), Value(Value), Text(*Code.spanOf(Value.getSourceRange())),
        Written(Code.rewriter().text(Text)),
        Common{.Kind = EditKind::HoistTemporary,
               .Where = Code.locationOf(Text.Begin),
               .Description =
                   "end the temporary " + Subject + " before the await"} {
    if (!IsWhole)
      Common.Concerns = temporaryConcerns(Code, Value);
    addConfigurationConcerns(Code, Text, Common.Concerns);
  }

  std::optional<Edit> intoVariable() const {
    const Block *Within = Code.blockAround(Text);
    if (!Within)
      return std::nullopt;
    const Statement &Whole = Within->Statements[Within->indexAt(Text.Begin)];
    std::string Name = (HoistedPrefix + Twine(Common.Where.Line)).str();
    if (!canBeNamed(Code, Value) || !canGoFirst(Code, Value, *Whole.Node) ||
        Code.Context.Idents.find(Name) != Code.Context.Idents.end())
      return std::nullopt;
    Edit Made = Common;
    Made.Description += ", with a statement of its own";
    Made.Replacements = {
        Code.rewriter().insertBefore(Whole.Text.Begin, "auto " + Name + " = " +
                                                           Written.str() + ";"),
        {Text, Name}};
    return Made;
  }

  /// Keeps the order of evaluation, and works in a loop and under GCC too.
  Edit intoHelper() const {
    Edit Made = Common;
    Made.Description += ", with a helper that is not inlined";
    addHelperConcerns(Value, Made.Concerns);
    const FunctionDecl &Owner = Code.Function;
    const SourceManager &Sources = Code.Context.getSourceManager();
    StringRef Main = Sources.getBufferName(
        Sources.getLocForStartOfFile(Sources.getMainFileID()));
    if (!Owner.isInlined() && !Owner.isTemplateInstantiation() &&
        Sources.getPresumedLoc(Owner.getLocation()).getFilename() != Main)
      Made.Concerns.emplace_back("GCC may warn of a lambda in the frame of a "
                                 "function that is in a header and not inline");
    Made.Replacements = {
        {Text, (HelperOpening + " return " + Written + "; }()").str()}};
    return Made;
  }

private:
  const Body &Code;
  const Expr &Value;
  Span Text;
  StringRef Written;
  Edit Common;
};

} // namespace

std::vector<Edit> editsForTemporary(const Body &Code, const Expr &Temporary,
                                    const std::string &Subject) {
  // The outermost value without an await, and whether only conversions follow.
  const Expr *Value = nullptr;
  bool IsWhole = false;
  const Stmt *Node = &Temporary;
  for (; isa_and_nonnull<Expr>(Node); Node = Code.Tree.parentOf(*Node)) {
    const auto &Outer = *cast<Expr>(Node);
    const auto *Made = dyn_cast<MaterializeTemporaryExpr>(Node);
    if (Made && Made->getExtendingDecl())
      return {};
    if (Node != &Temporary && isWrittenValue(Outer) && !suspends(Outer) &&
        Code.spanOf(Outer.getSourceRange()))
      std::tie(Value, IsWhole) = std::pair(&Outer, true);
    else if (!isa<FullExpr, ParenExpr, ImplicitCastExpr, CXXBindTemporaryExpr>(
                 Outer))
      IsWhole = false;
  }
  if (!Value)
    return {};
  // The promise takes the value before the temporaries end.
  IsWhole &= !isa_and_nonnull<CoreturnStmt>(Node);
  Edit Made = Hoister(Code, *Value, Subject, IsWhole).intoHelper();
  Made.Kind = EditKind::ExtractHelper;
  Made.Description =
      "make the temporary " + Subject + " in a helper that is not inlined";
  return {Made};
}

std::vector<Edit> editsForAwaitedTemporary(const Body &Code,
                                           const Expr &Temporary,
                                           const std::string &Subject) {
  std::vector<Edit> Edits;
  for (const Expr *Value : smallerValues(Code, Temporary)) {
    Hoister Hoist(Code, *Value, Subject);
    if (std::optional<Edit> Named = Hoist.intoVariable())
      Edits.push_back(*Named);
    Edits.push_back(Hoist.intoHelper());
    // A number cannot point at the temporary, so nothing larger need move.
    if (Value->getType()->isArithmeticType())
      break;
  }
  return Edits;
}

} // namespace awaitlens
