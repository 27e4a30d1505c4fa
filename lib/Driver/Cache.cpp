#include "Driver/Cache.h"

#include "Driver/BuildId.h"
#include "Driver/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/SHA256.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"
#include "Json/Json.h"
#include <utime.h>

using llvm::StringRef;

namespace awaitlens {
namespace {

static_assert(LLVM_ENABLE_ZSTD, "awaitlens needs an LLVM that has zstd");

/// pruneCache removes only files whose names begin with this.
constexpr llvm::StringLiteral EntryPrefix = "/llvmcache-";

std::string number(uint64_t Value) {
  std::string Bytes(sizeof Value, '\0');
  llvm::support::endian::write64le(Bytes.data(), Value);
  return Bytes;
}

std::optional<uint64_t> takeNumber(StringRef &Bytes) {
  if (Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  uint64_t Value = llvm::support::endian::read64le(Bytes.data());
  Bytes = Bytes.drop_front(sizeof Value);
  return Value;
}

std::string field(StringRef Text) { return number(Text.size()) + Text.str(); }

StringRef takeField(StringRef &Bytes) {
  uint64_t Size = takeNumber(Bytes).value_or(0);
  return std::exchange(Bytes, Bytes.substr(Size)).take_front(Size);
}

} // namespace

std::string pack(StringRef Text) {
  llvm::SmallVector<uint8_t, 0> Bytes;
  llvm::compression::zstd::compress(
      llvm::arrayRefFromStringRef(Text), Bytes,
      llvm::compression::zstd::BestSpeedCompression);
  return number(Text.size()) + llvm::toStringRef(Bytes).str();
}

llvm::Expected<std::string> unpack(StringRef Packed) {
  size_t Size = takeNumber(Packed).value_or(0);
  std::string Text(Size, '\0');
  if (llvm::Error Damaged = llvm::compression::zstd::decompress(
          llvm::arrayRefFromStringRef(Packed),
          reinterpret_cast<uint8_t *>(Text.data()), Size))
    return Damaged;
  return Text;
}

std::string UnitRecord::encode() const {
  std::string Body =
      number(IsRepeatable) + field(Observations) + field(Outline) + Packed;
  return number(llvm::xxh3_64bits(Body)) + Body;
}

std::optional<UnitRecord> UnitRecord::decode(StringRef Bytes) {
  std::optional<uint64_t> Checksum = takeNumber(Bytes);
  if (Checksum != llvm::xxh3_64bits(Bytes))
    return std::nullopt;
  UnitRecord Record{.IsRepeatable = takeNumber(Bytes) == 1};
  Record.Observations = takeField(Bytes);
  Record.Outline = takeField(Bytes);
  Record.Packed = Bytes;
  return Record;
}

Cache::Cache(std::string Folder, uint64_t MaxBytes)
    : Folder(std::move(Folder)), MaxBytes(MaxBytes),
      Setting(field(buildIdentity())) {
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                           "OBJCPLUS_INCLUDE_PATH", "SDKROOT",
                           "SOURCE_DATE_EPOCH", "CLANG_NO_DEFAULT_CONFIG"})
    Setting += field(std::getenv(Name));
}

std::string Cache::keyOf(const PlannedUnit &Unit) const {
  const auto &[Directory, File, Flags, GccFlags, Notes, Gcc, Clang,
               ClangFlags] = Unit.Command;
  const AnalysisOptions &Options = Unit.Options;
  std::string Key =
      Setting + field(Directory) + field(File) + field(Options.Root) +
      field(Unit.ConfigText) + field(Options.DumpFlow) +
      field(Options.InferModels) + number(Options.Frames) +
      number(Options.Stack) + number(Options.SystemHeaders) +
      number(Options.HeaderFilter.has_value()) +
      field(Options.HeaderFilter.value_or("")) + number(Options.AlwaysParse) +
      number(Options.ExtendsRangeTemporaries.has_value()) +
      number(Options.ExtendsRangeTemporaries.value_or(false)) +
      field(Gcc ? Gcc->Path + ' ' + Gcc->Version : "") +
      field(Clang ? Clang->Path + ' ' + Clang->Version : "");
  for (const std::vector<std::string> *List :
       {&Flags, &GccFlags, &ClangFlags, &Notes, &Options.UnchosenSources}) {
    Key += number(List->size());
    for (const std::string &Word : *List)
      Key += field(Word);
  }
  for (const auto &[Name, Text] : Options.EditedFiles)
    Key += field(Name) + field(Text);
  if (!Options.ToRepair.empty())
    Key += toJson({.Findings = Options.ToRepair});
  if (llvm::any_of(Flags,
                   [](StringRef Flag) { return Flag.ends_with("=native"); }))
    Key += llvm::sys::getHostCPUName();
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(Key)),
                     /*LowerCase=*/true);
}

std::optional<UnitRecord> Cache::find(const PlannedUnit &Unit) {
  std::string Key = keyOf(Unit), File = Folder + EntryPrefix.str() + Key;
  auto Entry = llvm::MemoryBuffer::getFile(File, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/true,
                                           /*IsVolatile=*/true);
  StringRef Bytes = Entry ? (*Entry)->getBuffer() : "";
  if (!Bytes.consume_front(Key))
    return std::nullopt;
  std::optional<UnitRecord> Record = UnitRecord::decode(Bytes);
  if (!Record)
    return std::nullopt;
  std::optional<std::string> Observations =
      llvm::expectedToOptional(unpack(Record->Observations));
  if (!Observations || !Checker.stillHold(*Observations))
    return std::nullopt;
  // Pruning goes by the time of access, which many mounts do not keep.
  utime(File.c_str(), nullptr);
  return Record;
}

llvm::Error Cache::store(const PlannedUnit &Unit, const UnitRecord &Record) {
  if (std::error_code Cause = llvm::sys::fs::create_directories(Folder))
    return llvm::createStringError(Folder + ": " + Cause.message());
  std::string Key = keyOf(Unit);
  return replaceFile(
      Folder + EntryPrefix.str() + Key,
      [&](llvm::raw_ostream &OS) { OS << Key << Record.encode(); },
      Durability::None);
}

void Cache::prune() const {
  constexpr std::chrono::days Unused(30);
  llvm::pruneCache(Folder, {.Interval = std::chrono::seconds(0),
                            .Expiration = Unused,
                            .MaxSizeBytes = MaxBytes});
}

} // namespace awaitlens
