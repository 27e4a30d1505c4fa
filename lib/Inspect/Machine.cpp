#include "Inspect/Machine.h"

using namespace llvm;

namespace awaitlens::inspect {

Thread threadOf(ArrayRef<uint64_t> KernelRegisters) {
  assert(KernelRegisters.size() == KernelRegisterCount);
  constexpr Registers Places = {10, 12, 11, 5, 13, 14, 4, 19, 9,
                                8,  7,  6,  3, 2,  1,  0, 16};
  constexpr size_t FsBase = 21;
  Thread Made{.ThreadPointer = KernelRegisters[FsBase]};
  for (auto [Value, Place] : zip_equal(Made.Values, Places))
    Value = KernelRegisters[Place];
  return Made;
}

Error checkMachine(StringRef Bytes, StringRef Name) {
  if (!Bytes.starts_with(ELF::ElfMagic))
    return createStringError(Name + " is no ELF file");
  if (Bytes.size() < sizeof(Elf::Elf_Ehdr))
    return createStringError(Name + " is truncated");
  bool IsLittle = Bytes[ELF::EI_DATA] == ELF::ELFDATA2LSB;
  bool IsWide = Bytes[ELF::EI_CLASS] == ELF::ELFCLASS64;
  uint16_t Machine = support::endian::read16(
      Bytes.data() + offsetof(ELF::Elf64_Ehdr, e_machine),
      IsLittle ? endianness::little : endianness::big);
  if (Machine == ELF::EM_X86_64 && IsLittle && IsWide)
    return Error::success();
  return createStringError(Name + " is for " + (IsWide ? "64" : "32") +
                           "-bit " + ELF::convertEMachineToArchName(Machine) +
                           ", and inspect knows only 64-bit x86_64");
}

bool mentionsConstant(StringRef Code, uint32_t Value) {
  std::array<char, 4> Long;
  support::endian::write32le(Long.data(), Value);
  // Code that is optimised for size pushes a small constant.
  std::array<char, 2> Pushed = {0x6A, Long[0]};
  return Code.contains(StringRef(Long.data(), Long.size())) ||
         (Value < 128 &&
          Code.contains(StringRef(Pushed.data(), Pushed.size())));
}

} // namespace awaitlens::inspect
