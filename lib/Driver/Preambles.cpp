#include "Driver/Preambles.h"

#include "Driver/EditReach.h"
#include "Driver/EditedFileSystem.h"
#include "Driver/Fields.h"
#include "Driver/Keys.h"
#include "Driver/PreambleChoice.h"
#include "Frontend/BuildPreamble.h"
#include "Frontend/LeadingIncludes.h"
#include "Frontend/Prescan.h"
#include "Frontend/WeighIncludes.h"
#include "llvm/ADT/StringSet.h"

namespace awaitlens {
namespace {

struct Client {
  const PlannedUnit *Unit = nullptr;
  std::vector<std::string> Includes;
  /// By the count of includes. The longer preambles that it cannot have are
  /// left out.
  std::vector<std::string> Keys;
  /// Of the edits that it sees.
  std::shared_ptr<EditReach> Reach;
  unsigned Parses = 1;
  bool IsSurelyParsed = false;
  const PreambleRecord *Best = nullptr;
  /// The first of Keys that would be better than Best.
  size_t Uncovered = 0;
};

/// The first Count includes of a client.
struct Prefix {
  const Client *Of = nullptr;
  size_t Count = 0;

  const std::string &key() const { return Of->Keys[Count]; }
  std::string weightsKey() const { return key() + "-weights"; }
  llvm::ArrayRef<std::string> includes() const {
    return llvm::ArrayRef(Of->Includes).take_front(Count);
  }
};

template <typename T>
std::string encodeRecord(const ObservedFileSystem &Observed, const T &Notes,
                         llvm::StringRef Ast = "") {
  return Observed.isRepeatable()
             ? PreambleRecord{Ast, Observed.observations(), packAsJson(Notes)}
                   .encode()
             : "";
}

/// Runs in a child.
std::string weigh(Prefix Wanted) {
  auto Observed = llvm::makeIntrusiveRefCnt<ObservedFileSystem>(
      ObservedFileSystem::Pipes::Refused);
  std::vector<IncludeWeight> Weights =
      weighIncludes(Wanted.Of->Unit->Command, Wanted.includes(), Observed);
  return encodeRecord(*Observed, Weights);
}

/// Runs in a child. A refusal is kept too, so that it is not tried again.
std::string build(Prefix Wanted) {
  auto Observed = llvm::makeIntrusiveRefCnt<ObservedFileSystem>(
      ObservedFileSystem::Pipes::Refused);
  const PlannedUnit &Unit = *Wanted.Of->Unit;
  auto [Ast, Notes] =
      buildPreamble(Unit.Command, Unit.Options, Wanted.includes(), Observed)
          .value_or(BuiltPreamble());
  return encodeRecord(*Observed, Notes, {Ast.data(), Ast.size()});
}

bool forcesHeader(const PlannedUnit &Unit) {
  return llvm::any_of(Unit.Command.Flags, [](llvm::StringRef Flag) {
    return Flag.ltrim('-').starts_with("include");
  });
}

class Provider {
public:
  Provider(PreambleStore &Store, const RunOptions &Options)
      : Store(Store), Options(Options) {}

  ProvidedPreambles run(llvm::ArrayRef<PreambleRequest> Requests) {
    for (const PreambleRequest &Each : Requests)
      findBest(Clients.emplace_back(clientFor(Each)));
    if (std::vector<Prefix> Shared = sharedPrefixes();
        !Shared.empty() && Store.isWritable()) {
      learnWeights(Shared);
      std::vector<Prefix> Chosen = choose();
      makeInChildren(Chosen, build, &Prefix::key);
      Provided.Built = llvm::count_if(Chosen, [&](Prefix Each) {
        const PreambleRecord *Made = Store.find(Each.key());
        return Made && !Made->Ast.empty();
      });
      if (!Chosen.empty())
        llvm::for_each(Clients, std::bind_front(&Provider::findBest, this));
    }
    for (const Client &Each : Clients)
      Provided.Records.push_back(Each.Best);
    return std::move(Provided);
  }

private:
  Client clientFor(const PreambleRequest &Request) {
    const PlannedUnit &Unit = *Request.Unit;
    const std::string &Root = Unit.Options.Root;
    if (!RunEdits) {
      RunEdits = std::make_shared<EditReach>(Root, Options.Edits);
      RunFiles = editedFileSystem(Root, Options.Edits);
    }
    Client Made{.Unit = &Unit, .Reach = RunEdits, .Parses = Request.Parses};
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = RunFiles;
    if (SourceTexts Edits = Unit.Options.EditedFiles; !Edits.empty()) {
      Edits.insert(Options.Edits.begin(), Options.Edits.end());
      Made.Reach = std::make_shared<EditReach>(Root, Edits);
      Files = editedFileSystem(Root, std::move(Edits));
    }
    // A pipe can be read only once.
    if (auto Status = Files->status(Unit.Command.File);
        !Status || !Status->isRegularFile())
      return Made;
    auto Source = Files->getBufferForFile(Unit.Command.File, /*FileSize=*/-1,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
    if (!Source)
      return Made;
    llvm::StringRef Text = (*Source)->getBuffer();
    for (llvm::StringRef Name : leadingIncludes(Text))
      Made.Includes.emplace_back(Name);
    Made.Keys = preambleKeys(Unit, Made.Includes);
    // A plain unit is never parsed for frames.
    Made.IsSurelyParsed = mentionsCoroutines(Text) ||
                          (!Unit.Options.Frames &&
                           (Request.IsNeeded || Unit.Options.AlwaysParse));
    return Made;
  }

  void findBest(Client &Each) {
    for (size_t Count = Each.Keys.size(); Count-- > Each.Uncovered;) {
      const PreambleRecord *Found = Store.find(Each.Keys[Count]);
      if (!Found)
        continue;
      if (!Found->Ast.empty() && !isReached(Each, *Found)) {
        Each.Best = Found;
        Each.Uncovered = Count + 1;
        return;
      }
      Each.Keys.resize(Count);
      // The cause may lie in any include, and each try costs a parse.
      if (Found->Ast.empty())
        Each.Parses = 1;
    }
  }

  bool isReached(const Client &Each, const PreambleRecord &Record) {
    auto [Entry, IsNew] = Reached.try_emplace({Each.Reach.get(), &Record});
    if (IsNew)
      Entry->second = !Each.Reach->seenBy(Record.Observations).empty();
    return Entry->second;
  }

  /// The longest that would be parsed more than once.
  std::vector<Prefix> sharedPrefixes() const {
    llvm::StringMap<unsigned> Parses;
    std::vector<Prefix> Prefixes;
    for (const Client &Each : Clients)
      for (size_t Count = Each.Uncovered; Count < Each.Keys.size(); ++Count)
        if (Count > 0 || forcesHeader(*Each.Unit))
          Parses[Prefixes.emplace_back(&Each, Count).key()] += Each.Parses;
    std::ranges::stable_sort(Prefixes, std::greater(), &Prefix::Count);
    llvm::StringSet<> Within;
    std::erase_if(Prefixes, [&](Prefix Each) {
      if (Parses[Each.key()] < 2 || Within.contains(Each.key()))
        return true;
      Within.insert_range(
          llvm::ArrayRef(Each.Of->Keys).slice(0, Each.Count + 1));
      return false;
    });
    return Prefixes;
  }

  void learnWeights(llvm::ArrayRef<Prefix> Prefixes) {
    std::vector<Prefix> Unknown;
    llvm::copy_if(Prefixes, std::back_inserter(Unknown),
                  [&](Prefix Each) { return !Store.find(Each.weightsKey()); });
    makeInChildren(Unknown, weigh, &Prefix::weightsKey);
    for (Prefix Each : Prefixes)
      if (const PreambleRecord *Found = Store.find(Each.weightsKey()))
        if (auto Known = llvm::expectedToOptional(
                unpackAsJson<std::vector<IncludeWeight>>(Found->Notes)))
          for (auto [Key, Weight] : llvm::zip(Each.Of->Keys, *Known))
            Weights[Key] = std::move(Weight);
  }

  std::vector<Prefix> choose() const {
    std::vector<PreambleUser> Users;
    std::vector<PreambleCandidate> Candidates;
    std::vector<Prefix> Prefixes;
    llvm::StringMap<size_t> Indices;
    for (const Client &Each : Clients) {
      PreambleUser &User = Users.emplace_back(Each.Parses);
      for (auto [Count, Key] : llvm::enumerate(Each.Keys)) {
        auto Weighed = Weights.find(Key);
        if (Weighed == Weights.end())
          break;
        const IncludeWeight &Weight = Weighed->second;
        if (llvm::any_of(Weight.Files, std::bind_front(&EditReach::isEdited,
                                                       Each.Reach.get())))
          break;
        if (Count < Each.Uncovered) {
          User.Covered = Weight.Tokens;
        } else if (Each.IsSurelyParsed || Weight.MentionsHandle) {
          auto [Index, IsNew] = Indices.try_emplace(Key, Candidates.size());
          if (IsNew) {
            Candidates.push_back({Weight.Tokens});
            Prefixes.push_back({&Each, Count});
          }
          Candidates[Index->second].Users.push_back(Users.size() - 1);
        }
      }
    }
    std::vector<Prefix> Chosen;
    for (size_t Index :
         choosePreambles(Candidates, std::move(Users), Store.MaxBytes))
      Chosen.push_back(Prefixes[Index]);
    return Chosen;
  }

  /// Where a child fails, the units are parsed whole and meet the cause.
  void makeInChildren(llvm::ArrayRef<Prefix> Wanted,
                      std::string (*Make)(Prefix),
                      const std::function<std::string(Prefix)> &KeyOf) {
    runInChildren(
        Wanted.size(), Options.Limits,
        [&](size_t Job) { return Make(Wanted[Job]); },
        [&](size_t Job, llvm::Expected<std::string> Answer) {
          std::optional<std::string> Encoded =
              llvm::expectedToOptional(std::move(Answer));
          if (!Encoded || Encoded->empty())
            return;
          Provided.HasStored = true;
          if (llvm::Error Unwritten = Store.store(KeyOf(Wanted[Job]), *Encoded))
            Provided.Error = toString(std::move(Unwritten));
        });
  }

  PreambleStore &Store;
  const RunOptions &Options;
  std::shared_ptr<EditReach> RunEdits;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> RunFiles;
  std::vector<Client> Clients;
  std::map<std::pair<const EditReach *, const PreambleRecord *>, bool> Reached;
  /// By the keys of their preambles.
  llvm::StringMap<IncludeWeight> Weights;
  ProvidedPreambles Provided;
};

} // namespace

ProvidedPreambles providePreambles(llvm::ArrayRef<PreambleRequest> Requests,
                                   PreambleStore &Store,
                                   const RunOptions &Options) {
  return Provider(Store, Options).run(Requests);
}

void pruneCache(const PreambleStore &Store, const RunOptions &Options) {
  CacheFolder(Options.CacheFolder)
      .prune(Options.CacheBytes - std::min(Options.CacheBytes, Store.prune()));
}

} // namespace awaitlens
