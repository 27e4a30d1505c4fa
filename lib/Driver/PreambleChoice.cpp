#include "Driver/PreambleChoice.h"

#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

// Costs are in the time that it takes to parse a token, as measured on Asio
// and on the standard library.
constexpr double BuildingPerToken = 1.25, LoadingPerToken = 0.25;
constexpr double BuildingAtLeast = 50'000, LoadingAtLeast = 20'000;
constexpr uint64_t BytesPerToken = 40;

double savingOf(uint64_t Tokens) {
  return std::max(0.0, (1 - LoadingPerToken) * Tokens - LoadingAtLeast);
}

double gainOf(const PreambleCandidate &Candidate,
              llvm::ArrayRef<PreambleUser> Users) {
  double Gain = -BuildingPerToken * Candidate.Tokens - BuildingAtLeast;
  for (size_t Index : Candidate.Users)
    if (const PreambleUser &Each = Users[Index];
        Candidate.Tokens > Each.Covered)
      Gain +=
          Each.Parses * (savingOf(Candidate.Tokens) - savingOf(Each.Covered));
  return Gain;
}

} // namespace

std::vector<size_t>
choosePreambles(llvm::ArrayRef<PreambleCandidate> Candidates,
                std::vector<PreambleUser> Users, uint64_t Room) {
  for (std::vector<size_t> Chosen;;) {
    std::optional<size_t> Best;
    double BestGain = 0;
    for (auto [Index, Each] : llvm::enumerate(Candidates))
      if (double Gain = gainOf(Each, Users);
          Gain > BestGain && Each.Tokens * BytesPerToken <= Room) {
        Best = Index;
        BestGain = Gain;
      }
    if (!Best)
      return Chosen;
    const PreambleCandidate &Built = Candidates[Chosen.emplace_back(*Best)];
    Room -= Built.Tokens * BytesPerToken;
    for (size_t Index : Built.Users)
      Users[Index].Covered = std::max(Users[Index].Covered, Built.Tokens);
  }
}

} // namespace awaitlens
