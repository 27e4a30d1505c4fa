#include "Inspect/Window.h"

namespace awaitlens::inspect {

Window::Window(const Target &From)
    : From(From), Words(Bytes / WordSize + Group) {
  for (const Range &Each : From.Writable)
    if (!Regions.empty() && Regions.back().End == Each.Begin)
      Regions.back().End = Each.End;
    else
      Regions.push_back(Each);
}

void Window::load(uint64_t Address) {
  assert(Address % WordSize == 0);
  const Range *Around = rangeAt(Regions, Address);
  uint64_t Wanted = Around ? std::min(Bytes, Around->End - Address) : WordSize;
  uint64_t Read =
      llvm::alignDown(From.readBytes(Address, Words.data(), Wanted), WordSize);
  if (Read == 0) {
    Read = std::min(Wanted, PageSize - Address % PageSize);
    std::fill_n(Words.begin(), Read / WordSize, 0);
    UnreadableBytes += Read;
  }
  Loaded = {Address, Address + Read};
}

} // namespace awaitlens::inspect
