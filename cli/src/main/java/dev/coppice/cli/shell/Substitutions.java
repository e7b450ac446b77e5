package dev.coppice.cli.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL*Plus replaces {@code &name} even inside a string. The shell has no variables, so once a
 * script has shown that it counts on them, it refuses what it would otherwise store as typed.
 */
final class Substitutions {
  private static final Pattern USUAL = variablesAfter("&");

  private @Nullable Pattern variable;
  private boolean isOff;

  private static Pattern variablesAfter(String prefix) {
    return Pattern.compile(Pattern.quote(prefix) + "[ \\t]*+\\w++");
  }

  /** Takes the value of SET DEFINE: ON, OFF or the character that starts a variable. */
  void set(String value) throws CommandException {
    isOff = value.length() != 1 && !ShellSettings.isOn(value);
    variable = isOff ? null : value.length() == 1 ? variablesAfter(value) : USUAL;
  }

  /** Notes a command that has no use without variables. */
  void expect() {
    if (variable == null && !isOff) {
      variable = USUAL;
    }
  }

  void refuseIn(String text) throws CommandException {
    Matcher found = variable == null ? null : variable.matcher(text);
    if (found != null && found.find()) {
      throw new CommandException(
          "%s is a substitution variable; %s, or SET DEFINE OFF if it is plain text"
              .formatted(found.group(), Refusals.NO_VARIABLES));
    }
  }
}
