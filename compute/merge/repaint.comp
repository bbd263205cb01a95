// Repaint: blend logged fragments into some pixels again, in an order that the host chose.
//
// Reads     the log; the host's list of tasks. A task is two of its rows:
//           the pixel, a range of the list's words, and whether to go on from the stored colour;
//           then the colour to start from. Each word in the range is a link to a logged fragment.
// Writes    colour
// Order     A pixel has one task in a dispatch.
#include "shared/common.glsl"
#include "merge/merge.glsl"
#include "merge/pixel.glsl"
#include "merge/nodes.glsl"

VIEW(IMAGE_REPAINT_TASKS, rgba32ui) task_rows;

void main() {
  load_arguments();
  if (gl_GlobalInvocationID.x >= args.tasks) return;
  int row = int(args.first_task + 2u * gl_GlobalInvocationID.x);
  uvec4 task = imageLoad(task_rows, row);
  Color color = task.w != 0u ? load_color(task.x) : imageLoad(task_rows, row + 1).xy;
  uint word = task.y;
  DO {
    uint link = imageLoad(task_rows, int(word / 4u))[word % 4u];
    State state = load_state(node_row(link, 0u).y & (1u << kLogOutcomeShift) - 1u);
    if (word < task.z) color = color_after(state, uintBitsToFloat(node_row(link, 1u)), color);
  } WHILE(++word < task.z);
  store_color(task.x, color);
}
