package dev.coppice.engine.file.arrow;

import dev.coppice.engine.file.codec.Bytes;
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
record Footprint(int nodes, int buffers, int views) {
  static final Footprint NONE = new Footprint(0, 0, 0);

  static Footprint of(Field field) {
    Footprint footprint = NONE;
    Deque<Field> waiting = new ArrayDeque<>(List.of(field));
    while (!waiting.isEmpty()) {
      Field next = waiting.pop();
      boolean isCoded = next.dictionary() != null;
      footprint = footprint.plus(isCoded ? new Footprint(1, 2, 0) : ofOwnArray(next));
      // The children of a damaged schema may lead back to their parent.
      Bytes.require(
          footprint.nodes + waiting.size() + (long) next.childrenLength()
              < field.getByteBuffer().limit());
      for (int at = 0; !isCoded && at < next.childrenLength(); at++) {
        waiting.push(next.children(at));
      }
    }
    return footprint;
  }

  private static Footprint ofOwnArray(Field field) {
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
    return new Footprint(1, buffers, hasViews ? 1 : 0);
  }

  Footprint plus(Footprint other) {
    return new Footprint(nodes + other.nodes, buffers + other.buffers, views + other.views);
  }
}
