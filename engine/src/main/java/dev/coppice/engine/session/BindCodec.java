package dev.coppice.engine.session;

import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Packs the bound values of a batch's entries into bytes, which only this object can read. */
final class BindCodec {
  private final List<DataType> types = new ArrayList<>();
  private final Map<DataType, Integer> typeNumbers = new HashMap<>();

  byte[] pack(List<List<Literal>> entries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(entries.size());
      for (List<Literal> binds : entries) {
        out.writeInt(binds.size());
        for (Literal bind : binds) {
          out.writeInt(typeNumbers.computeIfAbsent(bind.type(), this::add));
          write(bind.value(), out);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private int add(DataType type) {
    types.add(type);
    return types.size() - 1;
  }

  List<List<Literal>> unpack(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      List<List<Literal>> entries = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        Literal[] binds = new Literal[in.readInt()];
        for (int at = 0; at < binds.length; at++) {
          DataType type = types.get(in.readInt());
          binds[at] = new Literal(read(in), type);
        }
        entries.add(Arrays.asList(binds));
      }
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(@Nullable Object value, DataOutput out) throws IOException {
    if (value == null) {
      out.write('0');
    } else if (value instanceof Boolean truth) {
      out.write('B');
      out.writeBoolean(truth);
    } else if (value instanceof Long whole) {
      out.write('I');
      out.writeLong(whole);
    } else if (value instanceof Double real) {
      out.write('F');
      out.writeDouble(real);
    } else if (value instanceof BigDecimal decimal) {
      out.write('N');
      writeBytes(decimal.unscaledValue().toByteArray(), out);
      out.writeInt(decimal.scale());
    } else if (value instanceof LocalDate day) {
      out.write('D');
      out.writeLong(day.toEpochDay());
    } else if (value instanceof LocalDateTime moment) {
      out.write('T');
      out.writeLong(moment.toLocalDate().toEpochDay());
      out.writeLong(moment.toLocalTime().toNanoOfDay());
    } else {
      out.write('S');
      writeBytes(((String) value).getBytes(StandardCharsets.UTF_8), out);
    }
  }

  private static @Nullable Object read(DataInput in) throws IOException {
    return switch (in.readByte()) {
      case 'B' -> in.readBoolean();
      case 'I' -> in.readLong();
      case 'F' -> in.readDouble();
      case 'N' -> new BigDecimal(new BigInteger(readBytes(in)), in.readInt());
      case 'D' -> LocalDate.ofEpochDay(in.readLong());
      case 'T' -> LocalDate.ofEpochDay(in.readLong()).atTime(LocalTime.ofNanoOfDay(in.readLong()));
      case 'S' -> new String(readBytes(in), StandardCharsets.UTF_8);
      default -> null;
    };
  }

  private static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
