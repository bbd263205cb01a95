// Reading the nodes of the per-pixel lists, or of the log. A link is a node's number plus one.

VIEW(IMAGE_NODES, rgba32ui) node_rows;

uvec4 node_row(uint link, uint row) { return imageLoad(node_rows, int((link - 1u) * kRowsInNode + row)); }
