package dev.coppice.engine.file;

import com.google.common.base.Enums;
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
import java.util.stream.Collectors;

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
            throw new CoppiceException(
                ErrorCode.INVALID_SETTING,
                name
                    + (areLists
                        ? " takes one value, and no list"
                        : " takes a list of columns in parentheses"));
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
            .formatted(
                user,
                name,
                known.stream().sorted().map(CopyOption::name).collect(Collectors.joining(", "))));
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
    return text(option)
        .map(
            value -> {
              if (!value.matches("\\d{1,18}")) {
                throw invalid(option, "a whole number, from 0 up");
              }
              return Long.parseLong(value);
            });
  }

  /** Says that an option's value will not do. */
  public CoppiceException invalid(CopyOption option, String expected) {
    return new CoppiceException(
        ErrorCode.INVALID_SETTING,
        "%s cannot be %s; give %s".formatted(option, Values.toSql(given.get(option)), expected));
  }
}
