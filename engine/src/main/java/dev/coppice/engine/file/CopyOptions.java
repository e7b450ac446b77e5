package dev.coppice.engine.file;

import com.google.common.base.Enums;
import com.google.common.base.Joiner;
import com.google.common.collect.Sets;
import dev.coppice.planner.statement.FileOptions;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The options that a statement gives. Each is checked when it is asked for.
 *
 * @param sessionZone the default of TIMEZONE
 */
public record CopyOptions(
    Map<CopyOption, String> given,
    Map<CopyOption, List<FileOptions.Listed>> lists,
    ZoneId sessionZone) {
  public static CopyOptions of(FileOptions written, ZoneId sessionZone) {
    return new CopyOptions(
        byOption(written.values(), false), byOption(written.lists(), true), sessionZone);
  }

  private static <T> Map<CopyOption, T> byOption(Map<String, T> written, boolean areLists) {
    Map<CopyOption, T> given = new EnumMap<>(CopyOption.class);
    written.forEach(
        (name, value) -> {
          CopyOption option =
              Enums.getIfPresent(CopyOption.class, name)
                  .toJavaUtil()
                  .orElseThrow(() -> unknown(name, "COPY", EnumSet.allOf(CopyOption.class)));
          if (option.listsColumns() != areLists) {
            String takes = areLists ? "one value, and no list" : "a list of columns in parentheses";
            throw new CoppiceException(ErrorCode.INVALID_SETTING, name + " takes " + takes);
          }
          given.put(option, value);
        });
    return given;
  }

  /** Empty if the option is not given. */
  public List<FileOptions.Listed> columns(CopyOption option) {
    return lists.getOrDefault(option, List.of());
  }

  /**
   * Throws if it has others than these.
   *
   * @param user as in "reading Parquet"
   */
  public void requireAmong(Set<CopyOption> known, String user) {
    for (CopyOption option : Sets.union(given.keySet(), lists.keySet())) {
      if (!known.contains(option)) {
        throw unknown(option.name(), user, known);
      }
    }
  }

  private static CoppiceException unknown(String name, String user, Set<CopyOption> known) {
    return new CoppiceException(
        ErrorCode.INVALID_SETTING,
        "%s has no option %s; its options are %s"
            .formatted(user, name, Joiner.on(", ").join(new TreeSet<>(known))));
  }

  public Optional<String> text(CopyOption option) {
    return Optional.ofNullable(given.get(option));
  }

  public Optional<Boolean> flag(CopyOption option) {
    return text(option)
        .map(
            value ->
                switch (value.toUpperCase(Locale.ROOT)) {
                  case "TRUE", "ON", "1" -> true;
                  case "FALSE", "OFF", "0" -> false;
                  default -> throw invalid(option, "TRUE or FALSE");
                });
  }

  public Optional<Long> count(CopyOption option) {
    if (!text(option).orElse("0").matches("\\d{1,18}")) {
      throw invalid(option, "a whole number, from 0 up");
    }
    return text(option).map(Long::parseLong);
  }

  /** Says that an option's value will not do. */
  public CoppiceException invalid(CopyOption option, String expected) {
    return new CoppiceException(
        ErrorCode.INVALID_SETTING,
        "%s cannot be %s; give %s".formatted(option, Values.toSql(given.get(option)), expected));
  }
}
