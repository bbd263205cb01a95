// Writes Shader Graphs for tests, in either of the file's forms.
#pragma once

#include <nlohmann/json.hpp>

#include "text.h"
#include "urp_project.h"

namespace impasto::test {

class GraphBuilder {
 public:
  using Json = nlohmann::json;

  // `target` has the fields of the UniversalTarget, or of the old form's master node.
  explicit GraphBuilder(std::string model = "Unlit", const std::string& target = "")
      : model_(std::move(model)), target_(object(target)) {}

  // Each slot is NAME:KIND or NAME:KIND=1,2,3, after a `>` for an output. Its id is its place.
  // The kinds are the starts of the classes' names, or D, 1, 2, 3 and 4. Returns the node's id.
  std::string node(const std::string& type, const std::string& slots,
                   const std::string& fields = "") {
    Part& part = nodes_.emplace_back(Part{type, object(fields)});
    part.fields["m_Name"] = type;
    for (const std::string& word : split_words(slots)) {
      const std::size_t start = word[0] == '>' ? 1 : 0, colon = word.find(':'),
                        equals = std::min(word.find('='), word.size());
      std::string kind = word.substr(colon + 1, equals - colon - 1);
      kind = kind == "D" ? "DynamicVector" : is_digit(kind[0]) ? "Vector" + kind : kind;
      Json slot = {{"m_Id", part.slots.size()},
                   {"m_ShaderOutputName", word.substr(start, colon - start)},
                   {"m_SlotType", start}};
      const Json numbers = Json::parse("[" + word.substr(std::min(equals + 1, word.size())) + "]");
      for (std::size_t i = 0; i < numbers.size(); ++i)
        slot["m_Value"][std::string(1, "xyzw"[i])] = numbers[i];
      if (kind == "Boolean" && !numbers.empty()) slot["m_Value"] = numbers[0];
      part.slots.emplace_back(kind + "MaterialSlot", slot);
    }
    return "n" + std::to_string(nodes_.size() - 1);
  }
  // Declares a property or a keyword, and returns the fields by which a node names it.
  std::string input(const std::string& type, const std::string& reference,
                    const std::string& fields) {
    Json& saved = inputs_.emplace_back(Part{type, object(fields)}).fields;
    saved["m_DefaultReferenceName"] = reference;
    saved["m_Guid"]["m_GuidSerialized"] = reference;
    return fmt::format(R"("m_{0}": {{"m_Id": "{1}"}}, "m_{0}GuidSerialized": "{1}")",
                       type == "ShaderKeyword" ? "Keyword" : "Property", reference);
  }
  void connect(const std::string& from, int output, const std::string& to, int input) {
    edges_.emplace_back(from, output, to, input);
  }
  // Feeds a block, such as SurfaceDescription.Alpha.
  void result(const std::string& from, int output,
              const std::string& block = "SurfaceDescription.BaseColor") {
    connect(from, output, node("BlockNode", "In:3", R"("m_SerializedDescriptor": ")" + block + '"'),
            0);
  }

  // Each object is on a line of its own, and the first node on the second.
  std::string text() const {
    Json root = {{"m_SGVersion", 3}, {"m_Type", "GraphData"}, {"m_Nodes", Json::array()}};
    std::string rest, slots;
    const auto add = [](std::string& to, Json fields, const std::string& type,
                        const std::string& id) {
      fields.update({{"m_Type", "UnityEditor.ShaderGraph." + type}, {"m_ObjectId", id}});
      to += fields.dump() + '\n';
      return Json{{"m_Id", id}};
    };
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Json fields = nodes_[i].fields;
      for (const auto& [type, slot] : nodes_[i].slots)
        fields["m_Slots"].push_back(
            add(slots, slot, type, fmt::format("s{}.{}", i, slot["m_Id"].get<int>())));
      root["m_Nodes"].push_back(add(rest, fields, nodes_[i].type, fmt::format("n{}", i)));
    }
    for (const Part& part : inputs_)
      root[part.type == "ShaderKeyword" ? "m_Keywords" : "m_Properties"].push_back(
          add(rest, part.fields, part.type, part.fields["m_DefaultReferenceName"]));
    Json target = target_;
    target["m_ActiveSubTarget"] =
        add(rest, Json::object(), "Universal" + model_ + "SubTarget", "sub");
    root["m_ActiveTargets"].push_back(add(rest, target, "UniversalTarget", "target"));
    for (const auto& [from, output, to, input] : edges_) {
      root["m_Edges"].push_back(
          {{"m_OutputSlot", {{"m_Node", {{"m_Id", from}}}, {"m_SlotId", output}}},
           {"m_InputSlot", {{"m_Node", {{"m_Id", to}}}, {"m_SlotId", input}}}});
    }
    return root.dump() + '\n' + rest + slots;
  }

  std::string old_text() const {
    const auto wrapped = [](const std::string& type, const Json& fields) {
      return Json{{"typeInfo", {{"fullName", "UnityEditor.ShaderGraph." + type}}},
                  {"JSONnodeData", fields.dump()}};
    };
    Json root;
    for (const Part& part : inputs_)
      root["m_SerializedProperties"].push_back(wrapped(part.type, part.fields));
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Json fields = nodes_[i].fields;
      fields.erase("m_Property");
      fields["m_GuidSerialized"] = fmt::format("n{}", i);
      for (const auto& [type, slot] : nodes_[i].slots)
        fields["m_SerializableSlots"].push_back(wrapped(type, slot));
      root["m_SerializableNodes"].push_back(wrapped(nodes_[i].type, fields));
    }
    for (const auto& [from, output, to, input] : edges_) {
      root["m_SerializableEdges"].push_back(
          wrapped("Edge", {{"m_OutputSlot", {{"m_NodeGUIDSerialized", from}, {"m_SlotId", output}}},
                           {"m_InputSlot", {{"m_NodeGUIDSerialized", to}, {"m_SlotId", input}}}}));
    }
    return root.dump(4);
  }

 private:
  struct Part {
    std::string type;
    Json fields;
    std::vector<std::pair<std::string, Json>> slots;
  };
  static Json object(const std::string& fields) { return Json::parse("{" + fields + "}"); }

  std::string model_;
  Json target_;
  std::vector<Part> nodes_, inputs_;
  std::vector<std::tuple<std::string, int, std::string, int>> edges_;
};

}  // namespace impasto::test
