// The frame types that GCC describes in an object file.
#ifndef AWAITLENS_LAYOUT_GCC_DWARFFRAMES_H
#define AWAITLENS_LAYOUT_GCC_DWARFFRAMES_H

#include "llvm/Support/Error.h"
#include <vector>

namespace awaitlens {

struct DwarfField {
  /// GCC's name for it, such as "x_2_3" or "Aw0_3_4".
  std::string Name;
  /// Its class's own name, without template arguments, if it has one.
  std::string ClassName;
  std::string Type;
  uint64_t Offset = 0;
  uint64_t Size = 0;
  bool HoldsPointer = false;

  bool operator==(const DwarfField &) const = default;
};

struct DwarfFrame {
  /// As GCC mangles it.
  std::string Symbol;
  /// A place within the coroutine. The file is without its folder.
  std::string FileName;
  unsigned Line = 0;
  unsigned Column = 0;
  uint64_t Size = 0;
  /// Given only where it is more than the fields' types ask for by nature.
  uint64_t Align = 1;
  /// In offset order.
  std::vector<DwarfField> Fields;
};

/// Takes the bytes of an object file that GCC made for link-time optimisation.
llvm::Expected<std::vector<DwarfFrame>> readDwarfFrames(std::string ObjectFile);

} // namespace awaitlens

#endif
