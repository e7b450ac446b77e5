package dev.coppice.cli.shell;

import dev.coppice.cli.output.DisplayText;
import dev.coppice.engine.jdbc.WatchedStatement;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Timer;
import java.util.TimerTask;

/** Shows on a terminal how far one statement has come, until it ends or starts to print. */
final class ProgressBar implements AutoCloseable {
  private static final long DELAY_MILLIS = 700;
  private static final long PERIOD_MILLIS = 100;
  private static final int CELLS = 30;
  private static final Timer TIMER = new Timer("progress", true);

  private final WatchedStatement statement;
  private final Terminal terminal;
  private final long started = System.nanoTime();
  private final TimerTask task =
      new TimerTask() {
        @Override
        public void run() {
          if (terminal.errIsScreen().getAsBoolean()) {
            draw();
          }
        }
      };
  private int drawnWidth;
  private volatile boolean closed;

  ProgressBar(WatchedStatement statement, Terminal terminal) {
    this.statement = statement;
    this.terminal = terminal;
    TIMER.schedule(task, DELAY_MILLIS, PERIOD_MILLIS);
  }

  /** Standard output, which takes the bar away before it is written to. */
  Writer output() {
    return new Writer() {
      @Override
      public void write(char[] text, int start, int length) throws IOException {
        ProgressBar.this.close();
        terminal.out().write(text, start, length);
      }

      @Override
      public void flush() throws IOException {
        terminal.out().flush();
      }

      @Override
      public void close() {}
    };
  }

  /** Once the scans are done, as while a sort ends, there is only the time to show. */
  static String line(OptionalDouble fraction, double seconds) {
    if (fraction.orElse(1) >= 1) {
      return String.format(Locale.ROOT, "working, %.1f s", seconds);
    }
    double done = fraction.getAsDouble();
    return String.format(
        Locale.ROOT,
        "%3d%% |%-" + CELLS + "s| %.1f s",
        (int) (100 * done),
        DisplayText.bar(done, CELLS),
        seconds);
  }

  private synchronized void draw() {
    if (!closed) {
      String line = line(statement.fractionDone(), (System.nanoTime() - started) / 1e9);
      drawnWidth = Math.max(drawnWidth, line.length());
      terminal.err().append("\r" + line + " ".repeat(drawnWidth - line.length())).flush();
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    synchronized (this) {
      closed = true;
      task.cancel();
      if (drawnWidth > 0) {
        // Two cells more, for the ^C that the terminal may have echoed.
        terminal.err().append('\r').append(" ".repeat(drawnWidth + 2)).append('\r').flush();
      }
    }
  }
}
