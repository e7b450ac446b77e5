<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../coppice</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>lf</lineEnding>
    </file>
    <file>
      <source>src/main/bin/coppice.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>../engine/target/coppice-jdbc.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../cli/src/main/start-up.sql</source>
      <outputDirectory>lib/shell</outputDirectory>
    </file>
    <!-- The shell's libraries include the driver's. -->
    <file>
      <source>../cli/target/notices/THIRD-PARTY-NOTICE.txt</source>
    </file>
    <file>
      <source>../README.md</source>
    </file>
    <file>
      <source>../CHANGELOG.md</source>
    </file>
    <file>
      <source>../CONTRIBUTING.md</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <!-- The shell runs on the driver jar, so it needs only what the engine does not bring. -->
    <dependencySet>
      <outputDirectory>lib/shell</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>dev.coppice:coppice-engine</exclude>
        <exclude>org.jspecify:*</exclude>
        <exclude>org.slf4j:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
