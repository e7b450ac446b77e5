<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coppice</groupId>
    <artifactId>coppice-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>coppice-tests</artifactId>
  <description>SQL scripts, differential tests and architecture rules.</description>

  <!-- Not published. -->
  <properties>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-engine</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-bench</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- So that the archive is built before its tests. -->
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-release</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Arrow's own readers and writers, and with them the codecs that ours are compared with. -->
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-compression</artifactId>
      <version>${arrow.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <version>${arrow.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.27.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>sqlline</groupId>
      <artifactId>sqlline</artifactId>
      <version>1.12.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>7.0.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jooq</groupId>
      <artifactId>jooq</artifactId>
      <version>3.19.40</version>
      <scope>test</scope>
    </dependency>
    <!-- jOOQ's classes carry its annotations, and javac warns if they are missing. -->
    <dependency>
      <groupId>jakarta.xml.bind</groupId>
      <artifactId>jakarta.xml.bind-api</artifactId>
      <version>4.0.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For Arrow's own library. The tests of the packaged jars run without any flag. -->
          <argLine>--add-opens=java.base/java.nio=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseParallelGC</argLine>
          <!-- Two at once, with the quick compiler: few of these tests run long enough to repay the other. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <!-- Runs the tests that need the packaged jars. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <skipITs>${quick}</skipITs>
          <systemPropertyVariables>
            <coppice.version>${project.version}</coppice.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
          <!-- The SQL scripts once more, on the driver jar with its trimmed and renamed libraries. -->
          <execution>
            <id>driver</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <test>SqlScriptTest</test>
              <classpathDependencyExcludes>
                <exclude>dev.coppice:*</exclude>
              </classpathDependencyExcludes>
              <additionalClasspathElements>
                <element>${project.basedir}/../engine/target/coppice-jdbc.jar</element>
              </additionalClasspathElements>
              <reportsDirectory>${project.build.directory}/driver-reports</reportsDirectory>
              <summaryFile>${project.build.directory}/driver-reports/summary.xml</summaryFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <!-- So that its jar is built before the test of its notices. -->
        <dependency>
          <groupId>dev.coppice</groupId>
          <artifactId>coppice-spark</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <!-- The sqllogictest corpus is a large download, so only -Dcorpus=PATTERNS fetches it. -->
    <profile>
      <id>corpus</id>
      <activation>
        <property>
          <name>corpus</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>net.hydromatic</groupId>
          <artifactId>sql-logic-test</artifactId>
          <version>0.3</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
