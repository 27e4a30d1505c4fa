#include "Layout/Gcc/MatchFields.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// GCC appends the depth and the number of its scope to a local's name.
struct FieldName {
  StringRef Base;
  StringRef Scope;
};

FieldName splitLocal(StringRef Name) {
  static const Regex Scoped("^(.*)(_[0-9]+_[0-9]+)$");
  SmallVector<StringRef, 3> Parts;
  if (!Scoped.match(Name, &Parts))
    return {Name, ""};
  return {Parts[1], Parts[2]};
}

bool isAwaiter(StringRef Base) {
  static const Regex Pattern("^((Aw|Yd)[0-9]+|Is|Fs)$");
  return Pattern.match(Base);
}

bool isTemporary(StringRef Base) {
  static const Regex Pattern("^(D\\.[0-9]+|T[0-9]{3,})$");
  return Pattern.match(Base);
}

bool isUnnamedLocal(StringRef Base) {
  return Base.consume_front("_D") && !Base.empty() &&
         Base.ltrim("0123456789").empty();
}

std::string_view purposeOf(StringRef Name) {
  return StringSwitch<std::string_view>(Name)
      .Case("_Coro_self_handle", "the coroutine's own handle")
      .Case("_Coro_frame_needs_free", "whether the frame is on the heap")
      .Case("_Coro_frame_refcount", "how many still use the frame")
      .Case("_Coro_initial_await_resume_called", "whether the body has begun")
      .StartsWith("__ifcd", "the condition of an if that awaits")
      .StartsWith("__swch", "the condition of a switch that awaits")
      .Default("");
}

/// Clang numbers the variables of a range-based for by their depth.
bool sameName(StringRef Gcc, StringRef Clang) {
  if (!Gcc.consume_front("__for_"))
    return Gcc == Clang;
  return Clang.consume_front("__") && Clang.starts_with(Gcc);
}

/// The two compilers may use standard libraries with different sizes.
bool sameType(const DwarfField &Field, const SourceObject &Object) {
  if (Field.ClassName.empty() || Object.ClassName.empty())
    return Field.Size == Object.Size;
  return Field.ClassName == Object.ClassName;
}

class Matcher {
public:
  Matcher(const std::vector<DwarfField> &Fields, const FunctionSyntax &Source)
      : Fields(Fields), Origins(Fields.size()) {
    for (const AwaitSyntax &Each : Source.Awaits)
      Statements[Each.Statement].Awaits.push_back(&Each);
    for (const SourceObject &Each : Source.Objects) {
      if (Each.Kind == ObjectKind::This)
        This = &Each;
      else if (Each.Kind == ObjectKind::Parameter)
        Parameters.push_back(&Each);
      else if (Each.Statement && Statements.contains(*Each.Statement))
        Statements[*Each.Statement].Temporaries.push_back(&Each);
      else if (!Each.Statement && Each.Scope)
        Locals.push_back(&Each);
    }
    // GCC lists all of a scope before the scopes inside it.
    std::ranges::sort(Locals, {}, [](const SourceObject *Each) {
      return std::pair(Each->Scope, Each);
    });
  }

  std::vector<FieldOrigin> run() {
    MapVector<StringRef, std::vector<unsigned>> ByScope;
    bool PastParameters = false;
    for (auto [Index, Field] : enumerate(Fields)) {
      FieldOrigin &Origin = Origins[Index];
      Origin.Purpose = purposeOf(Field.Name);
      PastParameters |= Field.Name == "_Coro_resume_index";
      auto [Base, Scope] = splitLocal(Field.Name);
      const SourceObject *Found = nullptr;
      if (!PastParameters)
        Found = parameter(Field);
      else if (isAwaiter(Base) || isTemporary(Base))
        ByScope[Scope].push_back(Index);
      else if (Origin.Purpose.empty())
        Found = local(Field, Base);
      Origin.IsAwaiter = PastParameters && isAwaiter(Base);
      if (Found)
        Origin.Objects = {Found};
    }
    for (const std::vector<unsigned> &Group : make_second_range(ByScope))
      matchStatement(Group);
    return std::move(Origins);
  }

private:
  /// A full expression that awaits. GCC gives each a scope of its own.
  struct Statement {
    std::vector<const AwaitSyntax *> Awaits;
    std::vector<const SourceObject *> Temporaries;
  };

  const SourceObject *take(ArrayRef<const SourceObject *> Objects,
                           function_ref<bool(const SourceObject &)> Fits) {
    for (const SourceObject *Each : Objects)
      if (Fits(*Each) && Taken.insert(Each).second)
        return Each;
    return nullptr;
  }

  const SourceObject *parameter(const DwarfField &Field) {
    if (Field.Name == "this" || Field.Name == "__closure")
      return This;
    // The members of a pack are numbered, as in "args#0".
    StringRef Name = StringRef(Field.Name).split('#').first;
    if (Name.starts_with("_Coro_") && Name.contains("unnamed"))
      Name = "";
    return take(Parameters,
                [&](const SourceObject &Each) { return Each.Name == Name; });
  }

  const SourceObject *local(const DwarfField &Field, StringRef Base) {
    return take(Locals, [&](const SourceObject &Each) {
      if (isUnnamedLocal(Base))
        return Each.Name.empty() && sameType(Field, Each);
      return sameName(Base, Each.Name) &&
             (sameType(Field, Each) || Field.Size == Each.Size);
    });
  }

  std::vector<const SourceObject *> candidates(unsigned Index,
                                               const Statement &In) const {
    std::vector<const SourceObject *> Found, SameSize;
    for (const SourceObject *Each : In.Temporaries)
      if (Each->IsAwaiter == Origins[Index].IsAwaiter &&
          sameType(Fields[Index], *Each)) {
        Found.push_back(Each);
        if (Each->Size == Fields[Index].Size)
          SameSize.push_back(Each);
      }
    return SameSize.empty() ? Found : SameSize;
  }

  const AwaitSyntax *awaitOf(unsigned Index, const Statement &In) const {
    for (const AwaitSyntax *Each : In.Awaits)
      if (Origins[Index].IsAwaiter &&
          (Each->AwaiterClass == Fields[Index].ClassName ||
           StringRef(Fields[Index].Type).ends_with("&")))
        return Each;
    return nullptr;
  }

  /// Two for each field that has an object, one for an awaiter without.
  unsigned agreement(ArrayRef<unsigned> Group, const Statement &In) const {
    unsigned Score = 0;
    for (unsigned Index : Group)
      Score +=
          candidates(Index, In).empty() ? awaitOf(Index, In) != nullptr : 2;
    return Score;
  }

  /// Scopes come in the order of the statements, but an await of a variable
  /// may have none.
  void matchStatement(ArrayRef<unsigned> Group) {
    auto Best = Statements.end();
    unsigned BestScore = 0;
    for (auto Each = Statements.begin();
         Each != Statements.end() && BestScore < 2 * Group.size(); ++Each)
      if (unsigned Score = agreement(Group, Each->second); Score > BestScore)
        std::tie(Best, BestScore) = std::pair(Each, Score);
    if (Best == Statements.end())
      return;
    for (unsigned Index : Group) {
      const AwaitSyntax *Own = awaitOf(Index, Best->second);
      Origins[Index].Await = Own ? Own : Best->second.Awaits.front();
      Origins[Index].Objects = candidates(Index, Best->second);
    }
    Statements.erase(Best);
  }

  const std::vector<DwarfField> &Fields;
  std::vector<FieldOrigin> Origins;
  const SourceObject *This = nullptr;
  std::vector<const SourceObject *> Parameters, Locals;
  std::map<unsigned, Statement> Statements;
  DenseSet<const SourceObject *> Taken;
};

} // namespace

std::vector<FieldOrigin> matchFields(const std::vector<DwarfField> &Fields,
                                     const FunctionSyntax &Source) {
  return Matcher(Fields, Source).run();
}

} // namespace awaitlens
