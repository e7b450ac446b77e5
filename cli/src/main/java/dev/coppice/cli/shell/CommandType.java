package dev.coppice.cli.shell;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the shell's own commands do, each with the words that start it. */
public enum CommandType {
  HELP(".help HELP \\?"),
  EXIT(".quit .exit EXIT QUIT \\q"),
  TABLES(".tables \\dt"),
  DESCRIBE(".describe .schema DESC[RIBE] \\d"),
  INDEXES(".indexes .indices \\di"),
  PARTITIONS(".partitions"),
  PLAN(".plan"),
  FORMAT(".format .mode"),
  TIMING(".timing .timer \\timing"),
  HEADERS(".headers"),
  READ(".read \\i"),
  START("@ STA[RT]"),
  START_BESIDE("@@"),
  SLASH("/"),
  PROMPT("PRO[MPT] .print"),
  REMARK("REM[ARK]"),
  SET("SET"),
  SHOW("SHO[W]"),
  WHENEVER("WHENEVER"),
  COLUMN("COL[UMN]"),
  /** They shape SQL*Plus's report, and change no value in it. */
  LAYOUT("TTI[TLE] BTI[TLE] REPH[EADER] REPF[OOTER] BRE[AK] CL[EAR] TIMI[NG]"),
  UNDEFINE("UNDEF[INE]"),
  REFUSED(
      "SPO[OL] DEF[INE] ACC[EPT] VAR[IABLE] PRI[NT] COMP[UTE] CONN[ECT] DISC[ONNECT] HO[ST] ! PAU[SE] ED[IT] GET SAV[E] RUN STORE"),
  /** It starts with a dot or a backslash, so it is no SQL either. */
  UNKNOWN("");

  private final String notations;

  CommandType(String notations) {
    this.notations = notations;
  }

  static Optional<CommandType> of(String word) {
    for (CommandType type : values()) {
      if (CommandWords.among(word, type.notations).isPresent()) {
        return Optional.of(type);
      }
    }
    return word.startsWith(".") || word.startsWith("\\") ? Optional.of(UNKNOWN) : Optional.empty();
  }

  /** Whether a substitution variable in it could change what runs. */
  boolean takesSubstitutions() {
    return this == START || this == START_BESIDE || this == PLAN;
  }

  /** The word that it is spelt by, in full. */
  String inFull(String word) {
    return CommandWords.among(word, notations).orElse(word);
  }

  /** The commands that start with a dot. */
  public static List<String> dotted() {
    return Stream.of(values())
        .flatMap(type -> Stream.of(type.notations.split(" ")))
        .filter(word -> word.startsWith("."))
        .toList();
  }
}
