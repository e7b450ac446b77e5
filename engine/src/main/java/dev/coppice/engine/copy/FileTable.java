package dev.coppice.engine.copy;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Piece;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.MorselReader;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.FileRows;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of the files that a name in FROM stands for. */
public final class FileTable implements FileRows {
  /** A file, and for each of its columns the place among those of all. */
  record Member(Outline outline, List<Integer> places) {}

  private final String name;
  private final List<Column> columns;
  private final List<Member> members;
  private final Options options;
  private final StatementControl control;
  private final Consumer<String> warnings;

  FileTable(
      String name,
      List<Column> columns,
      List<Member> members,
      Options options,
      StatementControl control,
      Consumer<String> warnings) {
    this.name = name;
    this.columns = columns;
    this.members = members;
    this.options = options;
    this.control = control;
    this.warnings = warnings;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Map<Integer, Integer> writtenTexts() {
    return Map.of();
  }

  @Override
  public long estimatedCount() {
    return members.stream().mapToLong(member -> member.outline().estimatedRows()).sum();
  }

  /**
   * Some columns of all the rows. They are one morsel, which the statement's own thread reads: so
   * the files' readers can share their work out, and wait for it.
   */
  public Flow scan(List<Variable> outputs, List<Integer> positions) {
    Layout layout =
        new Layout(outputs, positions.stream().map(at -> columns.get(at).type()).toList());
    return new Flow(layout, new Stage(1, () -> new Scanner(positions)));
  }

  private final class Scanner implements MorselReader {
    private final List<Integer> positions;
    private @Nullable RowReader open;

    Scanner(List<Integer> positions) {
      this.positions = positions;
    }

    @Override
    public BatchStream read(int morsel) {
      control
          .progress()
          .expect(members.stream().mapToLong(each -> each.outline().stamp().size()).sum());
      return BatchStream.concat(members.size(), at -> rowsOf(members.get(at)));
    }

    private BatchStream rowsOf(Member member) {
      Outline file = member.outline();
      List<Column> own = new ArrayList<>();
      for (Column column : file.columns()) {
        own.add(column.withType(columns.get(member.places().get(own.size())).type()));
      }
      List<Integer> wanted = positions.stream().map(member.places()::indexOf).toList();
      file.requireUnchanged();
      Target target = new Target(file.file().getFileName().toString(), own, true);
      RowReader reader =
          file.format()
              .forReading(options, Set.of(Option.FORMAT))
              .scan(file.file(), options, target, Set.copyOf(wanted), control);
      open = reader;
      file.requireUnchanged();
      int[] picked = wanted.stream().mapToInt(reader.givenColumns()::indexOf).toArray();
      return new BatchStream() {
        private BatchStream current = NONE;

        @Override
        public @Nullable Batch next() {
          Batch batch = current.next();
          if (batch != null) {
            return batch;
          }
          Piece piece = reader.next();
          if (piece == null) {
            reader.warnings().forEach(warnings);
            close();
            return null;
          }
          requireSound(piece, file);
          current = BatchStream.slicing(piece.rows().select(picked));
          return Batch.EMPTY;
        }
      };
    }

    private static void requireSound(Piece piece, Outline file) {
      List<Piece.Reject> bad = piece.rejects(piece.faults());
      if (!bad.isEmpty()) {
        throw bad.get(0).fault().cause().at(file.format().placeOf(file.file(), bad.get(0).line()));
      }
    }

    @Override
    public void close() {
      RowReader ending = open;
      open = null;
      if (ending != null) {
        ending.close();
      }
    }
  }
}
