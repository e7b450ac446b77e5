package dev.coppice.engine.file.arrow;

import dev.coppice.engine.file.codec.ByteSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/**
 * How much of a record batch belongs to a column and its children, and so where the next one
 * starts.
 *
 * @param views the arrays among its nodes that have further buffers, whose number each batch states
 */
record FieldLayout(int nodes, int buffers, int views) {
  static final FieldLayout NONE = new FieldLayout(0, 0, 0);

  static FieldLayout of(Field field) {
    FieldLayout layout = NONE;
    Deque<Field> waiting = new ArrayDeque<>(List.of(field));
    while (!waiting.isEmpty()) {
      Field next = waiting.pop();
      boolean isCoded = next.dictionary() != null;
      layout = layout.plus(isCoded ? new FieldLayout(1, 2, 0) : ofOwnArray(next));
      // The children of a damaged schema may lead back to their parent.
      ByteSource.require(
          layout.nodes + waiting.size() + (long) next.childrenLength()
              < field.getByteBuffer().limit());
      for (int at = 0; !isCoded && at < next.childrenLength(); at++) {
        waiting.push(next.children(at));
      }
    }
    return layout;
  }

  private static FieldLayout ofOwnArray(Field field) {
    boolean hasViews = field.typeType() == Type.Utf8View || field.typeType() == Type.BinaryView;
    int buffers =
        switch (field.typeType()) {
          case Type.Null, Type.RunEndEncoded -> 0;
          case Type.Struct_, Type.FixedSizeList -> 1;
          case Type.Union -> ((Union) field.type(new Union())).mode() == UnionMode.Dense ? 2 : 1;
          case Type.Utf8,
              Type.LargeUtf8,
              Type.Binary,
              Type.LargeBinary,
              Type.ListView,
              Type.LargeListView ->
              3;
          default -> 2;
        };
    return new FieldLayout(1, buffers, hasViews ? 1 : 0);
  }

  FieldLayout plus(FieldLayout other) {
    return new FieldLayout(nodes + other.nodes, buffers + other.buffers, views + other.views);
  }
}
