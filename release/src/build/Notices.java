import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Writes the third-party notices of one jar. Maven's plugins find only licence files and names, but
 * many libraries state their terms, and those of the code that they port, only in comments.
 *
 * <p>Its arguments are a folder with the libraries' jars and source jars, a jar with the standard
 * texts of licences, and the file to write. It fails for a library whose terms it cannot find.
 */
final class Notices {
  private static final Pattern LEGAL_FILE =
      Pattern.compile("(?i).*(LICEN[SC]E|NOTICE|COPYING)[^/.]*(\\.txt|\\.md)?");
  private static final Pattern LEGAL_COMMENT =
      Pattern.compile("(?i)copyright|licensed (to|under)|public domain|unlicense");

  /** Literals are matched so that nothing in them is taken for a comment. */
  private static final Pattern LITERAL_OR_COMMENT =
      Pattern.compile(
          "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)++'|(/\\*(?s:.*?)\\*/|(?://.*+\\s*+)++)");

  /** The standard texts, each by the words with which a library refers to it. */
  private static final Map<String, Pattern> LICENCES =
      Map.of(
          "apache_v2/license.txt", Pattern.compile("Apache License"),
          "bsd_3/license.txt.ftl",
              Pattern.compile("\\bBSD\\b|Redistribution and use|Eclipse Distribution License"),
          "mit/license.txt.ftl", Pattern.compile("\\bMIT\\b"));

  private final StringBuilder out = new StringBuilder();
  private final Set<String> licences = new TreeSet<>();

  /** Where each text was printed, as most libraries ship the same few. */
  private final Map<String, String> printed = new HashMap<>();

  public static void main(String[] arguments) throws IOException {
    Notices notices = new Notices();
    notices.out.append(
        "These are the terms of the libraries that are bundled with Coppice, taken from their\n"
            + "jars and sources. They are not the terms of Coppice itself.\n");
    try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
      for (Path jar : files.sorted().toList()) {
        if (!jar.toString().endsWith("-sources.jar")) {
          notices.addLibrary(jar);
        }
      }
    }
    notices.addLicences(Path.of(arguments[1]));
    Files.writeString(Path.of(arguments[2]), notices.out);
  }

  private void addLibrary(Path jar) throws IOException {
    String library = jar.getFileName().toString().replaceFirst("\\.jar$", "");
    Path sources = jar.resolveSibling(library + "-sources.jar");
    Map<String, String> texts = read(jar, LEGAL_FILE);
    boolean hasLicence = texts.keySet().stream().anyMatch(name -> name.contains("LICEN"));
    if (Files.exists(sources)) {
      read(sources, LEGAL_FILE).forEach(texts::putIfAbsent);
      texts.putAll(legalComments(read(sources, Pattern.compile(".*\\.java"))));
    }
    List<String> named =
        LICENCES.keySet().stream()
            .filter(each -> texts.values().stream().anyMatch(LICENCES.get(each).asPredicate()))
            .toList();
    if (!hasLicence && named.isEmpty()) {
      throw new IOException("neither the jar nor the sources of " + library + " give its licence");
    }
    licences.addAll(named);
    heading("Library " + library);
    texts.forEach(
        (name, text) -> {
          String first = printed.putIfAbsent(text.replaceAll("\\s+", " "), library + ", " + name);
          out.append("\n--- ").append(name).append("\n\n");
          out.append(first == null ? text : "The same as " + first + ", above.").append('\n');
        });
  }

  /** By the first file that has each. Those that differ only in their years are put together. */
  private static Map<String, String> legalComments(Map<String, String> sources) {
    Map<String, String> firstFiles = new HashMap<>();
    Map<String, List<String>> linesByWording = new LinkedHashMap<>();
    sources.forEach(
        (file, source) -> {
          for (Matcher found = LITERAL_OR_COMMENT.matcher(source); found.find(); ) {
            if (found.group(1) != null && LEGAL_COMMENT.matcher(found.group(1)).find()) {
              List<String> lines = linesOf(found.group(1));
              String wording = String.join("", lines).replaceAll("\\P{L}+", "");
              firstFiles.putIfAbsent(wording, file);
              List<String> known =
                  linesByWording.computeIfAbsent(wording, first -> new ArrayList<>(lines));
              lines.stream()
                  .filter(line -> line.contains("Copyright") && !known.contains(line))
                  .forEach(line -> known.add(0, line));
            }
          }
        });
    Map<String, String> comments = new LinkedHashMap<>();
    linesByWording.forEach(
        (wording, lines) ->
            comments.merge(
                firstFiles.get(wording),
                String.join("\n", lines),
                (one, other) -> one + "\n\n" + other));
    return comments;
  }

  private static List<String> linesOf(String comment) {
    return comment
        .replaceAll("\\*+/\\z", "")
        .replaceAll("(?m)^[ \\t]*(/\\*+|\\*+|//) ?", "")
        .strip()
        .lines()
        .map(String::stripTrailing)
        .toList();
  }

  private void addLicences(Path standardTexts) throws IOException {
    heading("The licences that the notices above refer to");
    for (String licence : licences) {
      String name = "META-INF/licenses/" + licence;
      String text =
          read(standardTexts, Pattern.compile(Pattern.quote(name)))
              .get(name)
              .replace("${copyright.years}, ${copyright.holder}", "the holders named above")
              .replace("${organizationName}", "copyright holder");
      out.append("\n--- ").append(licence, 0, licence.indexOf('/')).append("\n\n");
      out.append(text).append('\n');
    }
  }

  private void heading(String title) {
    out.append("\n\n").append("=".repeat(80)).append('\n').append(title).append('\n');
  }

  private static Map<String, String> read(Path jar, Pattern names) throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().sorted(Comparator.comparing(ZipEntry::getName)).toList()) {
        if (names.matcher(entry.getName()).matches()) {
          try (InputStream bytes = zip.getInputStream(entry)) {
            texts.put(
                entry.getName(), new String(bytes.readAllBytes(), UTF_8).replace("\r", "").strip());
          }
        }
      }
    }
    return texts;
  }
}
