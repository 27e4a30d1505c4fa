#include "Config/Spelling.h"
#include "Report/ShortNames.h"
#include "Report/Show.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace awaitlens {
namespace {

using Matches = std::vector<const Coroutine *>;

/// Reads FILE:LINE or FILE:LINE:COLUMN.
std::optional<Location> parsePlace(llvm::StringRef Query) {
  Location Place;
  auto [Rest, Last] = Query.rsplit(':');
  if (Last.getAsInteger(10, Place.Line))
    return std::nullopt;
  auto [File, Middle] = Rest.rsplit(':');
  if (unsigned Line = 0; !Middle.getAsInteger(10, Line)) {
    Place.Column = std::exchange(Place.Line, Line);
    Rest = File;
  }
  while (Rest.consume_front("./") || Rest.consume_front("../"))
    ;
  Place.File = Rest;
  return Place;
}

/// Whether Whole is Tail, or Tail after a separator.
bool endsWithPart(llvm::StringRef Whole, llvm::StringRef Tail,
                  llvm::StringRef Separator) {
  return Whole.consume_back(Tail) &&
         (Whole.empty() || Whole.ends_with(Separator));
}

Matches matching(const Result &Document,
                 llvm::function_ref<bool(const Coroutine &)> Test) {
  Matches Found;
  for (const Coroutine &Coro : Document.Coroutines)
    if (Test(Coro))
      Found.push_back(&Coro);
  return Found;
}

/// Keeps those that pass, unless none does.
void prefer(Matches &Found, llvm::function_ref<bool(const Coroutine &)> Test) {
  auto Fails = [&](const Coroutine *Coro) { return !Test(*Coro); };
  if (!llvm::all_of(Found, Fails))
    llvm::erase_if(Found, Fails);
}

Matches findByPlace(const Result &Document, const Location &Place) {
  Matches Found = matching(Document, [&](const Coroutine &Coro) {
    return (endsWithPart(Coro.Where.File, Place.File, "/") ||
            endsWithPart(Place.File, Coro.Where.File, "/")) &&
           Coro.Where.Line <= Place.Line &&
           Place.Line <= std::max(Coro.Where.Line, Coro.End.Line);
  });
  prefer(Found, [&](const Coroutine &C) { return C.Where.File == Place.File; });
  // Of those around the line, the innermost begins last.
  const Matches Around = Found;
  prefer(Found, [&](const Coroutine &Coro) {
    return llvm::none_of(Around, [&](const Coroutine *Other) {
      return Other->Where.File == Coro.Where.File &&
             Other->Where.Line > Coro.Where.Line;
    });
  });
  prefer(Found,
         [&](const Coroutine &C) { return C.Where.Column == Place.Column; });
  return Found;
}

/// Whether Query is the name with its template arguments or parameters.
bool spellsFullName(llvm::StringRef FullName, llvm::StringRef Query) {
  size_t At = FullName.find(Query);
  if (At == llvm::StringRef::npos ||
      !(Query.contains('<') || Query.contains('(')))
    return false;
  return At == 0 || llvm::StringRef(": ").contains(FullName[At - 1]);
}

/// Whether Query is a lambda's label, or only what takes it.
bool spellsLabel(const Coroutine &Coro, llvm::StringRef Query) {
  if (!Coro.Label)
    return false;
  llvm::StringRef Taker = llvm::StringRef(*Coro.Label)
                              .slice(Coro.Name.size(), Coro.Label->size() - 1);
  return endsWithPart(*Coro.Label, Query, "::") || Taker == Query ||
         (Query.rsplit("::").second == Taker &&
          endsWithPart(Coro.Name, Query.rsplit("::").first.str() + "::<lambda>",
                       "::")) ||
         llvm::is_contained({Taker.take_until([](char Each) {
                               return Each == '(' || Each == '[';
                             }),
                             Taker.rsplit('.').second,
                             Taker.split('"').second.rsplit('"').first},
                            Query);
}

Matches findByName(const Result &Document, llvm::StringRef Query) {
  Query.consume_front("::");
  Matches Found = matching(Document, [&](const Coroutine &Coro) {
    return Coro.Symbol == Query || endsWithPart(Coro.Name, Query, "::");
  });
  if (Found.empty())
    Found = matching(Document, [&](const Coroutine &Coro) {
      return spellsLabel(Coro, Query);
    });
  if (Found.empty())
    Found = matching(Document, [&](const Coroutine &Coro) {
      return spellsFullName(Coro.FullName, Query) ||
             spellsFullName(fullLabel(Coro), Query);
    });
  prefer(Found, [&](const Coroutine &Coro) { return Coro.Name == Query; });
  prefer(Found, [](const Coroutine &Coro) { return !Coro.Library; });
  return Found;
}

std::string noMatch(const Result &Document, llvm::StringRef Query) {
  if (!Document.HasFrames)
    return "this result holds no frames; `audit --format=json` saves them";
  if (Document.Coroutines.empty())
    return "there are no coroutines in the input";
  if (parsePlace(Query))
    return "no coroutine at " + Query.str() + "; `awaitlens audit` lists them";
  std::vector<llvm::StringRef> Names;
  Names.reserve(Document.Coroutines.size());
  for (const Coroutine &Coro : Document.Coroutines)
    Names.emplace_back(Coro.label());
  return unknownName("coroutine", Query, Names);
}

llvm::Error checkUnambiguous(const Matches &Found, llvm::StringRef Query) {
  constexpr size_t MostListed = 20;
  std::set<std::pair<Location, llvm::StringRef>> Definitions;
  for (const Coroutine *Coro : Found)
    Definitions.emplace(Coro->Where, Coro->label());
  if (Definitions.size() == 1)
    return llvm::Error::success();
  std::string Message = "'" + printable(Query) + "' names " +
                        countOf(Definitions.size(), "coroutine") +
                        "; choose one by its name or place:";
  for (const auto &[Index, Each] : llvm::enumerate(Definitions)) {
    if (Index == MostListed)
      return llvm::createStringError(Message + "\n  ...");
    Message += "\n  " + printable(toString(Each.first) + "  " +
                                  shortenName(Each.second));
  }
  return llvm::createStringError(Message);
}

} // namespace

llvm::Expected<Matches> findCoroutine(const Result &Document,
                                      llvm::StringRef Query) {
  if (Query.empty())
    return llvm::createStringError("expected a coroutine's name or FILE:LINE");
  std::optional<Location> Place = parsePlace(Query);
  Matches Found =
      Place ? findByPlace(Document, *Place) : findByName(Document, Query);
  if (Found.empty())
    return llvm::createStringError(printable(noMatch(Document, Query)));
  if (llvm::Error Ambiguous = checkUnambiguous(Found, Query))
    return std::move(Ambiguous);
  llvm::stable_sort(Found, [](const Coroutine *A, const Coroutine *B) {
    return frameSize(*A) > frameSize(*B);
  });
  return Found;
}

} // namespace awaitlens
