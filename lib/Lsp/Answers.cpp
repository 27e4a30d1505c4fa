#include "Lsp/Answers.h"

using namespace std::chrono_literals;

namespace awaitlens {
namespace {

/// An editor shows hovers and actions when all its servers have answered, so a
/// wait here holds up clangd's. The job goes on, for the next request.
constexpr auto WaitOnOffChance = 2s, WaitForProspect = 30s;

bool mayWait(const Question &Asked, Clock::duration Longest) {
  return Clock::now() - Asked.Asked < Longest;
}

/// No text can close a fence that is longer than its runs of backticks.
std::string fenced(llvm::StringRef Text) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += '`';
  return Fence + "text\n" + Text.str() + Fence;
}

/// Absent if the request does not say which kinds it wants.
std::optional<bool> namesKind(const Question &Asked, llvm::StringRef Kind) {
  const json::Array *Only =
      memberAt(Asked.Parameters, {"context", "only"}).getAsArray();
  if (!Only || Only->empty())
    return std::nullopt;
  return llvm::any_of(*Only, [&](const json::Value &Each) {
    std::optional<llvm::StringRef> Name = Each.getAsString();
    return Name && (Kind == *Name || Kind.starts_with(Name->str() + '.'));
  });
}

/// False if it has to wait.
bool addQuickFixes(Workbench &Bench, const Question &Asked,
                   json::Array &Actions) {
  const Drawing *Findings = Bench.findings(Asked.Uri);
  if (!Findings)
    return !mayWait(Asked, namesKind(Asked, "quickfix") ? WaitForProspect
                                                        : WaitOnOffChance);
  if (anyOnLines(Findings->Prospects, Asked.Where) &&
      !Bench.demand(Asked.Uri, Extra::Fixes) && mayWait(Asked, WaitForProspect))
    return false;
  for (const Drawing *Each : {Bench.ready(Asked.Uri, Extra::Fixes), Findings,
                              Bench.ready(Asked.Uri, Extra::Frames)})
    if (Each)
      appendValues(Each->Actions, Actions, Asked.Where);
  return true;
}

/// Edits are measured by compiling them, so only when a person asks for them.
bool addShrinking(Workbench &Bench, const Question &Asked,
                  json::Array &Actions) {
  constexpr int64_t Automatic = 2;
  const json::Value &Context = memberAt(Asked.Parameters, {"context"});
  const json::Array *Diagnostics =
      memberAt(Context, {"diagnostics"}).getAsArray();
  bool IsNamed = namesKind(Asked, "refactor.rewrite").has_value();
  if (memberAt(Context, {"triggerKind"}).getAsInteger() != Automatic &&
      (IsNamed || !Diagnostics || Diagnostics->empty())) {
    const Drawing *Frames = Bench.demand(Asked.Uri, Extra::Frames);
    if (!Frames)
      return !mayWait(Asked, IsNamed ? WaitForProspect : WaitOnOffChance);
    if ((IsNamed ? !Frames->Prospects.empty()
                 : anyOnLines(Frames->Prospects, Asked.Where)) &&
        !Bench.demand(Asked.Uri, Extra::Shrinking))
      return !mayWait(Asked, WaitForProspect);
  }
  if (const Drawing *Edits = Bench.ready(Asked.Uri, Extra::Shrinking))
    appendValues(Edits->Actions, Actions, Asked.Where);
  return true;
}

} // namespace

const json::Value &memberAt(const json::Value &Object,
                            std::initializer_list<llvm::StringRef> Keys) {
  static const json::Value Null = nullptr;
  const json::Value *Reached = &Object;
  for (llvm::StringRef Key : Keys) {
    const json::Object *Members = Reached->getAsObject();
    Reached = Members ? Members->get(Key) : nullptr;
    if (!Reached)
      return Null;
  }
  return *Reached;
}

std::optional<json::Value> answerLenses(Workbench &Bench,
                                        const Question &Asked) {
  const Drawing *Frames = Bench.demand(Asked.Uri, Extra::Frames);
  if (!Frames)
    return std::nullopt;
  json::Array Lenses;
  appendValues(Frames->Lenses, Lenses);
  return json::Value(std::move(Lenses));
}

std::optional<json::Value> answerHints(Workbench &Bench,
                                       const Question &Asked) {
  const Drawing *Frames = Bench.demand(Asked.Uri, Extra::Frames);
  if (!Frames)
    return std::nullopt;
  json::Array Hints;
  appendValues(Frames->Hints, Hints, Asked.Where);
  return json::Value(std::move(Hints));
}

std::optional<json::Value> answerHover(Workbench &Bench,
                                       const Question &Asked) {
  const Drawing *Frames = Bench.demand(Asked.Uri, Extra::Frames);
  if (!Frames && mayWait(Asked, WaitOnOffChance))
    return std::nullopt;
  for (const Anchored &Each :
       Frames ? llvm::ArrayRef(Frames->Hovers) : llvm::ArrayRef<Anchored>())
    if (Each.Where.contains(Asked.Where.start)) {
      llvm::StringRef Text = *Each.Value.getAsString();
      return json::Object{
          {"range", Each.Where},
          {"contents",
           Asked.TakesMarkdown
               ? lsp::MarkupContent{lsp::MarkupKind::Markdown, fenced(Text)}
               : lsp::MarkupContent{lsp::MarkupKind::PlainText, Text.str()}}};
    }
  return json::Value(nullptr);
}

std::optional<json::Value> answerActions(Workbench &Bench,
                                         const Question &Asked) {
  json::Array Actions;
  if ((namesKind(Asked, "quickfix") != false &&
       !addQuickFixes(Bench, Asked, Actions)) ||
      (namesKind(Asked, "refactor.rewrite") != false &&
       !addShrinking(Bench, Asked, Actions)))
    return std::nullopt;
  return json::Value(std::move(Actions));
}

} // namespace awaitlens
