#include "Driver/PreambleStore.h"

#include "Driver/Fields.h"

namespace awaitlens {

std::string PreambleRecord::encode() const {
  // The AST comes first, where it is aligned.
  return withChecksum(field(Ast) + field(Observations) + field(Notes));
}

std::optional<Preamble> PreambleRecord::preamble() const {
  Preamble Loaded{Ast};
  if (llvm::errorToBool(
          unpackAsJson<PreambleNotes>(Notes).moveInto(Loaded.Notes)))
    return std::nullopt;
  return Loaded;
}

PreambleStore::PreambleStore(const std::string &CachePath, uint64_t CacheBytes,
                             ObservationChecker &Disk)
    : MaxBytes(CacheBytes / 2), Folder(CachePath + "/preambles"), Disk(Disk) {}

std::optional<PreambleStore::Opened>
PreambleStore::open(const std::string &Key) const {
  std::optional<CacheFolder::Entry> Entry =
      Folder.read(Key, CacheFolder::Access::Map);
  if (!Entry || !takeChecksum(Entry->Bytes))
    return std::nullopt;
  PreambleRecord Record{takeField(Entry->Bytes), takeField(Entry->Bytes),
                        takeField(Entry->Bytes)};
  if (!Disk.stillHold(Record.Observations))
    return std::nullopt;
  Folder.markUsed(Key);
  // The checksum has made all of it resident.
  Entry->File->dontNeedIfMmap();
  return Opened{std::move(Entry->File), Record};
}

const PreambleRecord *PreambleStore::find(const std::string &Key) {
  auto [Entry, IsNew] = Known.try_emplace(Key);
  if (IsNew)
    Entry->second = open(Key);
  return Entry->second ? &Entry->second->Record : nullptr;
}

llvm::Error PreambleStore::store(const std::string &Key,
                                 llvm::StringRef Encoded) {
  assert(!find(Key) && "somebody may hold the old record");
  Known.erase(Key);
  return Folder.write(Key, Encoded);
}

uint64_t PreambleStore::prune() const {
  Folder.prune(MaxBytes);
  return Folder.size();
}

} // namespace awaitlens
