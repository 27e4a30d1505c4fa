#include "Extract/Describe.h"

#include "Extract/Classes.h"
#include "Extract/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlens {
namespace {

std::string ownName(const NamedDecl &Named) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Named)) {
    if (isa<CXXConstructorDecl>(Method))
      return ownName(*Method->getParent());
    if (isa<CXXDestructorDecl>(Method))
      return "~" + ownName(*Method->getParent());
    if (Method->getParent()->isLambda())
      return "";
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Named);
      Class && Class->isLambda())
    return "<lambda>";
  if (const auto *Space = dyn_cast<NamespaceDecl>(&Named);
      Space && Space->isInline())
    return "";
  return Named.getNameAsString();
}

bool containsPointer(QualType Type) {
  Type = Type->getBaseElementTypeUnsafe()->getCanonicalTypeInternal();
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || Type->isReferenceType())
    return Type->isPointerOrReferenceType();
  return any_of(partsOf(*Class), containsPointer);
}

std::string shortened(StringRef Text) {
  constexpr size_t Longest = 60;
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  std::string Line = join(Words, " ");
  if (Line.size() <= Longest)
    return Line;
  size_t End = Longest - 3;
  while (End > 0 && (Line[End] & 0xC0) == 0x80)
    --End;
  return Line.substr(0, End) + "...";
}

} // namespace

std::string qualifiedName(const NamedDecl &Named) {
  std::string Name = ownName(Named);
  for (const DeclContext *Outer = Named.getDeclContext(); Outer;
       Outer = Outer->getParent())
    if (const auto *Scope = dyn_cast<NamedDecl>(Outer))
      if (std::string Part = ownName(*Scope); !Part.empty())
        Name = Name.empty() ? Part : Part + "::" + Name;
  return Name;
}

Describer::Describer(ASTContext &Context, const AnalysisOptions &Options)
    : Context(Context), Options(Options), Policy(Context.getPrintingPolicy()) {
  // A path in a lambda's type would tie the result to one checkout.
  Policy.AnonymousTagLocations = false;
  Policy.SuppressUnwrittenScope = true;
}

std::string Describer::fullName(const FunctionDecl &Function) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (isLambdaBody(Function))
    OS << name(Function);
  else
    Function.getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  OS << '(';
  interleaveComma(Function.parameters(), OS, [&](const ParmVarDecl *Each) {
    OS << type(Each->getType());
  });
  OS << ')';
  return Name;
}

std::optional<std::string>
Describer::instance(const FunctionDecl &Function) const {
  SmallVector<TemplateArgument> Arguments;
  for (const DeclContext *Scope = &Function; Scope;
       Scope = Scope->getParent()) {
    const TemplateArgumentList *Own = nullptr;
    if (const auto *Named = dyn_cast<FunctionDecl>(Scope))
      Own = Named->getTemplateSpecializationArgs();
    else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      Own = &Class->getTemplateArgs();
    if (Own)
      Arguments.insert(Arguments.begin(), Own->asArray().begin(),
                       Own->asArray().end());
  }
  if (Arguments.empty())
    return std::nullopt;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printTemplateArgumentList(OS, Arguments, Policy);
  return Text;
}

std::string Describer::signature(const FunctionDecl &Function) const {
  const FunctionDecl *Named = &outermostFunction(Function);
  if (const FunctionDecl *Pattern = Named->getTemplateInstantiationPattern())
    Named = Pattern;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << '(';
  interleaveComma(Named->parameters(), OS, [&](const ParmVarDecl *Each) {
    Each->getType().getLocalUnqualifiedType().print(OS, Policy);
  });
  OS << ')';
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Named))
    OS << (Method->isConst() ? " const" : "")
       << (Method->getRefQualifier() == RQ_RValue ? " &&" : "");
  return Text;
}

std::string Describer::type(QualType Type) {
  std::string &Text = Types[Type];
  if (!Text.empty())
    return Text;
  Text = Type.getAsString(Policy);
  // A deduced type may be spelled in a library's own terms.
  for (StringRef Internal : {"typename ", "decltype", "__", "_t<"})
    if (StringRef(Text).contains(Internal) && !Type->isDependentType()) {
      Text = Type.getCanonicalType().getAsString(Policy);
      break;
    }
  for (auto [Long, Short] :
       {std::pair<StringRef, StringRef>{"basic_string<char>", "string"},
        {"basic_string_view<char>", "string_view"}})
    for (size_t At = 0; (At = Text.find(Long, At)) != std::string::npos;)
      Text.replace(At, Long.size(), Short);
  return Text;
}

std::string Describer::text(const Expr &Value) {
  const Expr *Written = &Value;
  while (!isa<ExplicitCastExpr>(Written) && unwrap(Written))
    Written = unwrap(Written);
  StringRef Source = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Written->getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Written))
    Source = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Lambda->getIntroducerRange()),
        Context.getSourceManager(), Context.getLangOpts());
  if (!Source.empty())
    return shortened(Source) + (isa<LambdaExpr>(Written) ? "{...}" : "");
  std::string Printed;
  llvm::raw_string_ostream OS(Printed);
  Written->printPretty(OS, nullptr, Policy);
  return shortened(Printed);
}

std::string Describer::temporaryName(const Expr &Value) {
  const Expr *Core = coreOf(&Value);
  const Expr *Source = nullptr;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Core);
      Made && Made->getNumArgs() && Made->getParenOrBraceRange().isInvalid())
    Source = Made->getArg(0);
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Core)) {
    const CXXMethodDecl *Method = Call->getMethodDecl();
    if (isa_and_nonnull<CXXConversionDecl>(Method))
      Source = Call->getImplicitObjectArgument();
    else if (Method && isNamed(*Method, {"initial_suspend", "final_suspend"}))
      return Method->getNameAsString() + "()";
    else if (Method && isNamed(*Method, {"yield_value"}) && Call->getNumArgs())
      return "yield_value(" + text(*Call->getArg(0)) + ")";
  }
  if (const Expr *Operand = adaptedOperand(*Core))
    return "awaiter of " + text(*Operand);
  if (!Source)
    return text(Value);
  if (Context.hasSameUnqualifiedType(Source->getType(), Value.getType()))
    return Source->isXValue() ? text(*Source) : "copy of " + text(*Source);
  return shortened(type(Value.getType().getUnqualifiedType())) + "(" +
         text(*Source) + ")";
}

std::string Describer::variableName(const ValueDecl &Declared) const {
  if (const auto *Group = dyn_cast<DecompositionDecl>(&Declared)) {
    auto Name = [](const BindingDecl *Each) { return Each->getName(); };
    return "[" + join(map_range(Group->bindings(), Name), ", ") + "]";
  }
  if (Declared.getIdentifier())
    return Declared.getName().str();
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared))
    return "parameter " +
           std::to_string(Parameter->getFunctionScopeIndex() + 1);
  return "unnamed variable";
}

const std::string &Describer::path(FileID File) {
  auto [Entry, Added] = Paths.try_emplace(File);
  const SourceManager &Sources = Context.getSourceManager();
  if (Added)
    if (OptionalFileEntryRef Opened = Sources.getFileEntryRefForID(File))
      Entry->second = projectPath(
          Sources.getFileManager().getCanonicalName(*Opened), Options.Root);
  return Entry->second;
}

Location Describer::locate(SourceLocation Where) {
  if (Where.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedExpansionLoc(Where);
  return {path(File), Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

std::vector<Location> Describer::macrosOf(SourceLocation Where) {
  const SourceManager &Sources = Context.getSourceManager();
  std::vector<Location> Places;
  for (; Where.isMacroID();
       Where = Sources.getImmediateExpansionRange(Where).getBegin())
    if (Location Spelled = locate(Sources.getSpellingLoc(Where));
        !Spelled.File.empty())
      Places.push_back(std::move(Spelled));
  return Places;
}

Variable Describer::describe(std::string Name, VariableKind Kind, QualType Type,
                             SourceLocation Where) {
  QualType Stored = Type->isReferenceType() ? Context.VoidPtrTy : Type;
  TypeInfoChars Storage{CharUnits::Zero(), CharUnits::One(), {}};
  if (!Stored->isIncompleteType() && !Stored->isDependentType())
    Storage = Context.getTypeInfoInChars(Stored);
  return {.Name = std::move(Name),
          .Kind = Kind,
          .Type = type(Type),
          .Size = static_cast<uint64_t>(Storage.Width.getQuantity()),
          .Align = static_cast<uint64_t>(Storage.Align.getQuantity()),
          .Where = locate(Where),
          .HoldsPointer = containsPointer(Type),
          .HasDestructor = Type.isDestructedType() != QualType::DK_none};
}

Variable Describer::variable(const ValueDecl &Declared) {
  VariableKind Kind = isa<ParmVarDecl>(Declared) ? VariableKind::Parameter
                                                 : VariableKind::Local;
  if (!Declared.getIdentifier() ||
      (Declared.isImplicit() && !isa<ParmVarDecl>(Declared)))
    Kind = VariableKind::Implicit;
  Variable Described = describe(variableName(Declared), Kind,
                                Declared.getType(), Declared.getLocation());
  if (isa<BindingDecl>(Declared)) {
    // Its bytes are counted in the object that it names a part of.
    Described.Size = 0;
    Described.Align = 1;
  } else if (!Declared.getType()->isDependentType()) {
    Described.Align = std::max<uint64_t>(
        Described.Align, Declared.getMaxAlignment() / Context.getCharWidth());
  }
  return Described;
}

Variable Describer::thisPointer(const CXXMethodDecl &Method) {
  return describe("this", VariableKind::This, Method.getThisType(),
                  placeOf(Method));
}

Variable Describer::temporary(const Expr &Value) {
  return describe(
      temporaryName(Value), VariableKind::Temporary, Value.getType(),
      Value.getBeginLoc().isValid() ? Value.getBeginLoc()
                                    : coreOf(&Value)->getBeginLoc());
}

} // namespace awaitlens
