#include "Inspect/Modules.h"

#include "llvm/Object/BuildID.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// Bytes that the target lacks, as a core lacks code, count as equal.
bool agrees(const Target &From, uint64_t Address, StringRef Expected) {
  std::string Found(Expected.size(), 0);
  Found.resize(From.readBytes(Address, Found.data(), Found.size()));
  return Expected.starts_with(Found);
}

/// By the segments and the build id, which stripping leaves as they are.
bool isLoaded(const Target &From, const Module &File) {
  for (const Elf::Elf_Phdr &Each : File.segments())
    if (Each.p_type == ELF::PT_NOTE &&
        !agrees(From, File.Bias + Each.p_vaddr,
                File.Bytes->getBuffer().substr(Each.p_offset, Each.p_filesz)))
      return false;
  const Elf::Elf_Ehdr &Header = File.Object->getELFFile().getHeader();
  if (File.IsProgram && File.Bias + Header.e_entry != From.Entry)
    return false;
  // Tools that rewrite a file may move its segments, and keep its id.
  return !object::getBuildID(File.Object.get()).empty() ||
         agrees(From, File.Begin + Header.e_phoff,
                File.Bytes->getBuffer().substr(
                    Header.e_phoff, Header.e_phnum * sizeof(Elf::Elf_Phdr)));
}

void readFunctions(Module &In) {
  In.IsStripped = In.Object->symbols().empty();
  StringRef Source;
  unsigned Unit = 0;
  for (object::ELFSymbolRef Each : In.IsStripped
                                       ? In.Object->getDynamicSymbolIterators()
                                       : In.Object->symbols()) {
    uint8_t Type = Each.getELFType();
    if (Type != ELF::STT_FILE && (Type != ELF::STT_FUNC || !Each.getSize()))
      continue;
    StringRef Name = expectedToOptional(Each.getName()).value_or("");
    if (Type == ELF::STT_FILE) {
      Source = Name;
      ++Unit;
    } else if (auto Value = expectedToOptional(Each.getValue())) {
      FunctionSymbol &Added = In.Functions.emplace_back(FunctionSymbol{
          {In.Bias + *Value, In.Bias + *Value + Each.getSize()}, Name});
      if (Each.getBinding() == ELF::STB_LOCAL && !Source.empty())
        std::tie(Added.Source, Added.Unit) = std::pair(Source, Unit);
    }
  }
}

Expected<Module> load(const Target &From, const MappedFile &File,
                      const std::string &Path, StringRef Name) {
  sys::fs::file_status Status;
  if (std::error_code Cause = sys::fs::status(Path, Status))
    return createStringError("cannot read " + Name + ": " + Cause.message());
  if (!is_regular_file(Status))
    return createStringError(Name + " is no regular file");
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return createStringError("cannot read " + Name + ": " +
                             Bytes.getError().message());
  if (Error Other = checkMachine((*Bytes)->getBuffer(), Name))
    return Other;
  auto Object = object::ELFObjectFile<ElfTypes>::create(**Bytes);
  if (!Object)
    return createStringError(Name +
                             " is damaged: " + toString(Object.takeError()));
  Module Made{File, Name.str(), File.contains(From.Entry)};
  Made.Built = Status.getLastModificationTime();
  Made.Bytes = std::move(*Bytes);
  Made.Object =
      std::make_unique<object::ELFObjectFile<ElfTypes>>(std::move(*Object));
  ArrayRef<Elf::Elf_Phdr> Segments = Made.segments();
  const auto *First = find_if(
      Segments, [](const auto &Each) { return Each.p_type == ELF::PT_LOAD; });
  if (First != Segments.end())
    Made.Bias = File.Begin - alignDown(uint64_t{First->p_vaddr}, PageSize);
  if (First == Segments.end() || !isLoaded(From, Made))
    return createStringError(Name + " does not match " + From.Name +
                             ", which was started from another build");
  readFunctions(Made);
  return Made;
}

/// From the first of its paths that works, or else with the last one's error.
Expected<Module> find(const Target &From, const MappedFile &File) {
  for (const std::string &Path : drop_end(File.Paths))
    if (auto Found = expectedToOptional(load(From, File, Path, File.Name)))
      return std::move(*Found);
  return load(From, File, File.Paths.back(), File.Name);
}

} // namespace

ArrayRef<Elf::Elf_Phdr> Module::segments() const {
  return expectedToOptional(Object->getELFFile().program_headers())
      .value_or(ArrayRef<Elf::Elf_Phdr>());
}

StringRef Module::code(Range Where) const {
  for (const Elf::Elf_Phdr &Each : segments())
    if (uint64_t Offset = Where.Begin - Bias - Each.p_vaddr;
        Each.p_type == ELF::PT_LOAD && Offset < Each.p_filesz)
      return Bytes->getBuffer().substr(Each.p_offset + Offset, Where.size());
  return {};
}

Expected<std::vector<Module>> loadModules(const Target &From,
                                          const std::string &Program,
                                          std::vector<std::string> &Notes) {
  std::vector<Module> Modules;
  for (const MappedFile &File : From.Files) {
    bool IsProgram = File.contains(From.Entry);
    auto Magic = From.read<std::array<char, 4>>(File.Begin);
    if (Magic && StringRef(Magic->data(), Magic->size()) != ELF::ElfMagic)
      continue;
    Expected<Module> Loaded = IsProgram && !Program.empty()
                                  ? load(From, File, Program, Program)
                                  : find(From, File);
    if (Loaded)
      Modules.push_back(std::move(*Loaded));
    else if (IsProgram)
      return Loaded.takeError();
    else if (std::string Cause = toString(Loaded.takeError()); Magic)
      Notes.push_back(Cause + "; any coroutines in it are not counted");
  }
  if (none_of(Modules, std::mem_fn(&Module::IsProgram)))
    return createStringError("cannot find the program in " + From.Name);
  return Modules;
}

} // namespace awaitlens::inspect
