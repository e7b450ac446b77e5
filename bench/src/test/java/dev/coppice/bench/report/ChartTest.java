package dev.coppice.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.coppice.bench.harness.QueryOutcome;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ChartTest {
  @Test
  void barsStartAtOneAndGrowWithTheLogarithmOfTheSpeedUp() throws Exception {
    Document chart =
        chartOf(timed("fast", 8), timed("slow", 0.5), new QueryOutcome.Failed("broken", "why"));
    assertThat(chart.getDocumentElement().getTextContent())
        .contains("a < b & c", "8.00x", "0.50x", "failed", "geometric mean 2.00x", "1/2x");
    assertThat(chart.getElementsByTagName("rect").getLength()).isEqualTo(2);
    assertThat(bar(chart, 0, "width")).isCloseTo(3 * bar(chart, 1, "width"), withinPercentage(0.1));
    assertThat(bar(chart, 1, "x") + bar(chart, 1, "width"))
        .isCloseTo(bar(chart, 0, "x"), withinPercentage(0.1));
  }

  @Test
  void thereIsNoMeanWithoutTimes() throws Exception {
    assertThat(
            chartOf(new QueryOutcome.Failed("broken", "why")).getDocumentElement().getTextContent())
        .contains("failed")
        .doesNotContain("mean");
  }

  private static QueryOutcome timed(String query, double speedUp) {
    return new QueryOutcome.Timed(query, 1, List.of(1.0, speedUp), Optional.empty());
  }

  private static Document chartOf(QueryOutcome... outcomes) throws Exception {
    String svg = Chart.draw("a < b & c", "speed-up", new Score(List.of(outcomes)));
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(svg)));
  }

  private static double bar(Document chart, int number, String attribute) {
    return Double.parseDouble(
        ((Element) chart.getElementsByTagName("rect").item(number)).getAttribute(attribute));
  }
}
