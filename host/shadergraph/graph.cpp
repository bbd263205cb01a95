#include "graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"

namespace impasto::shadergraph {
namespace {

using Json = nlohmann::json;

constexpr int kNewestVersion = 3;

std::string class_name(const std::string& full_name) {
  return full_name.substr(full_name.rfind('.') + 1);
}

// The file's objects, one after another.
std::vector<Saved> read_objects(const std::string& text, const std::string& file) {
  check_nesting(text, file);
  std::vector<Saved> objects;
  std::istringstream stream(text);
  std::size_t counted = 0;  // The offset up to which `line` has counted.
  for (int line = 1; (stream >> std::ws).good();) {
    const auto start = static_cast<std::size_t>(stream.tellg());
    line += line_at(std::string_view(text).substr(counted), start - counted) - 1;
    counted = start;
    const auto value = std::make_shared<Json>();
    try {
      stream >> *value;
    } catch (const Json::exception& error) {
      const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
      const std::size_t at = std::min(start + (syntax != nullptr ? syntax->byte : 0), text.size());
      fail({file, line_at(text, at > 0 ? at - 1 : 0)}, "this Shader Graph is not valid JSON here",
           "shader-graph", "the file may be cut short, or hold a merge conflict");
    }
    const Datum fields(value);
    objects.push_back({class_name(fields["m_Type"].text()), fields, {file, line}});
  }
  return objects;
}

class GraphReader {
 public:
  GraphReader(const std::filesystem::path& file, std::string text)
      : text_(std::move(text)), objects_(read_objects(text_, utf8(file))), graph_{file} {}

  Graph run() {
    const SourceLocation start{utf8(graph_.file), 1};
    const Datum root = objects_.empty() ? Datum() : objects_[0].fields;
    if (root["m_SGVersion"].integer() > kNewestVersion) {
      fail_unsupported(
          start,
          fmt::format(
              "this Shader Graph has the version {}, and the newest that Impasto reads is {}",
              root["m_SGVersion"].integer(), kNewestVersion));
    }
    graph_.path = root["m_Path"].text();
    if (root["m_SerializableNodes"]) {
      read_old_form(root);
    } else if (root["m_Nodes"]) {
      read_new_form(root);
    } else {
      fail(start, "this file holds no Shader Graph", "shader-graph");
    }
    return std::move(graph_);
  }

 private:
  // Objects refer to each other by `m_Id`.
  void read_new_form(const Datum& root) {
    std::map<std::string, const Saved*> by_id;
    for (const Saved& object : objects_) by_id[object["m_ObjectId"].text()] = &object;
    const auto follow = [&](const Datum& reference, const Saved& user) -> const Saved& {
      const auto found = by_id.find(reference["m_Id"].text());
      if (found == by_id.end() || found->first.empty())
        fail(user.where,
             fmt::format("this names the object '{}', which the graph's file lacks",
                         reference["m_Id"].text()),
             "shader-graph");
      return *found->second;
    };
    const Saved& whole = objects_[0];
    for (const char* list : {"m_Properties", "m_Keywords", "m_Dropdowns"}) {
      for (const Datum& reference : root[list].items())
        add_input(follow(reference, whole), reference["m_Id"].text());
    }
    for (const Datum& reference : root["m_Nodes"].items()) {
      Node& node = add_node(follow(reference, whole), reference["m_Id"].text());
      for (const Datum& slot : node["m_Slots"].items()) add_slot(node, follow(slot, node));
    }
    for (const Datum& reference : root["m_ActiveTargets"].items()) {
      const Saved& target = follow(reference, whole);
      const Datum sub_target = target["m_ActiveSubTarget"];
      graph_.targets.emplace_back(target, sub_target ? follow(sub_target, target) : Saved{});
    }
    for (const Datum& edge : root["m_Edges"].items())
      add_edge(edge, [](const Datum& end) { return end["m_Node"]["m_Id"].text(); });
  }

  // Objects are JSON within strings, and refer to each other by GUID.
  void read_old_form(const Datum& root) {
    const auto unwrap = [&](const Datum& entry, int line) {
      return Saved{class_name(entry["typeInfo"]["fullName"].text()),
                   entry["JSONnodeData"].parsed(),
                   {utf8(graph_.file), line}};
    };
    for (const char* list : {"m_SerializedProperties", "m_SerializedKeywords"}) {
      for (const Datum& entry : root[list].items()) {
        const Saved input = unwrap(entry, 1);
        add_input(input, input["m_Guid"]["m_GuidSerialized"].text());
      }
    }
    // Each node is on a line of its own, which is the next to hold its GUID.
    std::size_t offset = 0;
    for (int line = 1; const Datum& entry : root["m_SerializableNodes"].items()) {
      Saved saved = unwrap(entry, 0);
      const std::string guid = saved["m_GuidSerialized"].text();
      const std::size_t found = std::min(text_.find(guid, offset), text_.size());
      saved.where.line = line +=
          line_at(std::string_view(text_).substr(offset), found - offset) - 1;
      offset = found;
      if (!saved.fields) fail(saved.where, "this node's data is not valid JSON", "shader-graph");
      Node& node = add_node(saved, guid);
      for (const Datum& slot : node["m_SerializableSlots"].items())
        add_slot(node, unwrap(slot, line));
    }
    for (const Datum& edge : root["m_SerializableEdges"].items())
      add_edge(edge["JSONnodeData"].parsed(),
               [](const Datum& end) { return end["m_NodeGUIDSerialized"].text(); });
  }

  void add_input(const Saved& saved, const std::string& id) {
    Input input{saved, saved["m_OverrideReferenceName"].text(),
                saved["m_Guid"]["m_GuidSerialized"].text()};
    if (input.reference.empty()) input.reference = saved["m_DefaultReferenceName"].text();
    if (input.reference.empty()) input.reference = fmt::format("_Unnamed{}", graph_.inputs.size());
    std::ranges::replace_if(
        input.reference, [](char c) { return !is_word(c); }, '_');
    if (is_digit(input.reference[0])) input.reference.insert(0, "_");
    graph_.input_ids[id] = graph_.inputs.size();
    graph_.inputs.push_back(std::move(input));
  }

  Node& add_node(const Saved& saved, const std::string& id) {
    node_ids_[id] = graph_.nodes.size();
    const std::string name = saved["m_Name"].text();
    return graph_.nodes.emplace_back(Node{saved, name.empty() ? saved.type : name});
  }

  static void add_slot(Node& node, const Saved& saved) {
    if (node.slots.size() >= limits::kMaxNesting)
      fail_at(node, fmt::format("it is over the limit of {} slots", limits::kMaxNesting));
    Slot slot{saved, saved["m_Id"].integer(), saved["m_ShaderOutputName"].text(),
              saved["m_SlotType"].flag()};
    std::erase_if(slot.name, [](char c) { return !is_word(c); });
    node.slots.push_back(std::move(slot));
  }

  // Unity drops an edge whose node or slot is gone, as merges leave them.
  template <typename NodeIdOf>
  void add_edge(const Datum& edge, const NodeIdOf& node_id_of) {
    const Datum from = edge["m_OutputSlot"], to = edge["m_InputSlot"];
    const auto source = node_ids_.find(node_id_of(from)), sink = node_ids_.find(node_id_of(to));
    if (source == node_ids_.end() || sink == node_ids_.end()) return;
    const Slot* output = graph_.nodes[source->second].slot(from["m_SlotId"].integer());
    if (output == nullptr || !output->is_output) return;
    for (Slot& slot : graph_.nodes[sink->second].slots) {
      if (slot.id == to["m_SlotId"].integer() && !slot.is_output)
        slot.source = {source->second, output->id};
    }
  }

  const std::string text_;
  const std::vector<Saved> objects_;
  Graph graph_;
  std::map<std::string, std::size_t> node_ids_;
};

}  // namespace

Datum Datum::operator[](const std::string& key) const {
  if (!value_ || !value_->is_object()) return {};
  const auto found = value_->find(key);
  return found == value_->end() ? Datum() : Datum({value_, &*found});
}

std::vector<Datum> Datum::items() const {
  std::vector<Datum> items;
  if (!value_ || !value_->is_array()) return items;
  for (const Json& item : *value_) items.emplace_back(std::shared_ptr<const Json>(value_, &item));
  return items;
}

std::string Datum::text() const {
  return value_ && value_->is_string() ? value_->get<std::string>() : "";
}

Datum Datum::parsed() const {
  auto value = std::make_shared<const Json>(Json::parse(text(), nullptr, false));
  return value->is_discarded() ? Datum() : Datum(std::move(value));
}

float Datum::number(float otherwise) const {
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (value_ && value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
  return value_ && value_->is_number()
             ? static_cast<float>(std::clamp(value_->get<double>(), -kLargest, kLargest))
             : otherwise;
}

int Datum::integer(int otherwise) const {
  return value_ && value_->is_number()
             ? static_cast<int>(std::clamp<double>(value_->get<double>(), INT32_MIN, INT32_MAX))
             : otherwise;
}

glm::vec4 Datum::vector() const {
  for (const auto& keys :
       {std::array{"x", "y", "z", "w"}, {"r", "g", "b", "a"}, {"e00", "e01", "e02", "e03"}}) {
    const auto at = [&](std::size_t i) { return (*this)[keys.at(i)]; };
    if (at(0)) return {at(0).number(), at(1).number(), at(2).number(), at(3).number()};
  }
  return {number(), 0, 0, 0};
}

const Slot* Node::slot(int id) const {
  const auto found = std::ranges::find(slots, id, &Slot::id);
  return found == slots.end() ? nullptr : &*found;
}

const Slot* Node::slot(std::string_view wanted) const {
  const auto found = std::ranges::find_if(
      slots, [&](const Slot& each) { return same_letters(each.name, wanted); });
  return found == slots.end() ? nullptr : &*found;
}

Graph read_graph(const std::filesystem::path& file, const SourceLocation& named_at) {
  return GraphReader(file, read_text(file, named_at)).run();
}

void fail_at(const Node& node, const std::string& message, ErrorKind kind) {
  throw Error(kind,
              {Severity::Error, node.where, fmt::format("in the node '{}': {}", node.name, message),
               kind == ErrorKind::Unsupported ? "unsupported" : "shader-graph"});
}

}  // namespace impasto::shadergraph
