#include "Lsp/Tasks.h"

#include "Driver/Paths.h"
#include "Lsp/DrawFindings.h"
#include "Lsp/Project.h"
#include "Json/JsonMapping.h"
#include <sys/resource.h>

namespace awaitlens {
namespace {

enum class Round { Active, Open, Whole };

/// The open documents of one project.
class Group {
public:
  Group(const TaskContext &Context, std::string Database)
      : Context(Context), Database(std::move(Database)) {}

  void add(const Document &Shown) { Members.push_back(&Shown); }

  void check(Round Current, const std::string &Active) {
    auto IsDue = [&](const Document *Each) {
      return Current != Round::Active || Each->Uri == Active;
    };
    if (IsSettled || llvm::none_of(Members, IsDue))
      return;
    if (!Own) {
      Own.emplace(Context.Settings, Context.Open, Database);
      if (Own->Problem)
        Context.Tell(Report::Logged, *Own->Problem);
    }
    std::vector<PlannedUnit> Wanted = unitsOf(IsDue);
    if (Wanted.empty() || (Current == Round::Open && !HasUndrawn))
      return;
    llvm::Expected<Project::Checked> Done =
        Own->check(Wanted, Current == Round::Whole);
    // Only now may it be known which unit includes a header.
    if (Done && Current == Round::Whole)
      if (std::vector<PlannedUnit> Better = unitsOf(IsDue); !std::ranges::equal(
              Wanted, Better, {}, &PlannedUnit::Name, &PlannedUnit::Name))
        Done = Own->check(Better, /*IsThorough=*/true);
    if (Done)
      return draw(*Done);
    std::string Cause = toString(Done.takeError());
    for (const Document *Each : llvm::make_filter_range(Members, IsDue))
      send(drawFailure(*Each, Cause));
  }

  /// A result from the cache has built no preamble.
  void prepare(const std::string &Active) {
    for (const Document *Each : Members)
      if (Each->Uri == Active && UnitOf.contains(Each))
        if (auto Unit = llvm::expectedToOptional(Own->unitFor(*Each)))
          Own->prepare(*Unit);
  }

private:
  std::vector<PlannedUnit>
  unitsOf(llvm::function_ref<bool(const Document *)> IsDue) {
    std::vector<PlannedUnit> Units;
    for (const Document *Each : llvm::make_filter_range(Members, IsDue))
      if (llvm::Expected<PlannedUnit> Unit = Own->unitFor(*Each)) {
        UnitOf[Each] = Unit->Name;
        Units.push_back(std::move(*Unit));
      } else {
        send(drawFailure(*Each, toString(Unit.takeError())));
      }
    return Units;
  }

  void draw(const Project::Checked &Done) {
    HasUndrawn = false;
    for (const Document *Each : Members) {
      std::optional<Drawing> Drawn = drawingOf(*Each, Done);
      HasUndrawn |= !Drawn;
      if (Drawn)
        send(*Drawn);
    }
    IsSettled = !HasUndrawn && Done.Postponed.empty();
    for (const auto &[File, Readers] : Done.Readers)
      if (llvm::any_of(Readers, [&](size_t Index) {
            return isShown(Done.Units[Index].Name);
          }))
        Context.Tell(Report::Watched, pathFrom(Done.Root, File));
    if (!IsSettled)
      return;
    for (const std::string &Warning : Done.Hidden.Warnings)
      Context.Tell(Report::Logged, Warning);
    for (const Unit &Each : Done.Document.Units)
      if (Each.Status == UnitStatus::Failed && !isShown(Each.File))
        Context.Tell(Report::Logged, Each.File + " was not analysed: " +
                                         Each.Error.value_or(""));
  }

  /// Absent while it is too early to say.
  std::optional<Drawing> drawingOf(const Document &Shown,
                                   const Project::Checked &Done) const {
    auto Name = UnitOf.find(&Shown);
    if (Name == UnitOf.end())
      return std::nullopt;
    Places Texts(Context.Open, Done.Root);
    Drawing Drawn{.Uri = Shown.Uri};
    for (const Unit &Each : Done.Document.Units) {
      if (Each.File != Name->second || Each.Status == UnitStatus::Ok)
        continue;
      // A header that does not compile alone may yet have an includer.
      if (!isCxxSource(Each.File) && !Done.Postponed.empty())
        return std::nullopt;
      Drawn = drawFailure(Shown, Each.Error.value_or(""));
    }
    Drawn.Unit = validUtf8(Name->second);
    Drawn.HasLimits =
        Context.Settings.Rules.MaxFrameSize || Done.Hidden.LimitWithoutFrames;
    for (const Finding &Each : Done.Document.Findings)
      if (Texts.isIn(Each.Where, Shown))
        drawFinding(Each, Shown, Texts, Drawn);
    for (const UncheckedFunction &Each : Done.Document.Unchecked)
      if (Texts.isIn(Each.Where, Shown))
        drawUnchecked(Each, Shown, Drawn);
    return Drawn;
  }

  bool isShown(const std::string &Unit) const {
    return llvm::is_contained(llvm::make_second_range(UnitOf), Unit);
  }

  void send(const Drawing &Drawn) const {
    Context.Tell(Report::Drawn, Drawn.encode());
  }

  const TaskContext &Context;
  std::string Database;
  std::optional<Project> Own;
  std::vector<const Document *> Members;
  std::map<const Document *, std::string> UnitOf;
  bool HasUndrawn = true;
  /// No later round could add anything.
  bool IsSettled = false;
};

} // namespace

void checkDocuments(const TaskContext &Context, const std::string &Active) {
  std::map<std::string, Group> Groups;
  for (const Document &Each : llvm::make_second_range(Context.Open)) {
    std::string Database = databaseOf(Each, Context.Settings);
    Groups
        .try_emplace(Database.empty() ? Each.Path : Database, Context, Database)
        .first->second.add(Each);
  }
  for (Round Current : {Round::Active, Round::Open, Round::Whole}) {
    // Nobody is waiting for the rest, so clangd and the build go first.
    if (constexpr int Modest = 10; Current == Round::Whole)
      setpriority(PRIO_PROCESS, 0, Modest);
    for (Group &Each : llvm::make_second_range(Groups))
      Each.check(Current, Active);
  }
  for (Group &Each : llvm::make_second_range(Groups))
    Each.prepare(Active);
}

} // namespace awaitlens
