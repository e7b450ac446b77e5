<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coppice</groupId>
    <artifactId>coppice-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>coppice-spark</artifactId>
  <description>Coppice's tables as a catalog of Apache Spark.</description>

  <properties>
    <module.name>dev.coppice.spark</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.coppice</groupId>
      <artifactId>coppice-engine</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm} @${project.basedir}/src/test/jvm-options</argLine>
          <!-- What Spark's workers need to start executors. -->
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/coppice-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- Spark has its own versions of these libraries, and the JDBC driver its own storage. -->
              <relocations>
                <relocation>
                  <pattern>dev.coppice.storage</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.storage</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.dynatrace</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.dynatrace</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.flatbuffers</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.flatbuffers</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.arrow</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.arrow</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.text</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.commons.text</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.roaringbitmap</pattern>
                  <shadedPattern>dev.coppice.spark.shaded.roaringbitmap</shadedPattern>
                </relocation>
              </relocations>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <!-- Their texts are among the notices. Left here, they would pass for Coppice's own. -->
                    <exclude>META-INF/*LICENSE*</exclude>
                    <exclude>META-INF/*NOTICE*</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY-NOTICE.txt</resource>
                  <file>${notices.file}</file>
                </transformer>
              </transformers>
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
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
