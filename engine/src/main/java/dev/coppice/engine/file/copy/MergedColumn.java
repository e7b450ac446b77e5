package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.FileColumn;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of all the files that a name in FROM stands for.
 *
 * @param isGuessed whether some file has it as text, and it is read as something else
 * @param isLeftAsText whether it is text only because no other type was given or guessed
 * @param refusal why a statement cannot read it, if so
 * @param warning for a statement that reads it
 */
record MergedColumn(
    Column column,
    boolean isGuessed,
    boolean isLeftAsText,
    @Nullable CoppiceException refusal,
    @Nullable String warning) {
  /**
   * With the type that is given, or else one that holds the values of all files and tells them
   * apart.
   */
  static MergedColumn of(
      String name, int place, @Nullable DataType given, List<SourceFile> sources) {
    DataType type = DataType.NULL;
    CoppiceException refusal = null;
    List<FileColumn.Guess> guesses = new ArrayList<>();
    boolean isDeclared = false;
    for (SourceFile source : sources) {
      FileColumn own = source.columnAt(place);
      HivePartitions.Folder folder = source.folders().get(place);
      DataType other = own != null ? own.type() : folder != null ? folder.type() : DataType.NULL;
      Optional<DataType> common = type.commonWith(other);
      isDeclared |= own != null && source.schema().format() != FileFormats.CSV;
      if (own != null && own.refusal() != null) {
        refusal = new CoppiceException(ErrorCode.UNSUPPORTED, own.refusal());
      } else if (common.isEmpty() && isDeclared && given == null && refusal == null) {
        refusal =
            new CoppiceException(
                ErrorCode.TYPE_MISMATCH,
                "%s: column %s is %s here, and %s in the files before; give it a type with the option TYPES"
                    .formatted(source.schema().file(), name, other, type));
      } else if (own != null && own.guess() != null) {
        guesses.add(own.guess());
      }
      type = common.orElse(DataType.TEXT);
    }
    FileColumn.Guess guess =
        guesses.stream().reduce(FileColumn.Guess.NO_NUMBERS, FileColumn.Guess::and);
    String loss = given == null && type.isNumber() ? guess.loss() : null;
    if (guess.dropsZeros() && type.isDecimal() && type.precision() < DataType.MAX_PRECISION) {
      type = new DataType(TypeKind.NUMBER, type.precision(), type.scale());
    }
    type =
        given != null ? given : loss != null || type.kind() == TypeKind.NULL ? DataType.TEXT : type;
    return new MergedColumn(
        new Column(name, type, true),
        given == null && !guesses.isEmpty() && !type.isText(),
        given == null && !isDeclared && type.isText(),
        refusal,
        loss == null
            ? null
            : "column %s is read as text, as it has %s; the option TYPES can make it a number"
                .formatted(name, loss));
  }
}
