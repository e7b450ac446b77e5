package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.ColumnAssignment;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that folders named key=value give to the files in them, as Hive and Spark write. */
public final class HivePartitions {
  private static final Pattern NAME = Pattern.compile("([^=]+)=(.*)", Pattern.DOTALL);
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");
  private static final Set<String> NULLS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");

  /** One such folder. */
  public record Folder(String key, @Nullable String value) {
    /** One that gives the text back as it is. */
    DataType type() {
      if (value == null || value.isEmpty()) {
        return DataType.NULL;
      }
      return WHOLE.matcher(value).matches()
          ? DataType.BIGINT
          : isDay(value) ? DataType.DATE : DataType.TEXT;
    }

    /** Makes a target's column of any length. It throws at once if the value does not fit. */
    public IntFunction<Vector> columnOf(LoadTarget target, int place, Path file) {
      DataType type = target.typeOf(place);
      boolean isNull = value == null || (value.isEmpty() && !type.isText());
      Map<Integer, FileBatch.Fault> faults = new HashMap<>();
      Vector one =
          ColumnAssignment.of(
              Vectors.repeat(DataType.TEXT, isNull ? null : value, 1), target, place, faults);
      FileBatch.Fault fault = faults.get(0);
      if (fault != null) {
        throw fault.cause().at("the folder %s of %s".formatted(key, file));
      }
      return rows -> one.take(new int[rows], rows);
    }
  }

  private HivePartitions() {}

  /** Those in the path as it was written or found, the innermost last. */
  public static List<Folder> of(Path file) {
    List<Folder> folders = new ArrayList<>();
    Path path = file.normalize();
    for (int at = 0; at < path.getNameCount() - 1; at++) {
      Matcher name = NAME.matcher(path.getName(at).toString());
      if (name.matches()) {
        String value = NULLS.contains(name.group(2)) ? null : unescaped(name.group(2));
        folders.add(new Folder(unescaped(name.group(1)), value));
      }
    }
    return folders;
  }

  /** What would be no text is no escape: 10%ab stays. */
  private static String unescaped(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(
            found -> {
              byte[] bytes = HexFormat.of().parseHex(found.group().replace("%", ""));
              boolean isText = com.google.common.base.Utf8.isWellFormed(bytes);
              return Matcher.quoteReplacement(
                  isText ? new String(bytes, StandardCharsets.UTF_8) : found.group());
            });
  }

  private static boolean isDay(String text) {
    try {
      return text.matches("[12]\\d{3}-.{5}|9999-.{5}")
          && LocalDate.parse(text).toString().equals(text);
    } catch (DateTimeException e) {
      return false;
    }
  }
}
