#include "shader_graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "graph_targets.h"
#include "hlsl_source.h"
#include "os_paths.h"
#include "stage_writer.h"
#include "text.h"

namespace impasto::shadergraph {
namespace {

// One of the results of a stage: a member of its struct in ShaderGraphNodes.hlsl.
struct Result {
  const char* member;
  int size;
  bool decides_counts;
  const char* block;                           // The name of the block that sets it.
  std::vector<std::string_view> master_slots;  // Its names in the old form's master nodes.
};

class GraphWriter {
 public:
  GraphWriter(const Graph& graph, const Locator& locate)
      : graph_(graph),
        context_{graph, locate},
        master_(master_node(graph)),
        targets_(targets_of(graph)) {}

  Shader run() {
    find_interpolators();
    const std::string surface = write_surface(), vertex = write_vertex();
    const std::string start = line_directive({utf8(graph_.file), 1});
    const std::string code = fmt::format(
        "#define IMPASTO_INTERPOLATORS {1}\n#include \"universal/ShaderGraphNodes.hlsl\"\n{2}"
        "{0}void DescribeVertex(GraphInputs IN, inout GraphVertexData OUT) {{\n{3}{0}}}\n"
        "{0}void DescribeSurface(GraphInputs IN, inout GraphSurface OUT) {{\n{4}{0}}}\n"
        "#include \"universal/ShaderGraphPass.hlsl\"\n",
        start, std::max<std::size_t>(context_.interpolators.size(), 1),
        context_.declarations.code(), vertex, surface);

    // The user's text never meets ShaderLab's parser: it is put into the passes afterwards.
    std::string text = "Shader \"\" { Properties {\n" + context_.declarations.properties() +
                       target_properties(targets_[0]) + "}\n";
    for (const GraphTarget& target : targets_) text += write_subshader(target);
    Shader shader = parse_shader(utf8(graph_.file), text + "}\n");
    CodeBudget budget;
    for (SubShader& subshader : shader.subshaders) {
      point_at_the_graph(subshader);
      for (Pass& pass : subshader.passes) {
        pass.program.value().text += code;
        budget.spend(*pass.program, pass.where);
      }
    }
    shader.name =
        (graph_.path.empty() ? "Shader Graphs" : graph_.path) + "/" + utf8(graph_.file.stem());
    shader.has_surface_options = targets_[0].allows_override;
    shader.nodes = std::move(context_.nodes);
    shader.approximate.assign(context_.approximate.begin(), context_.approximate.end());
    if (!targets_[0].is_urp && targets_[0].model == Model::Lit)
      shader.approximate.emplace_back(
          "its graph is drawn with the main light alone, and Unity adds a pass for each further "
          "one");
    shader.default_textures = context_.declarations.default_textures();
    return shader;
  }

 private:
  // The generated lines mean nothing to the user, so messages about state point at the file's
  // start.
  static void point_at_the_graph(SubShader& subshader) {
    const SourceLocation start{subshader.where.file, 1};
    subshader.where = start;
    for (auto& [name, tag] : subshader.tags) tag.where = start;
    for (Pass& pass : subshader.passes) {
      pass.where = pass.program.value().where = start;
      for (auto& [name, tag] : pass.tags) tag.where = start;
      for (auto& [key, value] : pass.state) value.where = start;
    }
  }

  // A custom interpolator's block is "VertexDescription.NAME#SIZE".
  void find_interpolators() {
    for (const Node& node : graph_.nodes) {
      const std::string block = node["m_SerializedDescriptor"].text();
      const std::size_t dot = block.find('.'), mark = block.rfind('#');
      if (mark == std::string::npos || dot > mark || node.slots.empty()) continue;
      const std::string name = block.substr(dot + 1, mark - dot - 1);
      context_.interpolators[name] = false;
      interpolator_blocks_[name] = &node;
    }
  }

  // The result's block, or the master node, with the slot; nulls if the graph has neither.
  std::pair<const Node*, const Slot*> find_result(const char* stage, const Result& result) const {
    for (const std::string_view name : result.master_slots) {
      if (master_ != nullptr && master_->slot(name) != nullptr)
        return {master_, master_->slot(name)};
    }
    const std::string wanted = fmt::format("{}Description.{}", stage, result.block);
    for (const Node& node : graph_.nodes) {
      if (node["m_SerializedDescriptor"].text() == wanted && !node.slots.empty())
        return {&node, node.slots.data()};
    }
    return {};
  }

  void add_result(StageWriter& writer, const char* stage, const Result& result,
                  std::string& assignments) const {
    const auto [node, slot] = find_result(stage, result);
    if (slot == nullptr) return;
    const std::string value = writer.write(*node, *slot, result.size, result.decides_counts);
    assignments +=
        fmt::format("{}OUT.{} = {};\n", line_directive(node->where), result.member, value);
  }

  std::string write_surface() {
    StageWriter writer(context_);
    std::string assignments;
    const auto any_target = [&](const auto& holds) { return std::ranges::any_of(targets_, holds); };
    const bool clips =
        any_target([](const GraphTarget& t) { return t.surface.alpha_clip || t.allows_override; });
    const bool has_alpha =
        clips || any_target([](const GraphTarget& t) { return t.surface.transparent; });
    const auto lit = std::ranges::find(targets_, Model::Lit, &GraphTarget::model);
    std::vector<Result> results;  // Those that decide the counts come first, as `StageWriter` asks.
    // An old sprite has one slot for its colour and its alpha.
    const Result sprite{"", 4, true, "SpriteColor", {"Color"}};
    const bool may_be_old_sprite = master_ == nullptr || master_->type.starts_with("Sprite");
    if (const auto [node, slot] = find_result("Surface", sprite);
        may_be_old_sprite && slot != nullptr) {
      assignments = fmt::format("OUT.color = {0}.rgb; OUT.alpha = {0}.a;\n",
                                writer.write(*node, *slot, 4, true));
    } else if (has_alpha) {
      results.push_back({"alpha", 1, true, "Alpha", {"Alpha"}});
    }
    if (clips)
      results.push_back({"threshold", 1, true, "AlphaClipThreshold", {"AlphaClipThreshold"}});
    results.push_back({"color", 3, false, "BaseColor", {"Albedo", "Color"}});
    if (lit != targets_.end()) {
      const char* normal = std::array{"NormalTS", "NormalOS", "NormalWS"}.at(lit->normal_space);
      results.insert(results.end(), {{"normal", 3, false, normal, {"Normal"}},
                                     {"emission", 3, false, "Emission", {"Emission"}},
                                     {"metallic", 1, false, "Metallic", {"Metallic"}},
                                     {"specular", 3, false, "Specular", {"Specular"}},
                                     {"smoothness", 1, false, "Smoothness", {"Smoothness"}},
                                     {"occlusion", 1, false, "Occlusion", {"Occlusion"}}});
    }
    for (const Result& result : results) add_result(writer, "Surface", result, assignments);
    return writer.code() + assignments;
  }

  std::string write_vertex() {
    StageWriter writer(context_);
    std::string assignments;
    add_result(writer, "Vertex", {"position", 3, true, "Position", {"VertexPosition", "Position"}},
               assignments);
    for (const bool deciding : {true, false}) {
      for (int index = 0; const auto& [name, decides_counts] : context_.interpolators) {
        const Node& block = *interpolator_blocks_.at(name);
        if (decides_counts == deciding)
          assignments += fmt::format("OUT.custom[{}] = {};\n", index,
                                     writer.write(block, block.slots[0], 4, deciding));
        ++index;
      }
    }
    add_result(writer, "Vertex", {"normal", 3, false, "Normal", {"VertexNormal"}}, assignments);
    add_result(writer, "Vertex", {"tangent", 3, false, "Tangent", {"VertexTangent"}}, assignments);
    return writer.code() + assignments;
  }

  const Graph& graph_;
  GraphContext context_;
  const Node* master_;
  const std::vector<GraphTarget> targets_;
  std::map<std::string, const Node*> interpolator_blocks_;
};

}  // namespace

Shader read_shader_graph(const std::filesystem::path& file, const SourceLocation& named_at,
                         const Locator& locate) {
  const Graph graph = read_graph(file, named_at);
  return GraphWriter(graph, locate).run();
}

}  // namespace impasto::shadergraph
