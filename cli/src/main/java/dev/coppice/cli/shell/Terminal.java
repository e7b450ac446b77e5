package dev.coppice.cli.shell;

import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * The standard streams.
 *
 * @param interactive whether a person types the input and reads the output
 */
public record Terminal(BufferedReader in, Writer out, PrintWriter err, boolean interactive) {
  public void reportError(String message) {
    err.println("error: " + message);
    err.flush();
  }
}
