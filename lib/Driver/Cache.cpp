#include "Driver/Cache.h"

#include "Driver/Fields.h"
#include "Driver/Keys.h"

using llvm::StringRef;

namespace awaitlens {

std::string UnitRecord::encode() const {
  return withChecksum(number(IsRepeatable) + field(Observations) +
                      field(Outline) + Packed);
}

std::optional<UnitRecord> UnitRecord::decode(StringRef Bytes) {
  if (!takeChecksum(Bytes))
    return std::nullopt;
  UnitRecord Record{.IsRepeatable = takeNumber(Bytes) == 1};
  Record.Observations = takeField(Bytes);
  Record.Outline = takeField(Bytes);
  Record.Packed = Bytes;
  return Record;
}

std::optional<UnitRecord> Cache::read(StringRef Key) const {
  std::optional<CacheFolder::Entry> Entry =
      Folder.read(Key, CacheFolder::Access::Copy);
  return Entry ? UnitRecord::decode(Entry->Bytes) : std::nullopt;
}

std::optional<UnitRecord> Cache::find(const PlannedUnit &Unit) {
  std::string Key = resultKey(Unit);
  std::optional<UnitRecord> Record = read(Key);
  if (!Record || !Disk.stillHold(Record->Observations))
    return std::nullopt;
  Folder.markUsed(Key);
  return Record;
}

bool Cache::isOnlySourceChanged(const PlannedUnit &Unit) {
  std::optional<UnitRecord> Record = read(resultKey(Unit));
  return Record && Disk.stillHold(Record->Observations, Unit.Command.File) &&
         !Disk.stillHold(Record->Observations);
}

llvm::Error Cache::store(const PlannedUnit &Unit, const UnitRecord &Record) {
  return Folder.write(resultKey(Unit), Record.encode());
}

} // namespace awaitlens
