#include "Lsp/DrawFindings.h"

#include "Config/Spelling.h"
#include "Driver/Fixes.h"
#include "Report/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "Json/JsonMapping.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

json::Object diagnostic(lsp::Range Where, Severity Level, StringRef Code,
                        StringRef Message) {
  using enum lsp::DiagnosticSeverity;
  constexpr lsp::DiagnosticSeverity Levels[] = {Information, Warning, Error};
  return json::Object{
      {"range", Where},
      {"severity", static_cast<int>(Levels[static_cast<size_t>(Level)])},
      {"source", "awaitlens"},
      {"code", Code.str()},
      {"message", validUtf8(Message)}};
}

json::Value diagnosticOf(const Finding &Found, const Document &Shown,
                         Places &Texts) {
  json::Array Story;
  auto Tell = [&](const Location &Where, StringRef Message) {
    const Location &Known = Where.File.empty() ? Found.Where : Where;
    const Document &Holder = Texts.documentOf(Known);
    Story.push_back(json::Object{
        {"location",
         json::Object{{"uri", Holder.Uri}, {"range", Holder.wordAt(Known)}}},
        {"message", validUtf8(Message)}});
  };
  for (const Note &Step : Found.Notes)
    Tell(Step.Where, Step.Message);
  if (!Found.Advice.empty())
    Tell(Found.Where, Found.Advice);
  json::Object Made = diagnostic(Shown.wordAt(Found.Where), Found.Level,
                                 nameOf(Found.Kind), Found.Message);
  Made["relatedInformation"] = std::move(Story);
  return Made;
}

lsp::TextEdit silence(const Finding &Found, const Document &Shown,
                      const std::string &Comment) {
  lsp::Position Word = Shown.positionOf(Found.Where);
  StringRef Line = Shown.line(Word.line).rtrim();
  // Such a line may end in a macro or in a raw string.
  if (Line.ends_with("\\") || Line.contains("R\""))
    return {Word, "/* " + Comment + " */ "};
  return {Shown.positionOf(Line.end() - Shown.text().data()), " // " + Comment};
}

} // namespace

json::Object codeAction(const std::string &Title, llvm::StringLiteral Kind,
                        const EditsByUri &Edits) {
  json::Object Changes;
  for (const auto &[Uri, InFile] : Edits)
    Changes[Uri] = InFile;
  return json::Object{{"title", validUtf8(Title)},
                      {"kind", Kind},
                      {"edit", json::Object{{"changes", std::move(Changes)}}}};
}

void drawFinding(const Finding &Found, const Document &Shown, Places &Texts,
                 Drawing &Drawn) {
  lsp::Range Where = Shown.wordAt(Found.Where);
  json::Value Diagnostic = diagnosticOf(Found, Shown, Texts);
  std::string Comment =
      "NOLINT(" + RulePrefix.str() + std::string(nameOf(Found.Kind)) + ")";
  json::Object Action =
      codeAction("Silence with " + Comment, "quickfix",
                 {{Shown.Uri, {silence(Found, Shown, Comment)}}});
  Action["diagnostics"] = json::Array{Diagnostic};
  Drawn.Actions.push_back({Where, std::move(Action)});
  Drawn.Diagnostics.push_back({Where, std::move(Diagnostic)});
  if (mayHaveFix(Found))
    Drawn.Prospects.push_back({Where});
}

void drawFix(const Finding &Found, const Document &Shown, Places &Texts,
             Drawing &Drawn) {
  assert(Found.Repair && "it has no fix");
  EditsByUri Edits;
  for (const TextEdit &Each : Found.Repair->Edits) {
    const Document &Holder = Texts.documentOf(Each.Begin);
    Edits[Holder.Uri].push_back(
        {{Holder.positionOf(Each.Begin), Holder.positionOf(Each.End)},
         validUtf8(Each.Text)});
  }
  json::Object Action =
      codeAction("Fix: " + Found.Repair->Description, "quickfix", Edits);
  Action["diagnostics"] = json::Array{diagnosticOf(Found, Shown, Texts)};
  Action["isPreferred"] = true;
  Drawn.Actions.push_back({Shown.wordAt(Found.Where), std::move(Action)});
}

void drawUnchecked(const UncheckedFunction &Subject, const Document &Shown,
                   Drawing &Drawn) {
  lsp::Range Where = Shown.wordAt(Subject.Where);
  Drawn.Diagnostics.push_back(
      {Where, diagnostic(Where, Severity::Note, "not-fully-checked",
                         describeUnchecked(Subject))});
}

Drawing drawFailure(const Document &Shown, StringRef Cause, StringRef Verdict) {
  // The compiler's own errors are clangd's to show, so the first is enough.
  llvm::Regex FirstError("^(.*):([0-9]+):([0-9]+): (fatal )?error: .*$",
                         llvm::Regex::Newline);
  Location Where;
  if (llvm::SmallVector<StringRef> Parts; FirstError.match(Cause, &Parts)) {
    Cause = Parts[0];
    if (llvm::sys::path::filename(Parts[1]) ==
        llvm::sys::path::filename(Shown.Path)) {
      llvm::to_integer(Parts[2], Where.Line, 10);
      llvm::to_integer(Parts[3], Where.Column, 10);
    }
  }
  lsp::Range Word = Shown.wordAt(Where);
  return {.Uri = Shown.Uri,
          .Diagnostics = {{Word, diagnostic(Word, Severity::Note, "failed-unit",
                                            (Verdict + ": " + Cause).str())}},
          .Failure = validUtf8(Cause)};
}

} // namespace awaitlens
