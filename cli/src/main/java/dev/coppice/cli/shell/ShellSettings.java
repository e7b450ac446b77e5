package dev.coppice.cli.shell;

import dev.coppice.cli.output.OutputFormat;
import dev.coppice.cli.output.OutputOptions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shell's settings, which SET and commands such as .format change. */
final class ShellSettings {
  private static final String IMPLEMENTED =
      "TIMI[NG] FEED[BACK] HEA[DING] ECHO AUTO[COMMIT] EXITC[OMMIT] DEF[INE] SCAN";

  /** They shape SQL*Plus's report or tune its client, and each takes one value. */
  private static final String IGNORED =
      """
      LIN[ESIZE] PAGES[IZE] SERVEROUT[PUT] VER[IFY] TERM[OUT] TRIM[OUT] TRIMS[POOL] TAB
      WRA[P] LONG LONGC[HUNKSIZE] NUM[WIDTH] NUMF[ORMAT] NEWP[AGE] NULL UND[ERLINE] HEADS[EP] RECSEP
      SPACE EMB[EDDED] FLU[SH] ARRAY[SIZE] TI[ME] SQLP[ROMPT] SQLN[UMBER] SQLBL[ANKLINES] APPI[NFO]
      SHOW[MODE] CON[CAT]""";

  /** Only the value OFF says what the shell does anyway. */
  private static final String ONLY_OFF = "AUTOT[RACE] ESC[APE] PAU[SE] CMDS[EP] AUTOP[RINT]";

  /** What SET SERVEROUTPUT ON may go on with; each takes a value too. */
  private static final String OF_SERVER_OUTPUT = "SIZE FOR[MAT]";

  private static final String KNOWN = String.join(" ", IMPLEMENTED, IGNORED, ONLY_OFF);

  private final Substitutions substitutions = new Substitutions();
  private OutputOptions layout;
  private boolean timing;
  private boolean echo;
  private @Nullable Boolean autoCommit;
  private boolean exitCommit = true;

  ShellSettings(OutputFormat format) {
    layout = OutputOptions.of(format);
  }

  OutputOptions layout() {
    return layout;
  }

  boolean timing() {
    return timing;
  }

  boolean echo() {
    return echo;
  }

  /** Nothing until SET AUTOCOMMIT has said. */
  Optional<Boolean> autoCommit() {
    return Optional.ofNullable(autoCommit);
  }

  boolean exitCommit() {
    return exitCommit;
  }

  Substitutions substitutions() {
    return substitutions;
  }

  void setTiming(boolean on) {
    timing = on;
  }

  void setHeading(boolean on) {
    layout = new OutputOptions(layout.format(), on, layout.feedback());
  }

  void setFormat(String name) throws CommandException {
    for (OutputFormat format : OutputFormat.values()) {
      if (format.name().equalsIgnoreCase(name)) {
        layout = new OutputOptions(format, layout.heading(), layout.feedback());
        return;
      }
    }
    throw new CommandException("there is no format " + name + "; use table, csv or json");
  }

  /** One SET may hold several settings. */
  void set(ShellCommand command) throws CommandException {
    List<String> words = command.arguments();
    if (words.isEmpty()) {
      throw command.misused("NAME VALUE");
    }
    String setting = "";
    for (int at = 0; at < words.size(); at += 2) {
      String word = words.get(at);
      if (!setting.equals("SERVEROUTPUT") || CommandWords.among(word, OF_SERVER_OUTPUT).isEmpty()) {
        setting = CommandWords.among(word, KNOWN).orElseThrow(() -> unknown(word));
      }
      if (at + 1 == words.size()) {
        throw new CommandException("SET " + setting + " needs a value");
      }
      set(setting, words.get(at + 1));
    }
  }

  private void set(String setting, String value) throws CommandException {
    switch (setting) {
      case "TIMING" -> timing = isOn(value);
      case "ECHO" -> echo = isOn(value);
      case "HEADING" -> setHeading(isOn(value));
      case "FEEDBACK" -> {
        boolean on = value.matches("\\d+") ? !value.matches("0+") : isOn(value);
        layout = new OutputOptions(layout.format(), layout.heading(), on);
      }
      case "AUTOCOMMIT" -> autoCommit = CommandWords.spells(value, "IMM[EDIATE]") || isOn(value);
      case "EXITCOMMIT" -> exitCommit = isOn(value);
      case "DEFINE", "SCAN" -> substitutions.set(value);
      case "VERIFY", "CONCAT" -> substitutions.expect();
      default -> {
        if (CommandWords.among(setting, ONLY_OFF).isPresent()
            && !CommandWords.spells(value, "OFF")) {
          throw new CommandException(
              "SET %s %s is not supported%s"
                  .formatted(
                      setting, value, setting.equals("AUTOTRACE") ? "; use EXPLAIN ANALYZE" : ""));
        }
      }
    }
  }

  private static CommandException unknown(String word) {
    String advice =
        CommandWords.among(word, "COLSEP MARK[UP] SQLFORMAT").isPresent()
            ? "; use .format csv, or COPY ... TO"
            : CommandWords.suggestion(
                word, List.of((CommandWords.inFull(KNOWN) + " SCHEMA").split("\\s+")));
    return new CommandException(
        "SET " + word.toUpperCase(Locale.ROOT) + " is not supported" + advice);
  }

  static boolean isOn(String value) throws CommandException {
    return CommandWords.among(value, "ON OFF")
        .orElseThrow(() -> new CommandException("expected ON or OFF, not " + value))
        .equals("ON");
  }
}
