<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>

  <files>
    <file>
      <source>../hdstore</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>deploy/hdstore.service</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/duckdb</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../spark-connector/target</directory>
      <outputDirectory>spark</outputDirectory>
      <includes>
        <include>hdstore-spark-connector-${project.version}.jar</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>org.duckdb:duckdb_jdbc</exclude>
      </excludes>
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}-${artifact.baseVersion}${dashClassifier?}.${artifact.extension}</outputFileNameMapping>
    </dependencySet>
    <!-- DuckDB's usual jar unpacks its library at every start. The one without finds it beside itself. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.duckdb:duckdb_jdbc</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>libduckdb_java.so_linux*</include>
          <include>libduckdb_java.so_macos*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
