package dev.coppice.cli.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.catalog.CatalogNames;
import dev.coppice.cli.output.OutputFormat;
import dev.coppice.cli.shell.Shell;
import dev.coppice.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types at the prompt, on a virtual terminal. */
class PromptTest {
  private static final String CTRL_C = "\003";
  private static final String CTRL_D = "\004";
  private static final String CTRL_U = "\025";
  private static final String UP = "\033OA";
  private static final String LEFT = "\033OD";

  /** JLine switches bracketed paste on each time that it starts to read an entry. */
  private static final Pattern READING = Pattern.compile("\033\\[\\?2004h");

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path home;

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private Connection connection;
  private LineDisciplineTerminal terminal;
  private FutureTask<Void> conversation;

  @BeforeEach
  void connect() throws Exception {
    connection = DriverManager.getConnection("jdbc:coppice:");
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE sales (amount INT, \"Net price\" INT)");
      statement.execute("CREATE TABLE shops (ambience TEXT)");
    }
    start();
  }

  @AfterEach
  void disconnect() throws Exception {
    connection.close();
    leave();
  }

  @Test
  void anEntryGoesOnToItsSemicolonAndTheSessionOutlastsErrors() throws Exception {
    enter("SELECT nope;\r");
    enter("SELECT 41\r + 1 AS answer, 'a;\r\\!!' AS s;\r");
    assertThat(err.toString())
        .isEqualTo("error: no column NOPE here\n  1 | SELECT nope\n    |        ^\n");
    assertThat(out.toString()).contains("    42 | a;\\n\\!!\n", "Time: ");
    assertThat(screen()).contains("     ... ");
  }

  @Test
  void tabCompletesKeywordsFunctionsTablesColumnsAndCommands() throws Exception {
    enter("sele\t1 FROM SAL\ts WHERE s.am\t= 1 AND ne" + "t\t= greate\t1, 2);\r");
    enter(".tab\tsh\t\r");
    enter("SELECT  FROM shops;" + LEFT.repeat(12) + "am\t\r");
    assertThat(err.toString()).isEmpty();
    assertThat(history())
        .containsExactly(
            "select 1 FROM SALES s WHERE s.amount = 1 AND \"Net price\" = greatest(1, 2);",
            ".tables shops",
            "SELECT ambience FROM shops;");
  }

  @Test
  void anEntryIsHighlighted() throws Exception {
    type("SELECT 'text' FROM");
    await(() -> screen().contains("\033[32m'"));
    type(CTRL_U);
    assertThat(new SqlHighlighter().highlight(null, "select '😀', 1 -- c\033").toAnsi())
        .isEqualTo(
            "\033[36;1mselect\033[0m \033[32m'😀'\033[0m, \033[35m1\033[39;2m -- c\ufffd\033[0m");
  }

  @Test
  void historyIsPrivateAndOutlastsTheSession() throws Exception {
    enter("SELECT 6 *\r7 AS again;\r");
    leave();
    start();
    enter(UP + "\r");
    assertThat(out.toString()).containsSubsequence("   42\n", "   42\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(historyFile())))
        .isEqualTo("rw-------");
  }

  @Test
  void controlCClearsAnEntry() throws Exception {
    type("DROP TABLE\rsales");
    await(() -> screen().contains("     ... "));
    enter(CTRL_C);
    enter("; SELECT COUNT(*) FROM sales;\r");
    assertThat(err.toString()).isEmpty();
    assertThat(out.toString()).contains("(1 row)");
  }

  @Test
  void longWorkShowsABarAndControlCStopsItsScriptButNotTheTransaction() throws Exception {
    Path script =
        Files.writeString(
            home.resolve("long.sql"),
            """
            WHENEVER SQLERROR CONTINUE
            SELECT MAX(MOD(amount, n)) FROM sales, generate_series(1, 200000) AS g(n);
            PROMPT unreached
            """);
    enter("BEGIN; INSERT INTO sales (amount) SELECT n FROM generate_series(1, 1000000) AS g(n);\r");
    type("@" + script + "\r");
    await(() -> Pattern.compile("\r +\\d+% \\|.{30}\\| [\\d.]+ s").matcher(err.toString()).find());
    enter(CTRL_C);
    assertThat(err.toString())
        .endsWith(" \rerror: " + script + ", line 2: the statement was cancelled\n");
    enter("SELECT COUNT(*) FROM sales; ROLLBACK;\r");
    assertThat(out.toString()).contains(" 1000000\n").doesNotContain("unreached");
  }

  @Test
  void onlyCommitKeepsWhatAFailedScriptLeft() throws Exception {
    Path script =
        Files.writeString(home.resolve("half.sql"), "DELETE FROM sales;\nSELECT nope;\nCOMMIT;");
    enter("INSERT INTO sales (amount) VALUES (4711);\r");
    enter("@" + script + "\r");
    assertThat(err.toString()).contains("the script's transaction is still open");
    enter("CREATE TABLE other (n INT); ROLLBACK; SELECT MAX(amount) + 1 FROM sales;\r");
    assertThat(out.toString()).contains("4712");
  }

  private void start() throws Exception {
    terminal = new LineDisciplineTerminal("test", "xterm", screen, StandardCharsets.UTF_8);
    terminal.setSize(new Size(200, 50));
    Attributes attributes = terminal.getAttributes();
    attributes.setLocalFlag(LocalFlag.ISIG, true);
    attributes.setControlChar(ControlChar.VINTR, CTRL_C.charAt(0));
    attributes.setControlChar(ControlChar.VEOF, CTRL_D.charAt(0));
    terminal.setAttributes(attributes);
    Terminal streams =
        new Terminal(
            new BufferedReader(Reader.nullReader()),
            out,
            new PrintWriter(err),
            true,
            () -> true,
            () -> true);
    Prompt prompt =
        new Prompt(
            new Shell(connection, OutputFormat.TABLE, streams),
            new CatalogNames(connection),
            terminal,
            HistoryFile.prepare(Map.of("HOME", home.toString())));
    conversation =
        new FutureTask<>(
            () -> {
              prompt.converse();
              return null;
            });
    long before = prompts();
    new Thread(conversation).start();
    await(() -> prompts() > before);
  }

  private void leave() throws Exception {
    type(CTRL_D);
    conversation.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    terminal.close();
  }

  private void type(String keys) throws IOException {
    terminal.processInputBytes(keys.getBytes(StandardCharsets.UTF_8));
  }

  /** Types, and waits for the next prompt. */
  private void enter(String keys) throws Exception {
    long before = prompts();
    type(keys);
    await(() -> prompts() > before);
  }

  private long prompts() {
    return READING.matcher(screen()).results().count();
  }

  private String screen() {
    return screen.toString(StandardCharsets.UTF_8);
  }

  private void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline)
          .as("waiting, with %s and %s", screen(), err)
          .isNegative();
      Thread.sleep(10);
    }
  }

  private Path historyFile() {
    return home.resolve(".local/state/coppice/history");
  }

  private List<String> history() throws IOException {
    return Files.readAllLines(historyFile()).stream()
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .toList();
  }
}
