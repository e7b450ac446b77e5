package dev.coppice.bench.report;

import dev.coppice.bench.harness.QueryOutcome;
import java.util.Locale;

/**
 * Speed-ups as an SVG image. Bars start at 1x on a logarithmic axis, so that twice as fast and half
 * as fast look equally large. The colours show on white and on black, and there is no background.
 */
public final class Chart {
  private static final int WIDTH = 720;
  private static final int LEFT = 76;
  private static final int RIGHT = WIDTH - 66;
  private static final int TOP = 76;
  private static final int ROW = 22;
  private static final int FOOTER = 52;

  private static final String INK = "#757e89";
  private static final String FASTER = "#2f9e62";
  private static final String SLOWER = "#d9662b";
  private static final String MEAN = "#3b82dc";

  private final Score score;
  private final StringBuilder svg = new StringBuilder();
  private final int bottom;

  /** The ends of the axis, as powers of two. */
  private final int lowest;

  private final int highest;

  private Chart(Score score) {
    this.score = score;
    bottom = TOP + ROW * score.outcomes().size();
    lowest = (int) Math.min(0, Math.floor(log2(score.worst())));
    highest = (int) Math.max(1, Math.ceil(log2(score.best())));
  }

  /** The measure says what a speed-up is. */
  public static String draw(String title, String measure, Score score) {
    return new Chart(score).draw(title, measure);
  }

  private String draw(String title, String measure) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='13' role='img'>",
        WIDTH, bottom + FOOTER);
    add("<title>%s</title>", escaped(title));
    add(
        "<text x='%d' y='28' text-anchor='middle' font-size='16' font-weight='bold' fill='%s'>%s</text>",
        WIDTH / 2, INK, escaped(title));
    drawAxis(measure);
    if (!score.timed().isEmpty()) {
      drawMean();
    }
    for (int row = 0; row < score.outcomes().size(); row++) {
      drawRow(score.outcomes().get(row), TOP + row * ROW);
    }
    add("</svg>");
    return svg.toString();
  }

  private void drawAxis(String measure) {
    for (int power = lowest; power <= highest; power++) {
      double x = xOf(Math.scalb(1.0, power));
      line(x, INK, power == 0 ? "stroke-width='2'" : "stroke-opacity='0.3'");
      text(x, bottom + 20, "middle", INK, (power < 0 ? "1/" : "") + (1L << Math.abs(power)) + "x");
    }
    text(WIDTH / 2.0, bottom + 42, "middle", INK, measure + " (logarithmic)");
  }

  private void drawMean() {
    double x = xOf(score.geometricMean());
    line(x, MEAN, "stroke-width='2' stroke-dasharray='5 4'");
    text(
        Math.min(x, RIGHT - 30),
        TOP - 14,
        "middle",
        MEAN,
        "geometric mean " + times(score.geometricMean()));
  }

  /** The figures stand in a column of their own, where no line crosses them. */
  private void drawRow(QueryOutcome outcome, int top) {
    int baseline = top + 16;
    text(LEFT - 14, baseline, "end", INK, outcome.query());
    if (!(outcome instanceof QueryOutcome.Timed timed) || timed.mismatch().isPresent()) {
      text(
          WIDTH - 6,
          baseline,
          "end",
          SLOWER,
          outcome instanceof QueryOutcome.Failed ? "failed" : "wrong");
      return;
    }
    double end = xOf(timed.speedUp());
    add(
        "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s' fill-opacity='0.85'/>",
        Math.min(end, xOf(1)),
        top + 4,
        Math.abs(end - xOf(1)),
        ROW - 8,
        timed.speedUp() < 1 ? SLOWER : FASTER);
    text(WIDTH - 6, baseline, "end", INK, times(timed.speedUp()));
  }

  private double xOf(double speedUp) {
    return LEFT + (RIGHT - LEFT) * (log2(speedUp) - lowest) / (highest - lowest);
  }

  private void line(double x, String colour, String style) {
    add(
        "<line x1='%1$.1f' x2='%1$.1f' y1='%2$d' y2='%3$d' stroke='%4$s' %5$s/>",
        x, TOP - 6, bottom + 4, colour, style);
  }

  private void text(double x, int y, String anchor, String colour, String words) {
    add(
        "<text x='%.1f' y='%d' text-anchor='%s' fill='%s'>%s</text>",
        x, y, anchor, colour, escaped(words));
  }

  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private static String times(double speedUp) {
    return String.format(Locale.ROOT, "%.2fx", speedUp);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
