// Generates coroutine bodies, and checks liveness against a walk of all paths.
#include "Support/Project.h"
#include <random>
#include <set>

namespace awaitlens::test {
namespace {

/// v0 to v3 are numbers. The last variable, p, points at one of them.
constexpr int Numbers = 4;
constexpr int Pointer = Numbers;

enum class Action { Nothing, Read, Write, Aim, Await };

struct Step {
  Action Does = Action::Nothing;
  int Variable = 0;
  std::vector<int> Next;
};

struct Exits {
  int Next = 0, Break = 0, Continue = 0, Throw = 0;
};

/// Builds each block from its last statement to its first. Step 0 is the end.
class Generator {
public:
  explicit Generator(std::mt19937 &Random) : Random(Random) {}

  int block(Exits To, int Depth, std::string &Text) {
    std::string Lines;
    for (unsigned Count = 1 + Random() % 4; Count > 0; --Count) {
      std::string Line;
      To.Next = statement(To, Depth, Line);
      Lines.insert(0, Line + "\n");
    }
    Text += "{\n" + Lines + "}";
    return To.Next;
  }

  std::vector<Step> Steps{1};

private:
  int add(Step Added) {
    Steps.push_back(std::move(Added));
    return Steps.size() - 1;
  }

  int statement(Exits To, int Depth, std::string &Text) {
    int Number = Random() % Numbers;
    std::string Name = "v" + std::to_string(Number);
    auto Plain = [&](const std::string &Code, Action Does, int Variable,
                     std::vector<int> Next) {
      Text = Code;
      return add({Does, Variable, std::move(Next)});
    };
    switch (Random() % (Depth > 0 ? 13 : 9)) {
    case 0:
      return Plain("use(" + Name + ");", Action::Read, Number, {To.Next});
    case 1:
      return Plain(Name + " = 1;", Action::Write, Number, {To.Next});
    case 2:
      return Plain("p = &" + Name + ";", Action::Aim, Number, {To.Next});
    case 3:
      return Plain("use(*p);", Action::Read, Pointer, {To.Next});
    case 4:
      return Plain("risky();", Action::Nothing, 0, {To.Next, To.Throw});
    case 5:
      if (!To.Break)
        return Plain("if (more()) co_return;", Action::Nothing, 0,
                     {To.Next, 0});
      return Number % 2 ? Plain("if (more()) break;", Action::Nothing, 0,
                                {To.Next, To.Break})
                        : Plain("if (more()) continue;", Action::Nothing, 0,
                                {To.Next, To.Continue});
    case 9:
    case 10: {
      Text = "if (more()) ";
      int Then = block(To, Depth - 1, Text);
      Text += " else ";
      return add({Action::Nothing, 0, {Then, block(To, Depth - 1, Text)}});
    }
    case 11: {
      int After = add({Action::Nothing, 0, {To.Next}});
      int Head = add({});
      Text = "while (more()) ";
      int Body = block({Head, After, Head, To.Throw}, Depth - 1, Text);
      Steps[Head].Next = {Body, After};
      return Head;
    }
    case 12: {
      std::string Handler;
      To.Throw = statementWithoutAwait(To, Handler);
      Text = "try ";
      int Body = block(To, Depth - 1, Text);
      Text += " catch (...) { " + Handler + " }";
      return Body;
    }
    default:
      // The argument tells the test which step a state is.
      return Plain("co_await at(" + std::to_string(Steps.size()) + ");",
                   Action::Await, 0, {To.Next});
    }
  }

  int statementWithoutAwait(Exits To, std::string &Text) {
    while (true)
      if (int Made = statement(To, 0, Text); Steps[Made].Does != Action::Await)
        return Made;
  }

  std::mt19937 &Random;
};

bool isReadLater(const std::vector<Step> &Steps, int From, int Variable) {
  std::set<int> Seen;
  for (std::vector<int> Pending{From}; !Pending.empty();) {
    const Step &Here = Steps[Pending.back()];
    Pending.pop_back();
    bool Names = Here.Variable == Variable;
    if (Names && (Here.Does == Action::Read || Here.Does == Action::Aim))
      return true;
    if ((Names && Here.Does == Action::Write) ||
        (Variable == Pointer && Here.Does == Action::Aim))
      continue;
    for (int Next : Here.Next)
      if (Seen.insert(Next).second)
        Pending.push_back(Next);
  }
  return false;
}

/// Every step that can be reached, with each number that p can point at there.
std::set<std::pair<int, int>> walk(const std::vector<Step> &Steps, int Entry) {
  std::set<std::pair<int, int>> Seen{{Entry, 0}};
  for (std::vector Pending{*Seen.begin()}; !Pending.empty();) {
    auto [At, Target] = Pending.back();
    Pending.pop_back();
    if (Steps[At].Does == Action::Aim)
      Target = Steps[At].Variable;
    for (int Next : Steps[At].Next)
      if (Seen.emplace(Next, Target).second)
        Pending.emplace_back(Next, Target);
  }
  return Seen;
}

using Reasons = std::map<std::string, LiveReason>;

Reasons expectedAt(const std::vector<Step> &Steps, int Entry, int Await) {
  Reasons Live;
  if (isReadLater(Steps, Await, Pointer)) {
    Live["p"] = LiveReason::Used;
    for (auto [At, Target] : walk(Steps, Entry))
      if (At == Await)
        Live["v" + std::to_string(Target)] = LiveReason::Borrowed;
  }
  for (int Number = 0; Number < Numbers; ++Number)
    if (isReadLater(Steps, Await, Number))
      Live["v" + std::to_string(Number)] = LiveReason::Used;
  return Live;
}

using Liveness = Project;

TEST_F(Liveness, EqualsAWalkOfAllPaths) {
  std::mt19937 Random(7); // NOLINT(bugprone-random-generator-seed)
  std::string Source = R"(#include "mini_coro.h"
bool more() noexcept;
void use(int) noexcept;
void risky();
std::suspend_always at(int) noexcept;
)";
  std::map<std::string, std::pair<std::vector<Step>, int>> Bodies;
  for (int Index = 0; Index < 300; ++Index) {
    std::string Name = "f" + std::to_string(Index);
    Source += "inline Task<> " + Name +
              "(int v0, int v1) {\nint v2 = 0, v3 = 0, *p = &v0;\n";
    Generator Made(Random);
    int Entry = Made.block({}, 3, Source);
    Source += "co_return; }\n";
    Bodies[Name] = {Made.Steps, Entry};
  }
  write("a.cpp", Source);
  Result Found =
      audit({"a.cpp", "--", "-std=c++20", "-I" + sourcePath("tests/cases")});

  unsigned Checked = 0;
  for (const auto &[Name, Body] : Bodies) {
    const Coroutine &Owner = named(Found, Name);
    for (const State &Point : Owner.States) {
      if (Point.Kind != StateKind::Await)
        continue;
      Reasons Live;
      for (const LiveVariable &Each : Point.Live)
        if (Owner.Variables[Each.Id].Kind != VariableKind::Awaiter)
          Live[Owner.Variables[Each.Id].Name] = Each.Reason;
      ASSERT_EQ(Live, expectedAt(Body.first, Body.second,
                                 std::stoi(Point.Awaited.substr(3))))
          << Name << ", " << Point.Awaited;
      ++Checked;
    }
  }
  EXPECT_GT(Checked, 1000U);
}

} // namespace
} // namespace awaitlens::test
