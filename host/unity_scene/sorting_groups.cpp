#include "sorting_groups.h"

#include <algorithm>

namespace impasto {
namespace {

// A renderer's or a nested group's place among its group's members. Distance plays no part.
struct MemberKey {
  SortingOrder order;
  bool is_last = false;   // As `Submesh::after`.
  std::size_t index = 0;  // In the hierarchy.
  auto operator<=>(const MemberKey&) const = default;
};

struct GroupSettings {
  SortingOrder order;
  bool at_root = false;
};

struct GroupMember {
  std::vector<MemberKey> keys;  // From the outermost group in.
  Submesh* submesh;
};

}  // namespace

void apply_sorting_groups(const SceneContext& context, std::span<const GameObject* const> owners) {
  std::map<const GameObject*, std::shared_ptr<SortingGroup>> groups;
  std::map<const GameObject*, GroupSettings> settings;
  context.for_each_enabled(ClassId::SortingGroup, "SortingGroup",
                           [&](const GameObject& owner, const UnityObject& group) {
                             settings.emplace(
                                 &owner, GroupSettings{context.settings.order_of(group.fields()),
                                                       group["m_SortAtRoot"].flag()});
                           });
  std::vector<GroupMember> members;
  const std::size_t first = context.scene.objects.size() - owners.size();
  for (std::size_t i = 0; i < owners.size(); ++i) {
    std::vector<MemberKey> keys;
    const GameObject* outermost = nullptr;
    for (const GameObject* above = owners[i]; above != nullptr; above = above->parent) {
      const auto group = settings.find(above);
      if (group == settings.end()) continue;
      keys.insert(keys.begin(), {group->second.order, false, above->index});
      outermost = above;
      if (group->second.at_root) break;
    }
    if (outermost == nullptr) continue;
    Object& object = context.scene.objects[first + i];
    std::shared_ptr<SortingGroup>& group = groups[outermost];
    if (!group)
      group = std::make_shared<SortingGroup>(SortingGroup{static_cast<std::uint32_t>(first + i + 1),
                                                          keys[0].order, outermost->world[3]});
    object.group = group;
    for (Submesh& submesh : object.submeshes) {
      members.push_back({keys, &submesh});
      members.back().keys.push_back(
          {submesh.after.value_or(SortingOrder{object.sorting_layer, object.sorting_order}),
           submesh.after.has_value(), owners[i]->index});
    }
  }
  std::ranges::stable_sort(members, {}, &GroupMember::keys);
  for (std::uint32_t rank = 0; const GroupMember& member : members) member.submesh->rank = rank++;
}

}  // namespace impasto
