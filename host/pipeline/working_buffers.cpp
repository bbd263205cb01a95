#include "working_buffers.h"

namespace impasto::pipeline {
namespace {

void grow(ViewedBuffer& buffer, std::size_t rows) {
  const std::size_t bytes = std::max<std::size_t>(rows, 1) * sizeof(Row);
  if (buffer.bytes >= bytes) return;
  buffer = {};  // Freed first, so that the old and the new never both count against the cap.
  buffer = ViewedBuffer(bytes, GL_RGBA32UI);
}

}  // namespace

WorkingBuffers::WorkingBuffers(std::span<const Row> meshes)
    : meshes_(meshes.size_bytes(), GL_RGBA32UI, meshes.data()) {}

void WorkingBuffers::fit(const Schedule& schedule) {
  tables_ = ViewedBuffer(schedule.tables.size() * sizeof(Row), GL_RGBA32UI, schedule.tables.data());
  grow(vertices_, schedule.vertex_rows);
  grow(records_, std::size_t{schedule.records} * layout::kRecordRows);
  grow(nodes_, std::size_t{schedule.nodes} * layout::kNodeRows);
  grow(scratch_, divide_up(schedule.scratch_words, 4));
  zero({0, schedule.zero_words});
  scratch_words_ = {scratch_.buffer, GL_R32UI};
}

void WorkingBuffers::offer(KernelResources& resources) const {
  resources.set(Storage::Scratch, scratch_.buffer);
  resources.set(Storage::Vertices, vertices_.buffer);
  resources.set(Storage::Records, records_.buffer);
  resources.set(Storage::Nodes, nodes_.buffer);
  resources.set(BufferView::Tables, tables_.view);
  resources.set(BufferView::Meshes, meshes_.view);
  resources.set(BufferView::Vertices, vertices_.view);
  resources.set(BufferView::Records, records_.view);
  resources.set(BufferView::Nodes, nodes_.view);
  resources.set(BufferView::ScratchRows, scratch_.view);
  resources.set(BufferView::ScratchWords, scratch_words_);
}

std::uint64_t WorkingBuffers::bytes() const {
  return tables_.bytes + vertices_.bytes + records_.bytes + nodes_.bytes + scratch_.bytes;
}

}  // namespace impasto::pipeline
