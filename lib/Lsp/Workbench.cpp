#include "Lsp/Workbench.h"

#include "Config/ConfigFinder.h"
#include "Driver/Paths.h"
#include "Driver/RunMemory.h"
#include "Lsp/DrawFindings.h"
#include "Model/Identification.h"
#include "llvm/Support/Path.h"

using namespace std::chrono_literals;

namespace awaitlens {

/// Longer than the gap between two keys, and short beside a parse.
static constexpr auto TypingPause = 100ms;
static constexpr auto WatchInterval = 1s;

Workbench::Workbench(ServerSettings Given, Listener Editor)
    : Settings(std::move(Given)), Editor(std::move(Editor)) {
  Settings.Running.Memory = std::make_shared<RunMemory>();
  const ProjectInput &Input = Settings.Input;
  if (!Input.ConfigFile.empty())
    SetUp.add(Input.ConfigFile);
  if (llvm::sys::fs::is_regular_file(Input.Database))
    SetUp.add(Input.Database);
  else if (!Input.Database.empty())
    watchSetUp(realPath(Input.Database));
}

Workbench::~Workbench() {
  closeAll();
  Job::reap(/*Wait=*/true);
  if (!Scratch.empty())
    std::ignore = llvm::sys::fs::remove_directories(Scratch);
}

void Workbench::watchSetUp(const std::string &Path) {
  for (llvm::StringRef Folder = Path; !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    for (llvm::StringRef Name : std::initializer_list<llvm::StringRef>{
             "compile_commands.json", "build/compile_commands.json",
             "compile_flags.txt", ConfigFileName, OtherConfigFileName})
      SetUp.add(pathFrom(Folder, Name));
}

const Document *Workbench::find(const std::string &Uri) const {
  auto Found = Open.find(Uri);
  return Found == Open.end() ? nullptr : &Found->second;
}

void Workbench::update(Document Shown, bool IsTyping) {
  if (!IsTyping)
    watchSetUp(llvm::sys::path::parent_path(Shown.Path).str());
  Active = Shown.Uri;
  Open.insert_or_assign(Active, std::move(Shown));
  forget(IsTyping ? TypingPause : 0ms);
}

void Workbench::close(const std::string &Uri) {
  Open.erase(Uri);
  forget(0s);
}

void Workbench::closeAll() {
  Open.clear();
  forget(0s);
}

bool Workbench::noticeChanges() {
  bool IsSetUpNew = SetUp.hasChanged();
  // Units with the old flags would stay in the memory for ever.
  if (IsSetUpNew)
    Settings.Running.Memory->clear();
  return Sources.hasChanged() || IsSetUpNew;
}

void Workbench::recheck() {
  noticeChanges();
  forget(0s);
}

/// Any document may bear on any other. The memory keeps what still holds.
void Workbench::forget(Clock::duration Delay) {
  Checking.reset();
  OwesRefresh = ShowsFrames;
  Known.clear();
  for (const std::string &Uri : llvm::make_first_range(Open))
    Known.try_emplace(Uri);
  CheckAt = Clock::now() + Delay;
}

const Drawing *Workbench::findings(const std::string &Uri) const {
  const std::optional<Drawing> &Drawn = Known.at(Uri).Findings;
  return Drawn ? &*Drawn : nullptr;
}

const Drawing *Workbench::ready(const std::string &Uri, Extra Wanted) const {
  const std::map<Extra, Task> &Tasks = Known.at(Uri).Tasks;
  auto Found = Tasks.find(Wanted);
  return Found != Tasks.end() && Found->second.Drawn ? &*Found->second.Drawn
                                                     : nullptr;
}

const Drawing *Workbench::demand(const std::string &Uri, Extra Wanted) {
  ShowsFrames |= Wanted == Extra::Frames;
  if (const Drawing *Findings = findings(Uri); !Findings || Findings->Failure)
    return Findings;
  auto [Entry, IsNew] = Known.at(Uri).Tasks.try_emplace(Wanted);
  Task &Own = Entry->second;
  auto IsProvisional = [&] {
    return Own.Drawn && Own.Drawn->IsPartial && Own.WasEarly;
  };
  if (IsNew || (IsProvisional() && !Checking)) {
    std::string Page = Wanted == Extra::Page ? pageOf(Uri) : "";
    Own = {start([&](const TaskContext &Context) {
             drawExtra(Context, Wanted, Open.at(Uri), Page);
           }),
           std::nullopt, /*WasEarly=*/Checking != nullptr};
  }
  return IsProvisional() ? nullptr : ready(Uri, Wanted);
}

std::string Workbench::pageOf(const std::string &Uri) {
  if (Scratch.empty())
    if (std::error_code Cause =
            llvm::sys::fs::createUniqueDirectory("awaitlens", Scratch))
      Editor.Log("cannot make " + std::string(Scratch) + ": " +
                 Cause.message());
  return realPath(pathFrom(Scratch, digestOf(Uri) + ".html"));
}

std::unique_ptr<Job>
Workbench::start(llvm::function_ref<void(const TaskContext &)> Work) {
  return std::make_unique<Job>([&](Reporter Tell) {
    Settings.Running.Memory->Share = std::bind_front(Tell, Report::Remembered);
    Work({Settings, Open, Tell});
  });
}

void Workbench::receive(Job &From, llvm::function_ref<void(Drawing)> Take) {
  From.receive([&](Report Kind, llvm::StringRef Text) {
    switch (Kind) {
    case Report::Remembered:
      return Settings.Running.Memory->adopt(Text);
    case Report::Watched:
      return Sources.add(Text.str());
    case Report::Logged:
      return Editor.Log(Text);
    case Report::Drawn:
      llvm::Expected<Drawing> Drawn = Drawing::decode(Text);
      return Drawn ? Take(std::move(*Drawn))
                   : Editor.Log(toString(Drawn.takeError()));
    }
  });
}

void Workbench::advanceCheck() {
  receive(*Checking, [&](Drawing Drawn) {
    Knowledge &Own = Known.at(Drawn.Uri);
    if (Own.Findings && Own.Findings->Unit != Drawn.Unit) {
      Own.Tasks.clear();
      OwesRefresh = ShowsFrames;
    } else if (Own.Findings && Own.Findings->encode() != Drawn.encode()) {
      Own.Tasks.erase(Extra::Fixes);
    }
    Own.Findings = std::move(Drawn);
    publish(Open.at(Own.Findings->Uri));
    if (std::exchange(OwesRefresh, false))
      Editor.Refresh();
  });
  if (!Checking->hasEnded())
    return;
  if (Checking->failure())
    Editor.Log(*Checking->failure());
  for (auto &[Uri, Own] : Known)
    if (!Own.Findings) {
      Own.Findings = drawFailure(
          Open.at(Uri), Checking->failure().value_or("it gave no result"));
      publish(Open.at(Uri));
    }
  Checking.reset();
}

void Workbench::advanceTask(const Document &Shown, Extra Wanted, Task &Each) {
  receive(*Each.Running, [&](Drawing Drawn) { Each.Drawn = std::move(Drawn); });
  if (!Each.Running->hasEnded())
    return;
  if (!Each.Drawn)
    Each.Drawn = drawFailure(
        Shown, Each.Running->failure().value_or("it gave no result"),
        failureOf(Wanted));
  Each.Running.reset();
  publish(Shown);
}

void Workbench::publish(const Document &Shown) {
  Knowledge &Own = Known.at(Shown.Uri);
  assert(Own.Findings && "no task starts before the findings");
  json::Array Diagnostics;
  appendValues(Own.Findings->Diagnostics, Diagnostics);
  // Frames that are too large, or why a task failed where the findings did not.
  for (const Task &Each : llvm::make_second_range(Own.Tasks))
    if (Each.Drawn)
      appendValues(Each.Drawn->Diagnostics, Diagnostics);
  if (std::exchange(Own.Published, Diagnostics) != Diagnostics)
    Editor.Publish(Shown, std::move(Diagnostics));
}

void Workbench::advance() {
  Job::reap(/*Wait=*/false);
  if (Clock::now() >= WatchAt) {
    WatchAt = Clock::now() + WatchInterval;
    if (noticeChanges())
      forget(0s);
  }
  if (CheckAt && Clock::now() >= *CheckAt) {
    CheckAt.reset();
    if (!Open.empty())
      Checking = start(
          [&](const TaskContext &Context) { checkDocuments(Context, Active); });
  }
  if (Checking)
    advanceCheck();
  for (auto &[Uri, Own] : Known) {
    if (Own.Findings && Own.Findings->HasLimits)
      demand(Uri, Extra::Frames);
    for (auto &[Wanted, Each] : Own.Tasks)
      if (Each.Running)
        advanceTask(Open.at(Uri), Wanted, Each);
  }
}

std::vector<int> Workbench::descriptors() const {
  std::vector<int> All;
  if (Checking)
    All.push_back(Checking->descriptor());
  for (const Knowledge &Own : llvm::make_second_range(Known))
    for (const Task &Each : llvm::make_second_range(Own.Tasks))
      if (Each.Running)
        All.push_back(Each.Running->descriptor());
  return All;
}

Clock::time_point Workbench::nextTurn() const {
  return std::min(WatchAt, CheckAt.value_or(WatchAt));
}

} // namespace awaitlens
