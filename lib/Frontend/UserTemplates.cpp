#include "Frontend/UserTemplates.h"

#include "Extract/Syntax.h"
#include "Extract/TaskTypes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Whether it is declared inside a library's namespace, class or template.
bool extendsLibrary(const FunctionDecl &Function) {
  for (const DeclContext *Outer = &Function; !Outer->isTranslationUnit();
       Outer = Outer->getParent()) {
    const Decl *First = cast<Decl>(Outer)->getCanonicalDecl();
    if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(First))
      First = Special->getSpecializedTemplate();
    if (isLibrary(*First))
      return true;
  }
  return false;
}

struct TemplateFinder : DynamicRecursiveASTVisitor {
  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->isTemplated() && Function->doesThisDeclarationHaveABody()) {
      Found = true;
      ExtendsLibrary |= extendsLibrary(*Function);
    }
    return true;
  }
  /// The rules ask which members of a task or an awaiter are in use, and that
  /// may be by a library's template alone.
  bool VisitFieldDecl(FieldDecl *Field) override {
    Found |= isHandle(Field->getType());
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  bool Found = false;
  bool ExtendsLibrary = false;
};

ArrayRef<TemplateArgument> argumentsOf(const Decl &Named) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Named))
    return Class->getTemplateArgs().asArray();
  if (const auto *Data = dyn_cast<VarTemplateSpecializationDecl>(&Named))
    return Data->getTemplateArgs().asArray();
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (Function && Function->getTemplateSpecializationArgs())
    return Function->getTemplateSpecializationArgs()->asArray();
  return {};
}

} // namespace

void UserTemplates::note(const Decl &TopLevel) {
  if (Noted.ExtendsLibrary || isLibrary(TopLevel))
    return;
  TemplateFinder Finder;
  Finder.TraverseDecl(const_cast<Decl *>(&TopLevel));
  Noted.HasAny |= Finder.Found;
  Noted.ExtendsLibrary |= Finder.ExtendsLibrary;
}

bool UserTemplates::mayBeReachedFrom(const Decl &Instantiation) {
  return Noted.ExtendsLibrary || (Noted.HasAny && involvesUser(Instantiation));
}

bool UserTemplates::mayCompleteClass(const Decl &Instantiation) {
  if (Complete.contains(&Instantiation))
    return false;
  const auto *Outer = dyn_cast<CXXRecordDecl>(Instantiation.getDeclContext());
  if ((Outer && mayCompleteClass(*Outer)) ||
      any_of(argumentsOf(Instantiation), [&](const TemplateArgument &Each) {
        return mayCompleteClass(Each);
      }))
    return true;
  Complete.insert(&Instantiation);
  return false;
}

bool UserTemplates::mayCompleteClass(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return any_of(Argument.pack_elements(), [&](const TemplateArgument &Each) {
      return mayCompleteClass(Each);
    });
  const CXXRecordDecl *Class = Argument.getKind() == TemplateArgument::Type
                                   ? Argument.getAsType()->getAsCXXRecordDecl()
                                   : nullptr;
  return Class && ((isa<ClassTemplateSpecializationDecl>(Class) &&
                    !Class->hasDefinition()) ||
                   mayCompleteClass(*Class));
}

bool UserTemplates::involvesUser(const Decl &Named) {
  if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(Named))
    return false;
  if (auto Known = Involved.find(&Named); Known != Involved.end())
    return Known->second;
  bool Result =
      !isLibrary(Named) || involvesUser(*cast<Decl>(Named.getDeclContext())) ||
      any_of(argumentsOf(Named),
             [&](const TemplateArgument &Each) { return involvesUser(Each); });
  // A friend defined in a class template is not its member.
  if (!Result && Named.getFriendObjectKind() != Decl::FOK_None)
    Result = involvesUser(*cast<Decl>(Named.getLexicalDeclContext()));
  return Involved[&Named] = Result;
}

bool UserTemplates::involvesUser(QualType Type) {
  const clang::Type &Bare =
      *Type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (const TagDecl *Tag = Bare.getAsTagDecl())
    return involvesUser(*Tag);
  if (const auto *Function = dyn_cast<FunctionProtoType>(&Bare))
    return involvesUser(Function->getReturnType()) ||
           any_of(Function->param_types(),
                  [&](QualType Each) { return involvesUser(Each); });
  if (const auto *Member = dyn_cast<MemberPointerType>(&Bare);
      Member && involvesUser(*Member->getMostRecentCXXRecordDecl()))
    return true;
  QualType Pointee = Bare.getPointeeType();
  return !Pointee.isNull() && involvesUser(Pointee);
}

bool UserTemplates::involvesUser(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return involvesUser(Argument.getAsType());
  case TemplateArgument::Integral:
    return involvesUser(Argument.getIntegralType());
  case TemplateArgument::Template:
    return involvesUser(*Argument.getAsTemplate().getAsTemplateDecl());
  case TemplateArgument::Pack:
    return any_of(Argument.pack_elements(), [&](const TemplateArgument &Each) {
      return involvesUser(Each);
    });
  default:
    return true;
  }
}

} // namespace awaitlens
