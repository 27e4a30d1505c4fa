#include "Config/InputFile.h"
#include "Inspect/Snapshot.h"
#include "Json/JsonMapping.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

constexpr RequiredKey RequiredKeys[] = {
    {"", "schema_version"}, {"", "coroutines"}, {"", "stacks"}};

bool hasSoundIndices(const Snapshot &Read) {
  auto IsSound = [&](const Position &At) {
    return At.Coroutine < Read.Coroutines.size() &&
           (!At.State ||
            *At.State < Read.Coroutines[At.Coroutine].States.size());
  };
  return all_of(Read.Leaked, IsSound) &&
         (!Read.Frames || all_of(*Read.Frames, IsSound)) &&
         all_of(Read.Stacks, [&](const AsyncStack &Each) {
           return all_of(Each.Frames, IsSound);
         });
}

} // namespace

void writeSnapshotJson(const Snapshot &Taken, raw_ostream &OS) {
  writeAsJson(Taken, OS);
  OS << '\n';
}

Expected<Snapshot> readSnapshot(StringRef Path) {
  Expected<std::string> Text = readInputFile(Path, MaxJsonBytes);
  if (!Text)
    return Text.takeError();
  Snapshot Read;
  std::string Cause =
      toString(parseVersionedJson(*Text, jsonTarget(Read), RequiredKeys,
                                  "schema_version", SnapshotVersion));
  if (Cause.empty() && !hasSoundIndices(Read))
    Cause = "it refers to a coroutine or a state that it does not have";
  if (!Cause.empty())
    return createStringError(
        Path +
        " is no snapshot of `awaitlens inspect --format=json`: " + Cause);
  return Read;
}

} // namespace awaitlens::inspect
