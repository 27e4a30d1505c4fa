#include "Extract/Protocols.h"
#include "Extract/Classes.h"
#include "Extract/UnitIndex.h"

using namespace clang;

namespace awaitlens {

using flow::Habit;
using flow::Suspension;

const Expr *handleOf(const CallExpr &Call, StringRef Member) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  if (!Method ||
      !(isNamed(*Method, {Member}) ||
        (Member == "resume" && Method->getOverloadedOperator() == OO_Call)))
    return nullptr;
  const auto *OnObject = dyn_cast<CXXMemberCallExpr>(&Call);
  const Expr *Object = OnObject ? OnObject->getImplicitObjectArgument()
                       : Call.getNumArgs() ? Call.getArg(0)
                                           : nullptr;
  return Object && isHandle(Object->getType()) ? Object : nullptr;
}

namespace {

bool isParameter(const Expr *Handle) {
  return Handle && isa_and_nonnull<ParmVarDecl>(namedBy(*Handle));
}

bool resumesAnother(const CallExpr &Call) {
  const Expr *Handle = handleOf(Call, "resume");
  return Handle && !isParameter(Handle);
}

bool resumesParameter(const CallExpr &Call) {
  return isParameter(handleOf(Call, "resume"));
}

bool destroysParameter(const CallExpr &Call) {
  return isParameter(handleOf(Call, "destroy"));
}

const FunctionDecl *suspenderOf(const CoroutineSuspendExpr &Await) {
  const FunctionDecl *Found = nullptr;
  anyNode(Await.getSuspendExpr(), [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (Call && Call->getDirectCallee() &&
        isNamed(*Call->getDirectCallee(), {"await_suspend"}))
      Found = Call->getDirectCallee();
    return Found != nullptr;
  });
  return Found;
}

const CXXRecordDecl *promiseOf(QualType Handle) {
  const CXXRecordDecl *Class = isHandle(Handle) ? classOf(Handle) : nullptr;
  return Class ? classOf(typeArgumentsOf(*Class).front()) : nullptr;
}

bool usesHandle(const FunctionDecl &Suspend) {
  return Suspend.getNumParams() == 1 && Suspend.getParamDecl(0)->isReferenced();
}

/// Whether it writes nothing to its source, and gives that to nobody who could.
bool onlyReadsSource(const CXXConstructorDecl &Made) {
  bool ReadsHandle = false;
  auto Acts = [&](const Stmt &Node) {
    if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      ReadsHandle |= isHandle(Member->getType());
    const auto *Call = dyn_cast<CallExpr>(&Node);
    return isa<BinaryOperator, UnaryOperator>(Node) ||
           (Call && !Call->isCallToStdMove());
  };
  return !anyNode(Made.getBody(), Acts) &&
         none_of(Made.inits(),
                 [&](const CXXCtorInitializer *Each) {
                   return anyNode(Each->getInit(), Acts);
                 }) &&
         ReadsHandle;
}

/// Whether a move assignment copies its source's handle, and leaves it there.
bool leavesHandle(const FunctionDecl &Assignment) {
  if (Assignment.isDefaulted())
    return true;
  auto IsSource = [&](const Expr *Each) {
    const auto *Named = dyn_cast<DeclRefExpr>(Each->IgnoreParens());
    return Named && Named->getDecl() == Assignment.getParamDecl(0);
  };
  auto IsItsHandle = [&](const Expr *Each) {
    const auto *Member = dyn_cast<MemberExpr>(Each->IgnoreParens());
    return Member && isHandle(Member->getType()) && IsSource(Member->getBase());
  };
  unsigned Mentions = 0, Harmless = 0, Copies = 0;
  anyNode(Assignment.getBody(), [&](const Stmt &Node) {
    if (const auto *Named = dyn_cast<DeclRefExpr>(&Node))
      Mentions += IsSource(Named);
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
      Harmless += IsSource(Unary->getSubExpr());
    else if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      Harmless += isa<FieldDecl>(Member->getMemberDecl()) &&
                  !isHandle(Member->getType()) && IsSource(Member->getBase());
    else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node))
      Copies +=
          Cast->getType().isConstQualified() && IsItsHandle(Cast->getSubExpr());
    else if (const auto *Call = dyn_cast<CallExpr>(&Node))
      Copies += Call->isCallToStdMove() && IsItsHandle(Call->getArg(0));
    return false;
  });
  return Copies && Mentions == Harmless + Copies;
}

} // namespace

bool capturesHandle(const CXXRecordDecl &Closure) {
  return Closure.isLambda() && any_of(partsOf(Closure), isHandle);
}

bool onlyTestsHandles(const Stmt *Condition, bool OrDone) {
  if (!Condition)
    return true;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Condition);
      Call && isHandle(Call->getObjectType()))
    return OrDone || !handleOf(*Call, "done");
  const auto *Value = dyn_cast<Expr>(Condition);
  if (Value &&
      (isHandle(Value->getType()) || Value->getType()->isFunctionType()))
    return true;
  return !isa<DeclRefExpr, MemberExpr>(Condition) &&
         all_of(Condition->children(), [&](const Stmt *Each) {
           return onlyTestsHandles(Each, OrDone);
         });
}

const CallExpr *Protocols::findCall(const FunctionDecl *Function, Surety Wanted,
                                    Matcher Matches, unsigned Depth) {
  const FunctionDecl *Defined =
      Function && !Function->isTemplated() && !isInStd(*Function)
          ? Unit.definitionOf(*Function)
          : nullptr;
  return Defined && !coroutineBody(*Defined)
             ? findCall(Defined->getBody(), Wanted, Matches, Depth)
             : nullptr;
}

const CallExpr *Protocols::findCall(const Stmt *Node, Surety Wanted,
                                    Matcher Matches, unsigned Depth) {
  auto IsUnsure = [&](const Stmt *Each) {
    if (Wanted == Surety::Maybe || !Each)
      return false;
    if (const auto *If = dyn_cast<IfStmt>(Each)) {
      const VarDecl *Declared = If->getConditionVariable();
      return Declared ? !isHandle(Declared->getType())
                      : !onlyTestsHandles(If->getCond(),
                                          Wanted == Surety::UnlessDone);
    }
    return isa<WhileStmt, ForStmt, DoStmt, CXXForRangeStmt, SwitchStmt,
               AbstractConditionalOperator>(Each);
  };
  if (!Node || isa<LambdaExpr>(Node) || IsUnsure(Node))
    return nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(Node)) {
    if (Matches(*Call))
      return Call;
    if (const CallExpr *Inner = Depth ? findCall(Call->getDirectCallee(),
                                                 Wanted, Matches, Depth - 1)
                                      : nullptr)
      return Inner;
  }
  for (const Stmt *Child : Node->children()) {
    if (const CallExpr *Found = findCall(Child, Wanted, Matches, Depth))
      return Found;
    // It may return, or wait until the call is safe.
    if (IsUnsure(Child) && anyNode(Child, [](const Stmt &Each) {
          return isa<ReturnStmt, WhileStmt>(Each);
        }))
      return nullptr;
  }
  return nullptr;
}

/// Of a member template: the first instantiation.
const FunctionDecl *Protocols::methodOf(const CXXRecordDecl *Class,
                                        StringRef Name) {
  const FunctionDecl *Found = Class ? findMethod(*Class, Name) : nullptr;
  const FunctionTemplateDecl *Template =
      Found ? Found->getDescribedFunctionTemplate() : nullptr;
  if (!Template)
    return Found;
  auto Used = find_if(Template->specializations(),
                      [](const FunctionDecl *Each) { return Each->isUsed(); });
  return Used == Template->spec_end() ? nullptr : *Used;
}

const CXXRecordDecl *Protocols::finalAwaiterOf(const CXXRecordDecl *Promise) {
  const FunctionDecl *Final = methodOf(Promise, "final_suspend");
  return Final ? classOf(Final->getReturnType()) : nullptr;
}

const CallExpr *Protocols::destructionIn(const CXXRecordDecl *Task) {
  return destructionIn(writtenDestructor(Task));
}

const CallExpr *Protocols::destructionIn(const FunctionDecl *Member) {
  return findCall(Member, Surety::UnlessNull, [](const CallExpr &Call) {
    return handleOf(Call, "destroy") != nullptr;
  });
}

/// Whether a task can be left without its frame, other than by a move.
bool Protocols::givesUpHandle(const CXXRecordDecl &Task) {
  auto IsSpecial = [](const FunctionDecl *Each) {
    return isa<CXXConstructorDecl, CXXDestructorDecl>(Each) ||
           Each->getOverloadedOperator() == OO_Equal;
  };
  return any_of(Task.fields(),
                [&](const FieldDecl *Field) {
                  return !all_of(Unit.Surveyed.Emptiers.lookup(Field),
                                 IsSpecial);
                }) ||
         any_of(Task.methods(), [&](const CXXMethodDecl *Each) {
           return Each->isUserProvided() && !Each->hasBody() &&
                  !IsSpecial(Each) && !Each->isConst();
         });
}

SourceLocation Protocols::selfFreeing(const CXXRecordDecl &Promise) {
  const CXXRecordDecl *Awaiter = finalAwaiterOf(&Promise);
  const FunctionDecl *Ready = methodOf(Awaiter, "await_ready");
  if (Ready && constantResult(*Ready) == true)
    return methodOf(&Promise, "final_suspend")->getLocation();
  const CallExpr *Frees = findCall(methodOf(Awaiter, "await_suspend"),
                                   Surety::UnlessNull, destroysParameter,
                                   /*Depth=*/0);
  return Frees ? Frees->getExprLoc() : SourceLocation();
}

/// Any call but one of the handle's own may clear it.
static bool keepsHandle(const CXXMethodDecl &Member) {
  return !isa<CXXDestructorDecl>(Member) &&
         !anyNode(Member.getBody(), [](const Stmt &Node) {
           const auto *Call = dyn_cast<CXXMemberCallExpr>(&Node);
           return isa<CallExpr>(Node) &&
                  !(Call && isHandle(Call->getObjectType()));
         });
}

/// A member that sets the flag by which the frame frees itself, and leaves the
/// handle in the task.
SourceLocation Protocols::detachesAndKeeps(const CXXRecordDecl &Task,
                                           const CXXRecordDecl &Promise) {
  const FunctionDecl *Suspend =
      methodOf(finalAwaiterOf(&Promise), "await_suspend");
  const FunctionDecl *Defined = Suspend ? Unit.definitionOf(*Suspend) : nullptr;
  const ValueDecl *Flag = nullptr;
  anyNode(Defined ? Defined->getBody() : nullptr, [&](const Stmt &Node) {
    const auto *If = dyn_cast<IfStmt>(&Node);
    if (If && findCall(If->getThen(), Surety::UnlessNull, destroysParameter, 0))
      Flag = dyn_cast_or_null<FieldDecl>(namedBy(*If->getCond()));
    return Flag != nullptr;
  });
  auto Raises = [&](const Stmt &Node) {
    const auto *Write = dyn_cast<BinaryOperator>(&Node);
    const auto *Value =
        Write ? dyn_cast<CXXBoolLiteralExpr>(Write->getRHS()) : nullptr;
    return Value && Value->getValue() && Write->isAssignmentOp() &&
           namedBy(*Write->getLHS()) == Flag;
  };
  for (const CXXMethodDecl *Each : Task.methods())
    if (Flag && keepsHandle(*Each) && anyNode(Each->getBody(), Raises))
      return Each->getLocation();
  return {};
}

/// Where a member that is in use destroys the frame, and leaves the handle.
SourceLocation Protocols::destroysAndKeeps(const CXXRecordDecl &Task) {
  auto DestroysOwn = [](const CallExpr &Call) {
    const Expr *Handle = handleOf(Call, "destroy");
    const auto *Field =
        Handle ? dyn_cast<MemberExpr>(Handle->IgnoreParenImpCasts()) : nullptr;
    return Field && isa<CXXThisExpr>(Field->getBase()->IgnoreParenImpCasts());
  };
  for (const CXXMethodDecl *Each : Task.methods())
    if (Each->isUsed() && Each->getAccess() == AS_public && keepsHandle(*Each))
      if (const CallExpr *Found =
              findCall(Each->getBody(), Surety::Maybe, DestroysOwn, 0))
        return Found->getExprLoc();
  return {};
}

std::optional<Habit> Protocols::asksFreedFrame(const CallExpr &Call) {
  auto AskedBy = [](const CallExpr &Each) {
    const Expr *Handle = handleOf(Each, "done");
    return dyn_cast_or_null<FieldDecl>(Handle ? namedBy(*Handle) : nullptr);
  };
  const CallExpr *Asks = findCall(&Call, Surety::UnlessNull, AskedBy, 1);
  if (!Asks)
    return std::nullopt;
  const auto &Task = *cast<CXXRecordDecl>(AskedBy(*Asks)->getParent());
  std::optional<TaskType> Kind =
      Unit.Kinds.Tasks.find(Unit.Context.getCanonicalTagType(&Task));
  // One that destroys the frame too has that for its finding.
  if (!Kind || !Kind->Promise || destructionIn(&Task) || givesUpHandle(Task) ||
      selfFreeing(*Kind->Promise).isInvalid())
    return std::nullopt;
  return Habit{.What = Habit::Kind::AsksFreed,
               .Type = Unit.Names.intern(qualifiedName(Task)),
               .Where = Unit.site(Asks->getExprLoc()),
               .Destroyed = Unit.site(selfFreeing(*Kind->Promise))};
}

const CallExpr *Protocols::earlyWake(const CXXRecordDecl &Promise) {
  const CXXRecordDecl *Awaiter = finalAwaiterOf(&Promise);
  const FunctionDecl *Suspend = methodOf(Awaiter, "await_suspend");
  // A final awaiter that does something may be what the holder waits for.
  bool IsLast = Suspend && isInStd(*Suspend);
  auto Wakes = [&](const CallExpr &Call) {
    return handleOf(Call, "resume") ||
           (IsLast && (Unit.Kinds.notifies(Call) ||
                       Unit.Models.plays(Call.getDirectCallee(), Role::Wakes)));
  };
  for (const FunctionDecl *Each :
       {methodOf(&Promise, "return_void"), methodOf(&Promise, "return_value"),
        methodOf(&Promise, "final_suspend"), methodOf(Awaiter, "await_ready")})
    // The finding belongs at the promise's own statement.
    if (const CallExpr *Found = findCall(
            Each, Surety::Maybe,
            [&](const CallExpr &Call) {
              return Wakes(Call) ||
                     findCall(Call.getDirectCallee(), Surety::Maybe, Wakes, 1);
            },
            /*Depth=*/0))
      return Found;
  return nullptr;
}

std::vector<Habit> Protocols::habitsOf(const FunctionDecl &Coroutine) {
  const CXXRecordDecl *Task = classOf(Coroutine.getReturnType());
  const CXXRecordDecl *Promise =
      classOf(coroutineBody(Coroutine)->getPromiseDecl()->getType());
  if (!Task || !Promise || isLibrary(*Task))
    return {};
  if (auto Known = Habits.find(Promise); Known != Habits.end())
    return Known->second;
  std::vector<Habit> Found;
  const CallExpr *Destroys = destructionIn(Task);
  auto Add = [&](Habit::Kind What, SourceLocation Where) {
    if (Where.isValid())
      Found.push_back({What,
                       Unit.Names.intern(qualifiedName(*Task)),
                       Unit.site(Where),
                       {},
                       Unit.site(Destroys->getExprLoc())});
  };
  if (Destroys && !givesUpHandle(*Task)) {
    Add(Habit::Kind::FreesItself, selfFreeing(*Promise));
    Add(Habit::Kind::FreesItself, detachesAndKeeps(*Task, *Promise));
    Add(Habit::Kind::DestroysEarly, destroysAndKeeps(*Task));
  }
  if (const CallExpr *Wake = Destroys && selfFreeing(*Promise).isInvalid()
                                 ? earlyWake(*Promise)
                                 : nullptr)
    Add(Habit::Kind::WakesEarly, Wake->getExprLoc());
  // A move that is written out is meant to be used, if only inside a library.
  for (const CXXConstructorDecl *Each : Task->ctors())
    if (Destroys && Each->isMoveConstructor() && !Each->isImplicit() &&
        Each->isUsed() && copyOf(Coroutine.getReturnType(), /*IsMove=*/true))
      Add(Habit::Kind::SharesFrame, Each->getLocation());
  for (const CXXMethodDecl *Each : Task->methods())
    if (Destroys && Each->isMoveAssignmentOperator() && !Each->isDeleted() &&
        (Each->isUserProvided() || Each->isUsed()) && Found.empty() &&
        any_of(Task->fields(), [](const FieldDecl *Field) {
          return isHandle(Field->getType());
        }))
      if (const FunctionDecl *Defined =
              Each->isDefaulted() ? Each : Unit.definitionOf(*Each);
          Defined && leavesHandle(*Defined))
        Add(Habit::Kind::SharesFrame, Each->getLocation());
  return Habits[Promise] = Found;
}

std::optional<Habit> Protocols::copyOf(QualType Task, bool IsMove) {
  const CXXRecordDecl *Class =
      Unit.Kinds.isTask(Task) ? classOf(Task) : nullptr;
  const CallExpr *Destroys = destructionIn(Class);
  if (!Destroys || isLibrary(*Class) ||
      none_of(Class->fields(),
              [](const FieldDecl *Each) { return isHandle(Each->getType()); }))
    return std::nullopt;
  IsMove &= Class->hasUserDeclaredMoveConstructor();
  for (const CXXConstructorDecl *Each : Class->ctors()) {
    if (Each->isDeleted() ||
        !(IsMove ? Each->isMoveConstructor() : Each->isCopyConstructor()))
      continue;
    const FunctionDecl *Defined = Unit.definitionOf(*Each);
    if (Each->isDefaulted() ||
        (Defined && onlyReadsSource(*cast<CXXConstructorDecl>(Defined))))
      return Habit{Habit::Kind::SharesFrame,
                   Unit.Names.intern(qualifiedName(*Class)),
                   {},
                   Unit.site(Each->getLocation()),
                   Unit.site(Destroys->getExprLoc())};
  }
  return std::nullopt;
}

bool Protocols::needsStart(QualType Task) {
  std::optional<TaskType> Found = Unit.Kinds.Tasks.find(Task);
  if (!Found || Found->Start != StartKind::Lazy)
    return false;
  const CXXRecordDecl *Class = classOf(Task), *Promise = Found->Promise;
  if (Unit.Models.is(*Class, TypeTrait::LazyTask))
    return true;
  const FunctionDecl *Initial = methodOf(Promise, "initial_suspend");
  const FunctionDecl *Suspend =
      Initial ? methodOf(classOf(Initial->getReturnType()), "await_suspend")
              : nullptr;
  const FunctionDecl *Defined = Suspend ? Unit.definitionOf(*Suspend) : nullptr;
  if (!Suspend || !(isInStd(*Suspend) || (Defined && !usesHandle(*Defined))))
    return false;
  // Whoever makes or ends the task may hand the frame to a scheduler.
  auto PassesOn = [&](const CallExpr &Call) {
    return handleOf(Call, "resume") ||
           (Call.getType()->isVoidType() &&
            any_of(Call.arguments(), [&](const Expr *Each) {
              return anyNode(Each, [](const Stmt &Node) {
                return isa<CXXThisExpr>(Node) ||
                       (isa<Expr>(Node) &&
                        isHandle(cast<Expr>(Node).getType()));
              });
            }));
  };
  SmallVector<const FunctionDecl *> Others{
      methodOf(Promise, "get_return_object"), Initial,
      writtenDestructor(Class)};
  append_range(Others, Promise->ctors());
  append_range(Others, Class->ctors());
  return none_of(Others, [&](const FunctionDecl *Each) {
    return findCall(Each, Surety::Maybe, PassesOn);
  });
}

bool Protocols::endsOwnedFrame(const FunctionDecl &Suspend) {
  const CXXRecordDecl *Promise =
      Suspend.getNumParams() == 1
          ? promiseOf(Suspend.getParamDecl(0)->getType())
          : nullptr;
  const FunctionDecl *Make = methodOf(Promise, "get_return_object");
  return Make && finalAwaiterOf(Promise) == Suspend.getDeclContext() &&
         destructionIn(classOf(Make->getReturnType()));
}

/// Whether a task's awaiter resumes that task without asking if it has started.
bool Protocols::restarts(const FunctionDecl &Suspend) {
  const auto *Body = dyn_cast<CompoundStmt>(Suspend.getBody());
  if (!Body || Body->body_empty() || anyNode(Body, [](const Stmt &Node) {
        return isa<IfStmt, AbstractConditionalOperator>(Node);
      }))
    return false;
  const auto *Return = dyn_cast<ReturnStmt>(Body->body_back());
  bool ReturnsChild =
      Return && isHandle(Suspend.getReturnType()) &&
      anyNode(Return,
              [](const Stmt &Node) {
                const auto *Member = dyn_cast<MemberExpr>(&Node);
                return Member && isHandle(Member->getType()) &&
                       isa<CXXThisExpr>(
                           Member->getBase()->IgnoreParenImpCasts());
              }) &&
      !anyNode(Return, [](const Stmt &Node) {
        const auto *Call = dyn_cast<CXXMemberCallExpr>(&Node);
        return Call && !isa<CXXConversionDecl>(Call->getCalleeDecl());
      });
  return ReturnsChild ||
         findCall(&Suspend, Surety::UnlessNull, resumesAnother, 0);
}

SmallVector<const CallExpr *>
Protocols::resumersIn(const FunctionDecl &Suspend) {
  SmallVector<const CallExpr *> Found;
  anyNode(Suspend.getBody(), [&](const Stmt &Node) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node);
        Lambda && capturesHandle(*Lambda->getLambdaClass()))
      Found.push_back(findCall(
          Lambda->getBody(), Surety::UnlessDone,
          [](const CallExpr &Call) {
            return handleOf(Call, "resume") != nullptr;
          },
          1));
    return false;
  });
  return Found;
}

/// A destructor, or a flag that a callback tests, could withdraw the handle.
bool Protocols::parks(const FunctionDecl &Suspend, QualType Awaiter) {
  return !findCall(&Suspend, Surety::UnlessNull, resumesParameter, 0) &&
         !llvm::is_contained(resumersIn(Suspend), nullptr) &&
         !Unit.Kinds.contains(
             Awaiter,
             [&](QualType Each) {
               const CXXRecordDecl *Class = classOf(Each);
               return Class &&
                      (isInStd(*Class)
                           ? Unit.Models.plays(Class, Role::Subscription)
                           : writtenDestructor(Class) &&
                                 Class == classOf(Awaiter));
             }) &&
         none_of(classOf(Awaiter)->bases(), [](const CXXBaseSpecifier &Base) {
           return writtenDestructor(classOf(Base.getType()));
         });
}

flow::Flags Protocols::flagsOf(const CoroutineSuspendExpr &Await,
                               const FunctionDecl &Coroutine) {
  const FunctionDecl *Declared = suspenderOf(Await);
  if (!Declared || !isa<CoawaitExpr>(Await) ||
      cast<CoawaitExpr>(Await).isImplicit() || neverSuspends(Await))
    return 0;
  QualType Awaiter = Await.getCommonExpr()->getType();
  if (isInStd(*Declared))
    return Suspension::Pauses;
  Knowledge Known = Unit.knowledgeOf(*Declared);
  const FunctionDecl *Suspend =
      Known == Knowledge::Body ? Unit.definitionOf(*Declared) : nullptr;
  if (Unit.Kinds.isTask(Await.getOperand()->getType())) {
    const FunctionDecl *Ready = calleeOf(Await.getReadyExpr());
    if (!Suspend || !restarts(*Suspend))
      return 0;
    return Suspension::Restarts |
           flow::when(Ready && constantResult(*Ready) == false,
                      Suspension::IgnoresEnd);
  }
  if (Suspend && !usesHandle(*Suspend))
    return Suspension::Pauses;
  return flow::when(
      Known != Knowledge::Signature && !Unit.Kinds.holdsTasks(Awaiter) &&
          !writtenDestructor(
              classOf(coroutineBody(Coroutine)->getPromiseDecl()->getType())) &&
          parks(*Declared, Awaiter),
      Suspension::Parks);
}

const Expr *Protocols::inlineResumption(const CoroutineSuspendExpr &Await) {
  const FunctionDecl *Suspend = suspenderOf(Await);
  if (!Suspend || !Suspend->getReturnType()->isVoidType())
    return nullptr;
  std::optional<TaskType> Task =
      Unit.Kinds.Tasks.find(Await.getOperand()->getType());
  if (!Task)
    return findCall(Suspend, Surety::Maybe, resumesParameter, 0);
  const FunctionDecl *Final =
      methodOf(finalAwaiterOf(Task->Promise), "await_suspend");
  return findCall(Suspend, Surety::UnlessDone, resumesAnother, 1)
             ? findCall(Final, Surety::UnlessNull, resumesAnother, 1)
             : nullptr;
}

} // namespace awaitlens
