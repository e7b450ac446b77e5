package dev.coppice.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.packaged.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedeployTest {
  @Test
  void noClassLoaderOutlivesItsDeployment(@TempDir Path directory)
      throws IOException, InterruptedException {
    Run container =
        Run.of(
            directory,
            Run.java(Run.JAVA_HOME),
            // The JDK's caches hold classes softly, and would otherwise wait for a full heap.
            "-XX:SoftRefLRUPolicyMSPerMB=0",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Container.class.getName(),
            directory.toString());
    assertThat(container.status()).as(container.output()).isZero();
  }
}
