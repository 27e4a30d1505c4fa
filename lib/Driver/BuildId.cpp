#include "Driver/BuildId.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include <link.h>

namespace awaitlens {
namespace {

/// The digest that the linker left in a loaded object, if it left one.
llvm::StringRef linkerDigest(const dl_phdr_info &Object) {
  for (const ElfW(Phdr) &Segment :
       llvm::ArrayRef(Object.dlpi_phdr, Object.dlpi_phnum)) {
    if (Segment.p_type != PT_NOTE)
      continue;
    llvm::StringRef Notes(
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives a number.
        reinterpret_cast<const char *>(Object.dlpi_addr + Segment.p_vaddr),
        Segment.p_memsz);
    while (Notes.size() >= sizeof(ElfW(Nhdr))) {
      const auto &Note = *reinterpret_cast<const ElfW(Nhdr) *>(Notes.data());
      Notes = Notes.substr(sizeof Note + llvm::alignTo(Note.n_namesz, 4));
      if (Note.n_type == NT_GNU_BUILD_ID)
        return Notes.take_front(Note.n_descsz);
      Notes = Notes.substr(llvm::alignTo(Note.n_descsz, 4));
    }
  }
  return {};
}

int addObject(dl_phdr_info *Object, size_t, void *Collected) {
  std::string &Identity = *static_cast<std::string *>(Collected);
  llvm::StringRef Name = Object->dlpi_name;
  // The kernel's own object has no path, and no bearing on a result.
  if (!Name.empty() && !Name.contains('/'))
    return 0;
  llvm::StringRef Digest = linkerDigest(*Object);
  Identity += Digest;
  llvm::sys::fs::file_status File;
  if (Digest.empty() &&
      !llvm::sys::fs::status(Name.empty() ? "/proc/self/exe" : Name, File))
    Identity += std::to_string(
        File.getLastModificationTime().time_since_epoch().count());
  return 0;
}

} // namespace

std::string buildIdentity() {
  std::string Identity;
  dl_iterate_phdr(addObject, &Identity);
  return Identity;
}

} // namespace awaitlens
