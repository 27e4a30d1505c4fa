// All that depends on the processor. Only x86-64 is known.
#ifndef AWAITLENS_INSPECT_MACHINE_H
#define AWAITLENS_INSPECT_MACHINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Object/ELF.h"
#include "llvm/TargetParser/Triple.h"
#include <array>

namespace awaitlens::inspect {

using ElfTypes = llvm::object::ELF64LE;
using Elf = llvm::object::ELFFile<ElfTypes>;

inline constexpr llvm::Triple::ArchType Architecture = llvm::Triple::x86_64;
inline constexpr uint64_t WordSize = 8;
inline constexpr uint64_t PageSize = 4096;
inline constexpr unsigned AddressBits = 47;
/// A function may use this much below the stack pointer.
inline constexpr uint64_t RedZone = 128;

/// By DWARF's numbers.
using Registers = std::array<uint64_t, 17>;
inline constexpr unsigned StackPointer = 7;
inline constexpr unsigned ProgramCounter = 16;

/// The words of the kernel's general registers, in ptrace and in a core.
inline constexpr size_t KernelRegisterCount = 27;
/// Where they lie in an NT_PRSTATUS note.
inline constexpr size_t RegistersInStatus = 112;

struct Thread {
  Registers Values{};
  /// Its thread-local variables lie just below.
  uint64_t ThreadPointer = 0;
};

Thread threadOf(llvm::ArrayRef<uint64_t> KernelRegisters);

/// Fails unless the bytes begin an ELF file for this processor.
llvm::Error checkMachine(llvm::StringRef Bytes, llvm::StringRef Name);

/// Whether an instruction among these may have Value as its operand.
bool mentionsConstant(llvm::StringRef Code, uint32_t Value);

} // namespace awaitlens::inspect

#endif
