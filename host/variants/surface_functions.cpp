#include "surface_functions.h"

#include <fmt/core.h>

#include <functional>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

using hlsl::Function;
using Parameters = std::vector<hlsl::Variable*>;

class Finder {
 public:
  Finder(const SurfaceProgram& surface, const hlsl::Tree& code) : surface_(surface), code_(code) {}

  SurfaceFunctions run() {
    if (code_.structs.contains("appdata_full")) found_.vertex = code_.structs.at("appdata_full");
    find_surface();
    find_lighting();
    if (!surface_.final_color.empty()) find_final_color();
    if (!surface_.vertex.empty()) find_modifier();
    if (!surface_.tessellate.empty()) find_factors();
    if (found_.vertex == nullptr)
      fail(surface_.where, "there is no struct 'appdata_full'", kSurfaceFunctionRule);
    return found_;
  }

 private:
  static bool is_struct(const hlsl::Variable* parameter) {
    return parameter->type->kind == hlsl::Type::Kind::Struct;
  }

  // The last overload of `name` whose parameters fit. Throws `Error` if none does; `role` and
  // `form`, a parameter list that would fit, are for the message.
  const Function& find(std::string_view role, const std::string& name, const std::string& form,
                       const std::function<bool(const Parameters&)>& fits) const {
    const Function* best = nullptr;
    bool defined = false;
    std::vector<std::string_view> others;
    for (const Function& function : code_.functions) {
      defined |= function.name == name;
      if (function.name == name && fits(function.parameters)) best = &function;
      others.emplace_back(function.name);
    }
    if (best != nullptr) return *best;
    const std::string nearest = defined ? "" : suggest(name, others);
    fail(surface_.where,
         fmt::format("the {} function '{}' {}", role, name,
                     defined ? "has the wrong parameters" : "is not defined"),
         kSurfaceFunctionRule,
         nearest.empty() ? fmt::format("define it as {}({})", name, form) : nearest);
  }

  void find_surface() {
    const Function& function = find(
        "surface", surface_.function, "Input IN, inout SurfaceOutput o", [&](const Parameters& p) {
          return p.size() == 2 && is_struct(p[0]) && is_struct(p[1]) && p[1]->is_out;
        });
    found_.input = function.parameters[0]->type;
    found_.output = function.parameters[1]->type;
    for (const char* name : {"Albedo", "Normal", "Emission", "Alpha"}) {
      if (found_.output->member(name) != nullptr) continue;
      fail(surface_.where,
           fmt::format("the output struct '{}' has no member '{}'", found_.output->name, name),
           kSurfaceFunctionRule, "every surface has Albedo, Normal, Emission and Alpha");
    }
    found_.writes_normal = writes_member(function, *found_.output, "Normal");
  }

  void find_lighting() {
    const std::string name = "Lighting" + surface_.lighting;
    const auto takes_gi = [](const Parameters& p) { return p.back()->type->name == "UnityGI"; };
    const auto has_a_form = [&](const Parameters& p) {
      return p.size() >= 2 && (takes_gi(p) ? p.size() <= 3 : p.size() == 3 || p.size() == 4);
    };
    const std::string form = found_.output->name + " s, half3 lightDir, half3 viewDir, half atten";
    const std::string& taken = find("lighting", name, form, has_a_form).parameters[0]->type->name;
    const Function* lighting = nullptr;
    for (const Function& function : code_.functions) {
      const Parameters& p = function.parameters;
      if (function.name == name && has_a_form(p) && p[0]->type == found_.output)
        lighting = &function;
    }
    if (lighting == nullptr) {
      fail(surface_.where,
           fmt::format("the lighting model '{}' takes a {}, but '{}' fills a {}", surface_.lighting,
                       taken, surface_.function, found_.output->name),
           kSurfaceFunctionRule, "give both the same struct");
    }
    found_.lit_with_gi = takes_gi(lighting->parameters);
    found_.lit_with_view = lighting->parameters.size() == (found_.lit_with_gi ? 3U : 4U);
    if (!found_.lit_with_gi) return;
    find("lighting", name + "_GI", found_.output->name + " s, UnityGIInput data, inout UnityGI gi",
         [&](const Parameters& p) {
           return p.size() == 3 && p[0]->type == found_.output &&
                  p[1]->type->name == "UnityGIInput" && takes_gi(p);
         });
  }

  void find_final_color() const {
    find("finalcolor", surface_.final_color,
         fmt::format("{} IN, {} o, inout fixed4 color", found_.input->name, found_.output->name),
         [&](const Parameters& p) {
           return p.size() == 3 && p[0]->type == found_.input && p[1]->type == found_.output;
         });
  }

  void find_modifier() {
    found_.modifier =
        &find("vertex", surface_.vertex,
              fmt::format("inout appdata_full v, out {} o", found_.input->name),
              [&](const Parameters& p) {
                return (p.size() == 1 || (p.size() == 2 && p[1]->type == found_.input)) &&
                       is_struct(p[0]);
              });
    found_.vertex = found_.modifier->parameters[0]->type;
  }

  void find_factors() {
    const Parameters& corners =
        find("tessellate", surface_.tessellate,
             fmt::format("{0} a, {0} b, {0} c",
                         found_.modifier != nullptr ? found_.vertex->name : "appdata_full"),
             [&](const Parameters& p) {
               return p.empty() || (p.size() == 3 && is_struct(p[0]) &&
                                    (found_.modifier == nullptr || p[0]->type == found_.vertex));
             })
            .parameters;
    found_.factors_take_vertices = !corners.empty();
    if (!corners.empty()) found_.vertex = corners[0]->type;
  }

  const SurfaceProgram& surface_;
  const hlsl::Tree& code_;
  SurfaceFunctions found_;
};

}  // namespace

SurfaceFunctions find_surface_functions(const SurfaceProgram& surface, const hlsl::Tree& code) {
  return Finder(surface, code).run();
}

}  // namespace impasto
