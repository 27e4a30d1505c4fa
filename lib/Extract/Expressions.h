// From expressions and declarations to events.
#ifndef AWAITLENS_EXTRACT_EXPRESSIONS_H
#define AWAITLENS_EXTRACT_EXPRESSIONS_H

#include "Extract/Calls.h"

namespace awaitlens {

/// A glvalue gives its address, a scalar what it points at, and a class or
/// array prvalue initialises Into.
class Expressions {
public:
  using BlockLowerer =
      std::function<Value(const clang::StmtExpr &, Value Into)>;
  Expressions(Emitter &Out, BlockLowerer LowerBlock)
      : Out(Out), LowerBlock(std::move(LowerBlock)) {}

  void fullExpression(clang::SourceLocation End,
                      llvm::function_ref<void()> Lower);
  /// As a full expression whose value is not used.
  void evaluate(const clang::Expr *Node);
  void discard(const clang::Expr &Node, bool OnPurpose = false);
  Value lower(const clang::Expr &Node, Value Into);
  void initialise(const clang::Expr &Node, Value Into, clang::QualType Type);
  Operand operand(const clang::Expr &Node);

  void declareParameters();
  void declare(const clang::VarDecl &Declared);
  Value variable(const clang::ValueDecl &Declared, bool Reads);
  Value addressOf(const clang::VarDecl &Declared) {
    return Out.onLocal(Op::Address, Variables.at(&Declared));
  }
  Value thisPointer();

private:
  // LowerExpressions.cpp
  Value value(const clang::Expr &Node);
  Value dispatch(const clang::Expr &Node, Value Into);
  void noteNullTest(const clang::CastExpr &Read, Value Address);
  Value cast(const clang::CastExpr &Cast, Value Into);
  Value unary(const clang::UnaryOperator &Unary);
  Value binary(const clang::BinaryOperator &Binary, Value Into);
  Value conditional(const clang::AbstractConditionalOperator &Choice,
                    Value Into);
  void aggregate(clang::QualType Type, llvm::ArrayRef<clang::Expr *> Parts,
                 Value Into);
  void closure(const clang::LambdaExpr &Lambda, Value Into);
  Value allocate(const clang::CXXNewExpr &New);

  // LowerPlaces.cpp
  Value captured(const clang::ValueDecl *Declared);
  void read(flow::LocalId Id);
  Value element(Value Array);
  Value member(const clang::MemberExpr &Member);
  Value assignee(const clang::Expr &Target);
  void overwrite(const clang::Expr &Target, const clang::Expr &Assigned,
                 Value Address);

  // LowerCalls.cpp
  Operand objectOperand(const clang::Expr &Node);
  CallSite evaluateCall(const clang::CallExpr &Node);
  void endAwaiter(const clang::CallExpr &Node);
  Value call(const clang::CallExpr &Node, Value Into);
  void construct(const clang::CXXConstructExpr &Node, Value Into);

  // LowerAwaits.cpp
  Value await(const clang::CoroutineSuspendExpr &Await, Value Into);
  Value resultOfTask(const clang::CoroutineSuspendExpr &Await, Value Frames,
                     Value Into);

  // LowerVariables.cpp
  flow::LocalId addVariable(const clang::ValueDecl &Declared);
  bool isExtended(const clang::MaterializeTemporaryExpr &Made) const;
  Value temporary(const clang::Expr &Initialiser, bool Extended = false);
  void deferCallback(const CallSite &Call);
  void assignCallback(const CallSite &Call);
  flow::Finaliser callOfCopy(const clang::FunctionDecl &Callback,
                             const Operand &Closure, Value Argument);
  void addCallback(flow::Cleanup &Ends);
  bool pinsThis(const clang::VarDecl &Declared);

  Emitter &Out;
  BlockLowerer LowerBlock;
  llvm::DenseMap<const clang::ValueDecl *, flow::LocalId> Variables;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Value> Opaques;
  flow::LocalId This = 0;
  /// Holds a dead `this`, once that awaiter's coroutine has been resumed.
  flow::LocalId WokenThis = 0;
  clang::SourceLocation ExpressionEnd;
  flow::EventId ExpressionStart = 0;
  /// The end of a temporary of the present expression never returns.
  bool EndsProgram = false;
  /// What the variable that is being declared was given to call at its end.
  std::optional<flow::Finaliser> GuardsCallback;
  /// The variable that an assignment writes without reading.
  const clang::DeclRefExpr *Written = nullptr;
  /// What an assignment only empties.
  const clang::Expr *Cleared = nullptr;
  /// What a default member initialiser's `this` is.
  Value Initialised = 0;
};

} // namespace awaitlens

#endif
