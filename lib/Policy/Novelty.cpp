#include "Policy/Novelty.h"
#include "Policy/Identity.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

enum Trait : unsigned { SameFile = 1, SameCode = 2, SameSignature = 4 };

/// Any one trait may change. The closest pairs are made first, so that of
/// several findings that are alike, the one left over is the new one.
constexpr unsigned Likenesses[] = {SameFile | SameCode | SameSignature,
                                   SameCode | SameSignature,
                                   SameFile | SameCode, //
                                   SameFile | SameSignature};

struct Described {
  const Finding *Found;
  std::string File, Code, Signature;

  unsigned traitsSharedWith(const Described &Other) const {
    return (File == Other.File ? SameFile : 0) |
           (Code == Other.Code ? SameCode : 0) |
           (Signature == Other.Signature ? SameSignature : 0);
  }
};

/// By rule, function and subject.
std::map<std::string, std::vector<Described>>
describe(FindingsOfVersion &Version,
         const std::map<std::string, std::string> &Renamed) {
  std::map<std::string, std::vector<Described>> Groups;
  for (const Finding &Each : Version.Findings) {
    auto Later = Renamed.find(Each.Where.File);
    Groups[identity(nameOf(Each.Kind), "", Each.Function, Each.Subject)]
        .push_back({&Each,
                    Later == Renamed.end() ? Each.Where.File : Later->second,
                    withoutSpaces(Version.Sources.line(Each.Where)),
                    withoutSpaces(Each.Signature.value_or(""))});
  }
  // A frame takes the smallest old one that it fits, and leaves the larger.
  for (std::vector<Described> &Alike : llvm::make_second_range(Groups))
    std::ranges::stable_sort(
        Alike, {}, [](const Described &Each) { return Each.Found->Bytes; });
  return Groups;
}

} // namespace

std::set<std::string>
findOldFindings(FindingsOfVersion Old, FindingsOfVersion New,
                const std::map<std::string, std::string> &Renamed) {
  std::set<std::string> Continued;
  auto Unclaimed = describe(Old, Renamed);
  for (const auto &[Key, Today] : describe(New, {})) {
    std::vector<Described> &Earlier = Unclaimed[Key];
    for (unsigned Wanted : Likenesses)
      for (const Described &Each : Today) {
        assert(!Each.Found->Fingerprint.empty() && "it was not selected");
        auto Twin = llvm::find_if(Earlier, [&](const Described &Other) {
          return (Each.traitsSharedWith(Other) & Wanted) == Wanted &&
                 Each.Found->Bytes <= Other.Found->Bytes;
        });
        if (Twin != Earlier.end() &&
            Continued.insert(Each.Found->Fingerprint).second)
          Earlier.erase(Twin);
      }
  }
  return Continued;
}

} // namespace awaitlens
